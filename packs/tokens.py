"""Token names, and the two shapes that hold their values: a base as declared, and a resolved theme."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel, ConfigDict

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
RADII = ("radius", *(f"radius-{size}" for size in ("xs", "sm", "md", "lg", "xl", "2xl", "3xl", "pill")))
SHADOWS = tuple(f"shadow-{size}" for size in ("2xs", "xs", "sm", "md", "lg", "xl", "2xl"))
TYPE = ("font-sans", "font-heading", "font-serif", "font-mono", "tracking-normal", "tracking-heading")
TOKENS = (*COLOURS, *RADII, *SHADOWS, "border-width", "spacing", *TYPE)


class Base(BaseModel):
    """What a bundle, a theme file or a pack declares. Either mode may be partial or empty.

    Keys are names from `TOKENS`. Values are whole CSS values: no `var()`, and no bare HSL triplets.
    """

    model_config = ConfigDict(frozen=True)

    light: Mapping[str, str] = {}
    dark: Mapping[str, str] = {}


@dataclass(frozen=True)
class Theme:
    """A value for every name in `TOKENS`, in one mode."""

    mode: Mode
    tokens: Mapping[str, str]
    moved: frozenset[str]
    """The tokens that a knob or the brand colour set. The rest are the base's, or defaults where it has none."""
