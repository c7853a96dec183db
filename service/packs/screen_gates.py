"""Gates H and J, from what was measured on one rendered screen."""

from collections.abc import Iterator, Mapping, Sequence

from packs.colour.maths import swatch
from packs.gates import Failure, swatches
from packs.gates.shapes import HIT_TARGET
from packs.geometry import pixels
from packs.pack import Pack
from packs.parsing.values import layers_of
from packs.theme.building import built
from packs.tokens import RADII, SHADES, SHADOWS, Mode
from renderer.measure.measurements import Measurements

_CHANNEL = 1.5 / 255  # A colour that went through color-mix() and back may be one 8-bit step off.
_PIXEL = 0.06  # Computed lengths are rounded.
_ROUND = ("50%", "9999px")  # Avatars, dots and switches are round under any pack.


def layout_failures(measurements: Measurements, mode: Mode, screen: str) -> Iterator[Failure]:
    def failure(token: str, measured: float, threshold: float, what: str) -> Failure:
        message = f"{what}, on {screen}"
        return Failure(gate="H", token=token, mode=mode, measured=measured, threshold=threshold, message=message)

    for target in measurements.small_targets:
        side = min(target.width, target.height)
        yield failure("spacing", side, HIT_TARGET, f"{target.where} is {side:g} px across, below {HIT_TARGET}")
    for cut in measurements.clipped:
        if not cut.ellipsis:
            yield failure("font-sans", cut.pixels, 0, f"{cut.pixels} px of {cut.text!r} in {cut.where} are cut off")
    if measurements.overflow:
        yield failure(
            "spacing", measurements.overflow, 0, f"the page is {measurements.overflow} px wider than the viewport"
        )


def literal_failures(measurements: Measurements, pack: Pack, mode: Mode, screen: str) -> Iterator[Failure]:
    base = built(pack.base)
    tokens = {**base.light, **(base.dark if mode == "dark" else {})}
    for kind, value, where in _literals(measurements, tokens):
        message = f"{value} on {where} is no {kind} of the pack, on {screen}"
        yield Failure(gate="J", token=kind, mode=mode, measured=value, threshold="a token's value", message=message)


def _literals(measurements: Measurements, tokens: Mapping[str, str]) -> Iterator[tuple[str, str, str]]:
    """A token's colour counts at any opacity, as in `bg-primary/10`."""
    colours = [colour.rgb for colour in swatches(tokens).values()]
    colours += [swatch(tokens[name]).rgb for name in SHADES if name in tokens]
    for colour, where in measurements.colours().items():
        if not any(_same(swatch(colour).rgb, own, _CHANNEL) for own in colours):
            yield "colour", colour, where
    radii = [size for name in RADII if name in tokens and (size := pixels(tokens[name])) is not None]
    for radius, where in measurements.radii().items():
        size = pixels(radius.removeprefix("min(").partition(",")[0])  # A small checkbox caps its token's size.
        if radius not in _ROUND and (size is None or not any(abs(size - own) <= _PIXEL for own in radii)):
            yield "radius", radius, where
    layers = [layer for name in SHADOWS if name in tokens for layer in layers_of(tokens[name])]
    for shadow, where in measurements.shadows().items():
        for geometry, colour in shadow:
            sizes, ink = [float(size) for size in geometry.split()[:4]], swatch(colour)
            alike = (swatch(layer.colour) for layer in layers if _same(sizes, layer.sizes, _PIXEL))
            if not any(_same((*ink.rgb, ink.alpha), (*own.rgb, own.alpha), _CHANNEL) for own in alike):
                yield "shadow", f"{geometry} {colour}", where


def _same(one: Sequence[float], other: Sequence[float], tolerance: float) -> bool:
    return all(abs(a - b) <= tolerance for a, b in zip(one, other, strict=True))
