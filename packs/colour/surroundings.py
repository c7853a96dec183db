"""The neutrals and charts that stand beside an exact brand colour, which may be far lighter or louder than they are."""

from packs.colour.maths import Swatch, at_luminance, swatch
from packs.colour.palette import HOUSE_BRAND, ROLES, Role, clear_of_olive
from packs.tokens import CHARTS, Mode

_YELLOWS = (65, 118)  # OKLCH hues.
_CREAM = 86
_SURFACE_GAIN, _INK_GAIN = 1.9, 3
_COOL = 250
_DARKEST = ROLES["chart-4"]  # In the light mode.


def tint_beside(hue: float, mode: Mode) -> float:
    """Greys tinted with yellow are khaki, and in the dark they are mud. So yellow stands on cream, or on slate."""
    if not _YELLOWS[0] < hue < _YELLOWS[1]:
        return hue
    return min(hue, _CREAM) if mode == "light" else swatch(HOUSE_BRAND).hue


def gain_beside(name: str, mode: Mode) -> float:
    """How much more chroma a role may take, to keep the knob visible while the brand's own fills stay still.

    sRGB holds little colour near white, so in the light mode it is mostly text and lines that can show it.
    """
    role = ROLES[name]
    if mode == "dark" or role.kind not in ("neutral", "line"):
        return 1
    return _SURFACE_GAIN if role.luminance(2, mode) > 0.5 else _INK_GAIN


def charts_beside(fill: Swatch, hue: float, level: float, mode: Mode) -> dict[str, str]:
    """The designed series, turned and reordered so that the first has the brand's hue, at the tone nearest to it.

    The five are apart for every kind of colour vision however they are turned, so that still holds.
    """
    roles, tone = [ROLES[name] for name in CHARTS], fill.luminance ** (1 / 3)
    turned = [(role, start) for role in roles for start in _starts(role, hue, mode)]
    # Of two ways round, the cooler one. The other pairs green with red.
    first, start = min(turned, key=lambda it: (abs(it[0].luminance(2, mode) ** (1 / 3) - tone), _gap(it[1], _COOL)))
    hues = {role: role.hue(start, mode) for role in roles}
    if mode == "light" and first is not _DARKEST:  # Its tone alone sets it apart, so it is free to be the brand's ink.
        hues[_DARKEST] = tint_beside(hue, "dark")
    # Most charts have two series, so the second is the one that goes best with the first.
    rest = sorted(
        roles, key=lambda role: (role is not first, mode == "dark" or role is not _DARKEST, _gap(hues[role], hue))
    )
    level = 2 * level**0.5  # Beside a colour at full strength, the middle levels would look dusty.
    return {name: _series(role, hues[role], level, mode) for name, role in zip(CHARTS, rest, strict=True)}


def _series(role: Role, hue: float, level: float, mode: Mode) -> str:
    luminance = role.luminance(2, mode)
    return at_luminance(luminance, role.chroma(level, hue, luminance, mode), hue)


def _gap(hue: float, other: float) -> float:
    return abs((hue - other + 180) % 360 - 180)


def _starts(role: Role, hue: float, mode: Mode) -> list[float]:
    """The hues from which this series turns to the given one. A series that does not turn always has one."""
    turn = role.hues[mode == "dark"]
    starts = ((hue + sign * turn) % 360 for sign in (-1, 1))
    return [
        start for start in starts if any(abs(role.hue(start, mode) - it) < 0.01 for it in (hue, clear_of_olive(hue)))
    ]
