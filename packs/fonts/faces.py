"""What a font file says about itself."""

from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

from packs.errors import InputError
from packs.fonts.stacks import family_name

FONT_DIR = Path(__file__).parent / "files"

_ITALIC = 1  # Bit 0 of fsSelection: https://learn.microsoft.com/typography/opentype/spec/os2#fsselection


@dataclass(frozen=True)
class Face:
    family: str
    weights: tuple[int, int]
    """Lightest and boldest. They are equal unless the font is variable."""
    italic: bool
    path: Path | None = None
    """Set for shipped faces."""


@cache
def shipped_faces() -> tuple[Face, ...]:
    paths = sorted(FONT_DIR.rglob("*.[ot]tf"))
    return tuple(replace(_read(path), path=path) for path in paths)


def face_of(data: bytes) -> Face:
    """Describe a TTF, OTF, WOFF or WOFF2 file. Raises `InputError` for anything else."""
    try:
        return _read(BytesIO(data))
    except InputError:
        raise
    except Exception as error:  # fontTools reports damage by whatever its parsers happen to raise.
        raise InputError(f"This is not a font file that can be read ({error}): give TTF, OTF, WOFF or WOFF2.") from None


def _read(source: Path | BytesIO) -> Face:
    from fontTools.ttLib import TTFont  # Slow to import, and most commands open no font.

    with TTFont(source, lazy=True) as font:
        metrics: Any = font["OS/2"]
        axes = {axis.axisTag: axis for axis in font["fvar"].axes} if "fvar" in font else {}
        weight = axes.get("wght")
        return Face(
            family=family_name(font["name"].getDebugName(16) or font["name"].getDebugName(1)),
            weights=(round(weight.minValue), round(weight.maxValue)) if weight else (metrics.usWeightClass,) * 2,
            italic=bool(metrics.fsSelection & _ITALIC),
        )
