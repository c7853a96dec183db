"""The neutrals and charts that stand beside an exact brand colour, which may be far lighter or louder than they are."""

from packs.colour.maths import Swatch, at_luminance, swatch
from packs.colour.palette import HOUSE_BRAND, ROLES, Role, clear_of_olive
from packs.tokens import CHARTS, Mode

_YELLOWS = (65, 118)  # OKLCH hues.
_CREAM = 86
# After the brand's own series, those that differ most from it in tone come first, since most charts have two.
_ORDER = frozendict(light=(3, 0, 1, 2, 4), dark=(0, 1, 3, 2, 4))


def tint_beside(hue: float, mode: Mode) -> float:
    """Greys tinted with yellow are khaki, and in the dark they are mud. So yellow stands on cream, or on slate."""
    if not _YELLOWS[0] < hue < _YELLOWS[1]:
        return hue
    return min(hue, _CREAM) if mode == "light" else swatch(HOUSE_BRAND).hue


def charts_beside(fill: Swatch, hue: float, level: float, mode: Mode) -> dict[str, str]:
    """The designed series, turned and reordered so that the first has the brand's hue, at the tone nearest to it.

    The five are apart for every kind of colour vision however they are turned, so that still holds.
    """
    roles = [ROLES[CHARTS[index]] for index in _ORDER[mode]]
    turned = [(role, start) for role in roles for start in _starts(role, hue, mode)]
    first, start = min(turned, key=lambda it: abs(it[0].luminance(2, mode) ** (1 / 3) - fill.luminance ** (1 / 3)))
    level = 2 * level**0.5  # Beside a colour at full strength, the middle levels would look dusty.
    series = {}
    for name, role in zip(CHARTS, (first, *(role for role in roles if role is not first)), strict=True):
        own, luminance = role.hue(start, mode), role.luminance(2, mode)
        series[name] = at_luminance(luminance, role.chroma(level, own, luminance, mode), own)
    return series


def _starts(role: Role, hue: float, mode: Mode) -> list[float]:
    """The hues from which this series turns to the given one. A series that does not turn always has one."""
    turn = role.hues[mode == "dark"]
    starts = ((hue + sign * turn) % 360 for sign in (-1, 1))
    return [
        start for start in starts if any(abs(role.hue(start, mode) - it) < 0.01 for it in (hue, clear_of_olive(hue)))
    ]
