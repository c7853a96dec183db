"""Token names, and the two shapes that hold their values: a base as declared, and a resolved theme."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator

Mode = Literal["light", "dark"]
MODES: tuple[Mode, ...] = ("light", "dark")

CHARTS = tuple(f"chart-{number}" for number in range(1, 6))
STATUSES = ("destructive", "success", "warning", "info")
_PAIRED = ("card", "popover", "primary", "secondary", "muted", "accent", *STATUSES)
_SIDEBAR = ("sidebar", "sidebar-primary", "sidebar-accent")

COLOURS = (
    "background",
    "foreground",
    *(name for surface in (*_PAIRED, *_SIDEBAR) for name in (surface, f"{surface}-foreground")),
    "border",
    "input",
    "ring",
    "sidebar-border",
    "sidebar-ring",
    *CHARTS,
)
RADII = ("radius", *(f"radius-{size}" for size in ("xs", "sm", "md", "lg", "xl", "2xl", "3xl", "4xl", "pill")))
SHADOWS = tuple(f"shadow-{size}" for size in ("2xs", "xs", "sm", "md", "lg", "xl", "2xl"))
TYPE = ("font-sans", "font-heading", "font-serif", "font-mono", "tracking-normal", "tracking-heading")
TOKENS = (*COLOURS, *RADII, *SHADOWS, "border-width", "spacing", *TYPE)
SHADES = (
    *(f"primary-{use}" for use in ("as-text", "as-line", "edge", "on-hover")),
    "destructive-as-text",
    "input-as-fill",
    "input-as-track",
)
"""Colours that follow from the others. A theme is drawn and exported with them, and never declares them."""

MAX_VALUE = 2000  # Characters; ten times a long font stack.
_QUOTED = re.compile(r""" "[^"\\<>{};\x00-\x1f]*" | '[^'\\<>{};\x00-\x1f]*' """, re.VERBOSE)
_PLAIN = re.compile(r"[\w\s#%.,+*/()-]+")
_FETCHES_OR_COMMENTS = re.compile(r"(?:url|src|image|image-set)\(|/\*", re.IGNORECASE)


def is_inert(value: str) -> bool:
    """Whether a value stays one value when it is written into a stylesheet, and fetches nothing."""
    if not value.strip() or len(value) > MAX_VALUE:
        return False
    bare = _QUOTED.sub(" ", value)
    depths = list(accumulate((sign == "(") - (sign == ")") for sign in bare))
    return bool(_PLAIN.fullmatch(bare)) and not _FETCHES_OR_COMMENTS.search(bare) and min(depths) >= 0 == depths[-1]


class Base(BaseModel):
    """What a bundle, a theme file or a pack declares. Either mode may be partial or empty.

    Keys are names from `TOKENS`. Values are whole CSS values: no `var()`, and no bare HSL triplets. A value
    that is not inert is left out, as a browser leaves out a declaration that it cannot read.
    """

    model_config = ConfigDict(frozen=True)

    light: Mapping[str, str] = {}
    dark: Mapping[str, str] = {}

    @classmethod
    def of_modes(cls, light: Mapping[str, str], dark: Mapping[str, str]) -> Self:
        """From every token of each mode. The dark one keeps its colours, and whatever else differs."""
        own = {name: value for name, value in dark.items() if name in COLOURS or value != light.get(name)}
        return cls(light=dict(light), dark=own)

    @field_validator("light", "dark")
    @classmethod
    def _inert_only(cls, tokens: Mapping[str, str]) -> Mapping[str, str]:
        return {name: value for name, value in tokens.items() if is_inert(value)}


@dataclass(frozen=True)
class Theme:
    """A value for every name in `TOKENS`, in one mode."""

    mode: Mode
    tokens: Mapping[str, str]
    moved: frozenset[str]
    """The tokens that a knob or the brand colour set. The rest are the base's, or defaults where it has none."""
