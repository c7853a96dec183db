"""A pack: a named, closed token set in both modes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from packs.errors import InputError
from packs.knobs import Vector
from packs.tokens import Base

MAX_NAME = 80  # Characters. An id is a file's name, and file systems stop at 255 bytes.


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


def id_of(name: str) -> str:
    """The id of a pack with this name: its letters and digits in lower case, joined by hyphens."""
    words = re.findall(r"[^\W_]+", name.casefold())
    if not words or len(name) > MAX_NAME or len(name.encode(errors="replace")) > 2 * MAX_NAME:
        raise InputError(
            f"{name[:MAX_NAME]!r} cannot name a pack: give up to {MAX_NAME} characters, with a letter or a digit.",
            field="name",
        )
    return "-".join(words)
