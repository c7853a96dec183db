"""The designed colour of every role: its luminance by `contrast`, its chroma by `chroma`, its hue by the brand.

Tones are written as the OKLab lightness of a grey, whose cube is its luminance. A role keeps that luminance at every
hue and chroma, so its WCAG ratios are settled here, once, for all of them.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from packs.colour.maths import Swatch, at_luminance, most_chroma, swatch
from packs.curves import Curve, value_at
from packs.tokens import CHARTS, Mode

HOUSE_BRAND = "#3b5bdb"  # An indigo: sRGB holds more chroma here than elsewhere at the dark tones of grey themes.

# Without red cones, teal looks lighter and crimson darker. So the lighter series of a chart turn towards teal and the
# darker ones away from it, which widens their gaps where the other way round would close them.
_TEAL = 180
_CHROMA_FLOOR = frozendict(status=0.1, chart=0.045)  # What is left at `chroma=0`, where sRGB holds it.

Kind = Literal["neutral", "brand", "status", "chart", "line"]


@dataclass(frozen=True)
class Role:
    kind: Kind
    light: Curve
    dark: Curve
    """Tones by the level of `contrast`, or of `border` for a line."""
    chromas: tuple[float, float]
    """Chroma at the top level, in light and in dark, where sRGB holds it."""
    shares: Curve
    """The share of that chroma by the level of `chroma`."""
    hues: tuple[float, float] = (0, 0)
    """In light and in dark: the hue of a status, or else the turn from the brand's hue towards teal."""

    def luminance(self, level: float, mode: Mode) -> float:
        return value_at(self.light if mode == "light" else self.dark, level) ** 3

    def hue(self, brand: float, mode: Mode) -> float:
        given = self.hues[mode == "dark"]
        if self.kind == "status":
            return given
        hue = (brand + (given if (_TEAL - brand) % 360 < 180 else -given)) % 360
        return clear_of_olive(hue) if self.luminance(2, mode) < 0.35 else hue

    def chroma(self, level: float, hue: float, luminance: float, mode: Mode, gain: float = 1) -> float:
        """A share of what sRGB holds, so that no two levels are clipped to the same colour."""
        most = self.chromas[mode == "dark"] * gain
        if self.kind == "neutral" and 85 < hue < 200:
            most *= 0.7  # A yellow or green cast looks far stronger than a blue one of the same chroma.
        most = min(most, most_chroma(luminance, hue))
        floor = min(_CHROMA_FLOOR.get(self.kind, 0), most * 0.85)
        return floor + value_at(self.shares, level) * (most - floor)


def clear_of_olive(hue: float) -> float:
    """A dark yellow is olive drab. Turn it towards amber or leaf green, whichever is nearer, as painters do."""
    if 60 < hue <= 112:
        return 60 + (hue - 60) * 0.5
    return 140 - (140 - hue) * 0.45 if 112 < hue < 140 else hue


_TINT = (0, 0.22, 0.46, 0.72, 1)
_COLOUR = (0, 0.28, 0.53, 0.77, 1)
_STATUS = (0.3, 0.5, 0.7, 0.85, 1)


def _neutral(light: Curve, dark: Curve, in_light: float, in_dark: float) -> Role:
    return Role("neutral", light, dark, (in_light, in_dark), _TINT)


def _status(light: float, dark: float, chroma: float, *hues: float) -> Role:
    return Role("status", (light,) * 5, (dark,) * 5, (chroma, chroma), _STATUS, (hues[0], hues[1]))


def _chart(light: float, dark: float, *turns: float) -> Role:
    return Role("chart", (light,) * 5, (dark,) * 5, (0.19, 0.17), _TINT, (turns[0], turns[1]))


_CANVAS = _neutral((0.982, 0.969, 0.955, 0.941, 0.926), (0.266, 0.238, 0.21, 0.18, 0.14), 0.03, 0.048)
_CARD = _neutral((0.987, 0.99, 0.993, 0.996, 1.0), (0.278, 0.268, 0.258, 0.248, 0.238), 0.008, 0.052)
_POPOVER = _neutral(_CARD.light, (0.29, 0.285, 0.28, 0.276, 0.272), 0.008, 0.054)
_SIDEBAR = _neutral((0.974, 0.955, 0.935, 0.914, 0.892), (0.25, 0.218, 0.185, 0.148, 0.09), 0.042, 0.048)
_MUTED = _neutral((0.96, 0.946, 0.931, 0.915, 0.898), (0.318, 0.318, 0.318, 0.318, 0.318), 0.036, 0.058)
_SECONDARY = _neutral((0.944, 0.928, 0.912, 0.895, 0.878), (0.335, 0.34, 0.345, 0.35, 0.355), 0.055, 0.07)
_ACCENT = _neutral((0.936, 0.918, 0.9, 0.882, 0.864), (0.345, 0.353, 0.361, 0.369, 0.377), 0.08, 0.1)
_TEXT = _neutral((0.46, 0.39, 0.315, 0.23, 0.12), (0.885, 0.912, 0.94, 0.968, 0.997), 0.045, 0.016)
_QUIET_TEXT = _neutral((0.53, 0.492, 0.45, 0.398, 0.335), (0.8, 0.812, 0.827, 0.846, 0.87), 0.055, 0.04)
_ON_FILL = _neutral((0.985, 0.989, 0.993, 0.997, 1.0), (0.2, 0.185, 0.17, 0.15, 0.12), 0.006, 0.03)
_ON_STATUS = _neutral(_ON_FILL.light, _ON_FILL.dark, 0, 0)
_PRIMARY = Role("brand", (0.502, 0.488, 0.466, 0.436, 0.4), (0.812, 0.814, 0.817, 0.82, 0.824), (0.24, 0.19), _COLOUR)
_RING = Role("brand", (0.56,) * 5, (0.72,) * 5, (0.22, 0.18), _COLOUR)
_BORDER = Role("line", (0.24,) * 4, (0.88,) * 4, (0.06, 0.06), _TINT)
_INPUT = Role("line", (0.605, 0.56, 0.46, 0.3), (0.59, 0.62, 0.67, 0.73), (0.05, 0.05), _TINT)

BORDER_ALPHA: Mapping[Mode, Curve] = frozendict({"light": (0.05, 0.23, 0.34, 0.86), "dark": (0.05, 0.22, 0.32, 0.68)})
"""Dividers are see-through ink, so that they are as strong on one surface as on another, at any contrast."""

ROLES: Mapping[str, Role] = frozendict(
    {
        "background": _CANVAS,
        "card": _CARD,
        "popover": _POPOVER,
        "sidebar": _SIDEBAR,
        "muted": _MUTED,
        "secondary": _SECONDARY,
        "accent": _ACCENT,
        "sidebar-accent": _ACCENT,
        "primary": _PRIMARY,
        "sidebar-primary": _PRIMARY,
        # A status also serves as text. The tones differ so that red, amber and green stay apart without their hues.
        "destructive": _status(0.44, 0.812, 0.2, 24, 24),
        "success": _status(0.505, 0.885, 0.13, 163, 172),
        "warning": _status(0.51, 0.87, 0.15, 60, 88),
        "info": _status(0.45, 0.812, 0.18, 262, 255),
        "foreground": _TEXT,
        **{
            f"{name}-foreground": _TEXT
            for name in ("card", "popover", "sidebar", "secondary", "accent", "sidebar-accent")
        },
        "muted-foreground": _QUIET_TEXT,
        **{f"{name}-foreground": _ON_FILL for name in ("primary", "sidebar-primary")},
        **{f"{name}-foreground": _ON_STATUS for name in ("destructive", "success", "warning", "info")},
        "ring": _RING,
        "sidebar-ring": _RING,
        "border": _BORDER,
        "sidebar-border": _BORDER,
        "input": _INPUT,
        **dict(
            zip(
                CHARTS,
                (
                    _chart(0.555, 0.73, 0, 0),
                    _chart(0.652, 0.83, 65, 65),
                    _chart(0.45, 0.635, -55, -55),
                    _chart(0.235, 0.92, 0, 110),
                    _chart(0.365, 0.553, -55, -80),
                ),
                strict=True,
            )
        ),
    }
)


def hardest_surface(*names: str, mode: Mode) -> Swatch:
    """The grey of whichever of these surfaces, at any level of contrast, leaves a line the least room."""
    luminances = [ROLES[name].luminance(level, mode) for name in names for level in (0, 4)]
    return swatch(at_luminance(min(luminances) * 0.985 if mode == "light" else max(luminances) * 1.03, 0, 0))
