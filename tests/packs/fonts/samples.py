"""Small font files, cut from a shipped one."""

from io import BytesIO

from fontTools import subset
from fontTools.ttLib import TTFont

from packs.fonts import FONT_DIR


def font_file(family, weight=400, flavor=None, letters="abcdefghijklmnopqrstuvwxyz"):
    """Poppins under another name, which is given only in the older of the two name records."""
    saved = BytesIO()
    with TTFont(FONT_DIR / "poppins/Poppins-ExtraBold.ttf") as font:
        cutter = subset.Subsetter(subset.Options(layout_features=[]))
        cutter.populate(text=letters)
        cutter.subset(font)
        font["name"].names = []
        font["name"].setName(family, 1, 3, 1, 0x409)
        font["OS/2"].usWeightClass, font.flavor = weight, flavor
        font.save(saved)
    return saved.getvalue()
