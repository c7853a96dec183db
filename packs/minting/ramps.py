"""A pack's colour scales, laid through the colours of its roles so that roles can alias their steps."""

from collections.abc import Sequence

from packs.colour.maths import Swatch, from_oklch, swatch
from packs.curves import value_at
from packs.gates.tones import ramp_failures
from packs.tokens import Base

STEPS = ("50", "100", "200", "300", "400", "500", "600", "700", "800", "900", "950")

_LIGHTEST, _DARKEST = 0.97, 0.22
_CHROMA = (0.1, 0.3, 0.55, 0.8, 0.95, 1, 1, 1, 0.85, 0.65, 0.45)  # Shares of the seed's, tapering as sRGB does.
_GREY = 0.015  # Under this chroma a hue is rounding noise.
_HUE_SPREAD = 20  # Degrees. A scale made by hand turns a little between its light and dark steps.
_ROLES = frozendict(
    brand=("primary", "ring", "chart-1"),
    neutral=("muted-foreground", "background", "foreground", "input", "muted", "card", "secondary"),
)


def ramps_of(base: Base) -> dict[str, dict[str, str]]:
    """For a base that has every colour in both modes."""
    return {
        name: _ramp([block[role] for role in roles for block in (base.light, base.dark)])
        for name, roles in _ROLES.items()
    }


def _ramp(colours: Sequence[str]) -> dict[str, str]:
    """The first colour gives hue and chroma. Each one of its family becomes a step, if the ramp stays even."""
    seed, last = colours[0], len(STEPS) - 1
    anchors: dict[int, str] = {}
    for colour in colours:
        index = min(max(round(last * (_LIGHTEST - swatch(colour).lightness) / (_LIGHTEST - _DARKEST)), 0), last)
        tried = {index: swatch(colour).hex} | anchors
        if _belongs(swatch(colour), swatch(seed), index) and not any(ramp_failures("", _through(tried, seed))):
            anchors = tried
    return _through(anchors, seed)


def _belongs(colour: Swatch, seed: Swatch, index: int) -> bool:
    """Whether it is a shade of the seed. A theme's chart may be orange, and its ring grey, beside a green primary."""
    expected = swatch(from_oklch(colour.lightness, seed.chroma * _CHROMA[index], seed.hue)).chroma
    turn = abs((colour.hue - seed.hue + 180) % 360 - 180)
    return (
        colour.alpha == 1
        and expected / 2 - _GREY <= colour.chroma <= seed.chroma * 2 + _GREY
        and (colour.chroma < _GREY or turn <= _HUE_SPREAD)
    )


def _through(anchors: dict[int, str], seed: str) -> dict[str, str]:
    tones = {0: _LIGHTEST, len(STEPS) - 1: _DARKEST} | {at: swatch(colour).lightness for at, colour in anchors.items()}
    ramp = {}
    for index, step in enumerate(STEPS):
        before, after = max(at for at in tones if at <= index), min(at for at in tones if at >= index)
        tone = value_at((tones[before], tones[after]), (index - before) / max(after - before, 1))
        ramp[step] = anchors.get(index) or from_oklch(tone, swatch(seed).chroma * _CHROMA[index], swatch(seed).hue)
    return ramp
