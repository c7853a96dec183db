"""A pack: a named, closed token set in both modes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.errors import InputError
from packs.knobs import Vector
from packs.tokens import Base

MAX_NAME = 80  # Characters. An id is a file's name, and file systems stop at 255 bytes.


@dataclass(frozen=True)
class TextStyle:
    font: str
    """The token that holds the family: font-sans, font-heading or font-mono."""
    size: float
    """In pixels."""
    weight: int
    line_height: float


TEXT_STYLES: Mapping[str, TextStyle] = frozendict(
    heading=TextStyle("font-heading", 24, 600, 1.33),
    body=TextStyle("font-sans", 16, 400, 1.5),
    label=TextStyle("font-sans", 14, 500, 1.43),
    caption=TextStyle("font-sans", 12, 400, 1.33),
    code=TextStyle("font-mono", 14, 400, 1.43),
)
"""Steps of Tailwind's type scale. No knob moves them."""


@dataclass(frozen=True)
class Pack:
    id: str
    name: str
    description: str
    position: Vector
    brand: str
    base: Base
    ramps: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Colour scales by name, each with its steps in order, as in `{"brand": {"50": "#f0f5ff", ...}}`."""
    text: Mapping[str, TextStyle] = field(default_factory=lambda: TEXT_STYLES)
    exact_brand: bool = False
    """It was made in a client's `brand`, which is its `primary` and which no knob may move."""


def slug_of(name: str) -> str:
    """Its letters and digits in lower case, joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", name.casefold()))


def id_of(name: str) -> str:
    """The id of a pack with this name."""
    if not slug_of(name) or len(name) > MAX_NAME or len(name.encode(errors="replace")) > 2 * MAX_NAME:
        raise InputError(
            f"{name[:MAX_NAME]!r} cannot name a pack: give up to {MAX_NAME} characters, with a letter or a digit.",
            field="name",
        )
    return slug_of(name)
