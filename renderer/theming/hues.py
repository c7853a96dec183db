"""Sorts baked colours into neutrals, statuses and the rest."""

from packs.colour.maths import GREY, Swatch, distance, swatch

FAMILY = 28  # Degrees of hue. One Tailwind palette, from 50 to 950, keeps within this of its middle.
VIVID = 0.08  # Chroma from which a ground is a colour, and no tinted paper.

_SAME = 0.085  # In OKLab. A page uses neighbouring steps of a palette, such as 500 and 600, as one colour.
_PALETTE = 6  # Degrees. Less than lies between emerald and green, or between rose and red.
_STATUS_HUES = ((10, 40), (55, 105), (135, 175))  # Red, amber and green.


def tone(colour: Swatch) -> float:
    """The OKLab lightness of the grey with the same luminance, which chroma does not move."""
    return float(colour.luminance ** (1 / 3))


def turn(hue: float, origin: float) -> float:
    """Degrees from one hue to another, by the short way round."""
    return (hue - origin + 180) % 360 - 180


def is_neutral(colour: Swatch) -> bool:
    """Slate greys carry more chroma than pale tints do, so the bound follows lightness and hue."""
    return colour.chroma < min(0.052 if 240 < colour.hue < 290 else GREY, 0.005 + 0.15 * (1 - colour.lightness))


def is_status(colour: Swatch) -> bool:
    return any(low <= colour.hue <= high for low, high in _STATUS_HUES)


def is_kin(colour: Swatch, brand: Swatch) -> bool:
    """Whether it is a shade of the brand. A green badge beside an emerald brand is still a status."""
    is_status_beside = is_status(colour) and is_status(brand)
    return abs(turn(colour.hue, brand.hue)) < (_PALETTE if is_status_beside else FAMILY)


def is_brand_fill(source: str, brand: str | None) -> bool:
    """Whether a fill, which is a token or a baked colour, shows a held brand colour exactly."""
    if not source.startswith("#"):
        return True
    return (
        brand is not None and is_kin(swatch(source), swatch(brand)) and distance(swatch(source), swatch(brand)) < _SAME
    )
