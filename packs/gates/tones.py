"""Gates E and F: the order of lightness along a ramp, and between the two modes."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import fmean

from packs.colour.maths import Swatch, over, swatch
from packs.colour.pairs import Colours
from packs.colour.recolouring import MID_LUMINANCE
from packs.gates.report import Failure
from packs.tokens import MODES, Mode

UNEVEN = 2  # The largest step of a ramp over its smallest.
RISING = ("background", "card", "popover")
"""In the dark, where shadows hardly show, a nearer surface is never the darker one."""

_ROUNDING = 0.005  # Of lightness; one 8-bit step in the dark.
_INVERTED = 0.03  # Mean distance from the mirror image. Designed dark modes are three times as far, or more.


def ramp_failures(name: str, steps: Mapping[str, str]) -> Iterator[Failure]:
    tones = [swatch(colour).lightness for colour in steps.values()]
    if len(tones) < 2:
        return
    sign = 1 if tones[-1] > tones[0] else -1
    gaps = {step: sign * (after - before) for step, (before, after) in zip([*steps][1:], pairwise(tones), strict=True)}
    least, most = min(gaps, key=gaps.__getitem__), max(gaps, key=gaps.__getitem__)
    if gaps[least] <= 0:
        shown = round(gaps[least], 3)
        message = f"lightness moves by {shown:g} along the ramp here, and must move by more than 0"
        yield Failure(gate="E", token=f"{name}.{least}", measured=shown, threshold=0, message=message)
    elif (ratio := gaps[most] / gaps[least]) > UNEVEN:
        message = f"its step is {ratio:.2f} times the step to {name}.{least}, above {UNEVEN}"
        yield Failure(gate="E", token=f"{name}.{most}", measured=round(ratio, 3), threshold=UNEVEN, message=message)


def pairing_failures(light: Colours, dark: Colours) -> Iterator[Failure]:
    for name in sorted(light.keys() ^ dark.keys()):
        has, lacks = MODES if name in light else MODES[::-1]
        message = f"is in {has} mode only, and must be in both"
        yield Failure(gate="F", token=name, mode=lacks, measured=has, threshold="both modes", message=message)
    yield from surface_failures(light, "light")
    yield from surface_failures(dark, "dark")
    shared = [(light[name], dark[name]) for name in light if name in dark]
    if shared and (distance := min(map(fmean, zip(*map(_from_mirror, shared), strict=True)))) < _INVERTED:
        shown = round(distance, 3)
        message = f"the colours are the light ones inverted: {shown:g} from their mirror image, below {_INVERTED:g}"
        yield Failure(gate="F", token="background", mode="dark", measured=shown, threshold=_INVERTED, message=message)


def surface_failures(colours: Colours, mode: Mode) -> Iterator[Failure]:
    if (canvas := colours.get("background")) is None:
        return
    if (canvas.luminance < MID_LUMINANCE) != (mode == "dark"):
        shown = round(canvas.luminance, 3)
        message = f"luminance {shown:g} is on the wrong side of {MID_LUMINANCE:g} for a {mode} canvas"
        yield Failure(gate="F", token="background", mode=mode, measured=shown, threshold=MID_LUMINANCE, message=message)
    tones = {name: over(colours[name], canvas).lightness for name in RISING if name in colours and mode == "dark"}
    for (below, floor), (name, tone) in pairwise(tones.items()):
        if tone < floor - _ROUNDING:
            tone, floor = round(tone, 3), round(floor, 3)
            message = f"lightness {tone:g} is below the {floor:g} of {below}, which it lies on"
            yield Failure(gate="F", token=name, mode=mode, measured=tone, threshold=floor, message=message)


def _from_mirror(pair: tuple[Swatch, Swatch]) -> tuple[float, float, float]:
    """How far a dark colour is from the light one with its OKLab lightness, HSL lightness or channels turned over."""
    light, dark = pair
    return (
        abs(light.lightness + dark.lightness - 1),
        abs(sum(max(colour.rgb) + min(colour.rgb) for colour in pair) / 2 - 1),
        fmean(abs(one + other - 1) for one, other in zip(light.rgb, dark.rgb, strict=True)),
    )
