"""What a font file says about itself."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any

lazy from fontTools.ttLib import TTFont  # Slow to import, and most commands open no font.

from core.errors import InputError
from packs.fonts.stacks import family_name

FONT_DIR = Path(__file__).parent / "files"

_ITALIC = 1  # Bit 0 of fsSelection: https://learn.microsoft.com/typography/opentype/spec/os2#fsselection
_FAMILY, _TYPOGRAPHIC_FAMILY = 1, 16  # https://learn.microsoft.com/typography/opentype/spec/name#name-ids
_WINDOWS_ENGLISH = (3, 1, 0x409)
_WEIGHT_WORD = re.compile(r" (?:Thin|Medium|Black|Heavy|(?:(?:Extra|Ultra|Semi|Demi) ?)?(?:Light|Bold))$", re.I)


@dataclass(frozen=True)
class Face:
    family: str
    weights: tuple[int, int]
    """Lightest and boldest. They are equal unless the font is variable."""
    italic: bool
    path: Path | None = None
    """Set for shipped faces."""
    latin: bool = True
    """False for a file that holds only another script's part of a family."""


@cache
def shipped_faces() -> tuple[Face, ...]:
    return tuple(map(_shipped, sorted(FONT_DIR.rglob("*.[ot]tf"))))


def face_of(data: bytes) -> Face:
    """Describe a TTF, OTF, WOFF or WOFF2 file. Raises `InputError` for anything else."""
    with _opened(BytesIO(data)) as font:
        if any(entry.offset + entry.length > len(data) for entry in font.reader.tables.values()) and not font.flavor:
            raise ValueError("it is cut short")
        return replace(_face(font), latin=ord("a") in font.getBestCmap())


def renamed(data: bytes, family: str) -> bytes:
    """The same font under another family's name."""
    name, saved = family_name(family), BytesIO()
    with _opened(BytesIO(data)) as font:
        font["name"].removeNames(nameID=_TYPOGRAPHIC_FAMILY)
        font["name"].setName(name, _TYPOGRAPHIC_FAMILY, *_WINDOWS_ENGLISH)
        font.flavor = None  # Compressing it again would take seconds.
        font.save(saved)
    return saved.getvalue()


def _shipped(path: Path) -> Face:
    with _opened(path) as font:
        return replace(_face(font), path=path)


@contextmanager
def _opened(source: Path | BytesIO) -> Iterator[Any]:
    try:
        with TTFont(source, lazy=True if isinstance(source, Path) else None, recalcTimestamp=False) as font:
            yield font
    except InputError:
        raise
    except Exception as error:  # fontTools reports damage by whatever its parsers happen to raise.
        raise InputError(f"This is not a font file that can be read ({error}): give TTF, OTF, WOFF or WOFF2.") from None


def _face(font: Any) -> Face:
    metrics = font["OS/2"]
    weight = next((axis for axis in font["fvar"].axes if axis.axisTag == "wght"), None) if "fvar" in font else None
    weights = (round(weight.minValue), round(weight.maxValue)) if weight else (metrics.usWeightClass,) * 2
    family = font["name"].getDebugName(_TYPOGRAPHIC_FAMILY)
    if not family:
        # The older name holds the weight of any face but regular and bold, while "Archivo Black" is a regular.
        family = font["name"].getDebugName(_FAMILY)
        family = family if weights == (400, 400) else _WEIGHT_WORD.sub("", family)
    return Face(family_name(family), weights, italic=bool(metrics.fsSelection & _ITALIC))
