"""Where a base lies in knob space, found by reading each knob's curve backwards."""

from collections.abc import Mapping
from statistics import fmean

from core.errors import InputError
from packs import geometry
from packs.colour.maths import GREY, Swatch, at_luminance, is_colour, over, swatch
from packs.colour.palette import BORDER_ALPHA, HOUSE_BRAND, ROLES
from packs.colour.recolouring import polarity
from packs.curves import level_of
from packs.fonts.likeness import typography_level
from packs.knobs import Vector
from packs.parsing.values import layers_of
from packs.tokens import COLOURS, MODES, Base, Mode


def colours_of(base: Base, mode: Mode) -> dict[str, str]:
    """The colours that a base declares for a mode. One that is dark by default has them in `light`."""
    light, dark = (
        {name: value for name, value in block.items() if name in COLOURS and is_colour(value)}
        for block in (base.light, base.dark)
    )
    if mode == "light":
        return light
    return light | dark if polarity(light, "light") == "dark" else dark


def brand_of(base: Base) -> str:
    """The base's primary colour, or the house colour where that is grey."""
    primaries = (swatch(colours_of(base, mode).get("primary", "#000000")) for mode in MODES)
    # Slate and zinc primaries are near-black or near-white with a cast, which is no brand.
    coloured = (colour for colour in primaries if colour.chroma >= (GREY if colour.lightness > 0.3 else 2 * GREY))
    return next((colour.hex[:7] for colour in coloured), HOUSE_BRAND)


def estimate(base: Base, mode: Mode | None = None) -> Vector:
    """All seven levels. Where the base is silent, they are those of Tailwind's and shadcn's defaults."""
    mode = mode or ("light" if colours_of(base, "light") or not colours_of(base, "dark") else "dark")
    declared = colours_of(base, mode)
    looks = polarity(declared, mode)
    colours = {name: swatch(value) for name, value in declared.items()}
    tokens = geometry.TAILWIND | dict(base.dark) | dict(base.light)
    return Vector(
        contrast=_contrast(colours, looks),
        radius=level_of(geometry.RADIUS["radius-lg"], _size(tokens, "radius")),
        shadow=shadow_level(tokens["shadow-sm"], looks),
        border=_border(colours, _size(tokens, "border-width"), looks),
        typography=typography_level(tokens.get("font-heading", ""), tokens.get("font-sans", "")),
        density=level_of(geometry.SPACING, _size(tokens, "spacing")),
        chroma=_chroma(colours, looks),
    )


def shadow_level(shadow: str, mode: Mode) -> float:
    """The level whose card shadow is as heavy as this box-shadow list."""
    curve = [_weight(geometry.shadows(level, mode)["shadow-sm"]) ** 0.5 for level in range(4)]
    return level_of(curve, _weight(shadow) ** 0.5)


def _size(tokens: Mapping[str, str], name: str) -> float:
    size = geometry.pixels(tokens[name])
    return (geometry.pixels(geometry.TAILWIND[name]) or 0) if size is None else size


def _tone(colour: Swatch) -> float:
    return float(colour.luminance ** (1 / 3))


def _tones(name: str, mode: Mode) -> list[float]:
    return list(ROLES[name].light if mode == "light" else ROLES[name].dark)


def _contrast(colours: Mapping[str, Swatch], mode: Mode) -> float:
    if "foreground" not in colours or "background" not in colours:
        return 2
    canvas = colours["background"]
    card = over(colours.get("card", canvas), canvas)
    levels = []
    for name, colour in (("foreground", over(colours["foreground"], card)), ("background", canvas)):
        gaps = [abs(one - other) for one, other in zip(_tones(name, mode), _tones("card", mode), strict=True)]
        levels.append(level_of(gaps, abs(_tone(colour) - _tone(card))))
    return fmean(levels)


def _chroma(colours: Mapping[str, Swatch], mode: Mode) -> float:
    levels = {}
    for name in ("primary", "accent", "background"):
        if colour := colours.get(name):
            role = ROLES[name]
            curve = [role.chroma(level, colour.hue, role.luminance(2, mode), mode) for level in range(5)]
            levels[name] = level_of(curve, colour.chroma)
    # The brand colour counts for more than the two tints together.
    return fmean(levels.values(), [3 if name == "primary" else 1 for name in levels]) if levels else 0


def _border(colours: Mapping[str, Swatch], width: float, mode: Mode) -> float:
    surface = colours.get("card") or colours.get("background")
    if surface is None or "border" not in colours:
        return min(max(width - 0.3, 0), 3)
    ink = swatch(at_luminance(ROLES["border"].luminance(0, mode), 0, 0))
    curve = [abs(_tone(over(ink, surface, alpha)) - _tone(surface)) for alpha in BORDER_ALPHA[mode]]
    strength = level_of(curve, abs(_tone(over(colours["border"], surface)) - _tone(surface))) if curve[-1] else 0
    return 0 if width == 0 else max(strength, min(width - 0.5, 2.5) if width >= 2 else 0)


def _weight(shadow: str) -> float:
    """How much a shadow shows: the reach of each layer in pixels, times its opacity."""
    try:
        layers = layers_of(shadow)
    except InputError:
        return 0
    total = 0.0
    for layer in layers:
        across, down, blur, spread = layer.sizes
        total += swatch(layer.colour).alpha * max(abs(across) + abs(down) + blur / 2 + spread, 0)
    return total
