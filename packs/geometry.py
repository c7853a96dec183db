"""What the radius, shadow, border and density knobs do to shapes, and what a base gets where it declares none."""

import re
from collections.abc import Mapping
from functools import lru_cache

from packs.curves import value_at
from packs.tokens import RADII, SHADOWS, Mode

REM = 16  # Pixels, as browsers are set up.
NO_SHADOW = "0 0 #0000"

# Pixels. Buttons (md) become pills at the top level, while checkboxes (xs, sm) never turn into radio buttons.
RADIUS = frozendict(
    {
        "radius-xs": (0, 1, 2, 3, 4),
        "radius-sm": (0, 2, 4, 5, 6),
        "radius-md": (0, 4, 8, 13, 22),
        "radius-lg": (0, 5, 10, 16, 24),
        "radius-xl": (0, 6, 13, 21, 30),
        "radius-2xl": (0, 8, 16, 25, 34),
        "radius-3xl": (0, 10, 20, 30, 40),
        "radius-4xl": (0, 12, 24, 35, 46),
        "radius-pill": (0, 4, 10, 24, 96),
    }
)
_MULTIPLES = frozendict(zip(RADII[1:-1], (0.2, 0.6, 0.8, 1, 1.4, 1.8, 2.2, 2.6), strict=True))
SPACING = (5.0, 4.0, 3.2)  # Pixels. Compact leaves a small button (8 units) above the 24 px of a hit target.
BORDER_WIDTH = (1, 1, 2, 3)  # Chromium floors widths to whole pixels, so the strength of a line carries the rest.

_LIFT = (0, 2.5, 7, 15)  # Pixels by which a card (shadow-sm) stands off the canvas.
_LIFTS = dict(zip(SHADOWS, (0.35, 0.6, 1, 1.3, 1.7, 2.2, 3), strict=True))
_SHADE: frozendict[Mode, tuple[float, ...]] = frozendict({"light": (0, 0.11, 0.17, 0.26), "dark": (0, 0.6, 0.8, 1)})
# Black hardly shows on a near-black canvas, so there a lifted surface also catches light from above.
_RIM = (0, 0.16, 0.31, 0.48)
_SHEEN = (0, 0.065, 0.115, 0.165)

_LENGTH = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))(px|rem|em)?")

TAILWIND = frozendict(
    {
        "radius": "0.625rem",
        "radius-pill": "9999px",
        "shadow-2xs": "0 1px 0 0 #0000000d",
        "shadow-xs": "0 1px 2px 0 #0000000d",
        "shadow-sm": "0 1px 3px 0 #0000001a, 0 1px 2px -1px #0000001a",
        "shadow-md": "0 4px 6px -1px #0000001a, 0 2px 4px -2px #0000001a",
        "shadow-lg": "0 10px 15px -3px #0000001a, 0 4px 6px -4px #0000001a",
        "shadow-xl": "0 20px 25px -5px #0000001a, 0 8px 10px -6px #0000001a",
        "shadow-2xl": "0 25px 50px -12px #00000040",
        "border-width": "1px",
        "spacing": "0.25rem",
    }
)


def pixels(length: str) -> float | None:
    """A plain CSS length in pixels, or None where it is anything else."""
    match = _LENGTH.fullmatch(length.strip().lower())
    return float(match[1]) * (REM if match[2] in ("rem", "em") else 1) if match else None


def radii(level: float) -> dict[str, str]:
    sizes = {name: _rem(value_at(curve, level)) for name, curve in RADIUS.items()}
    return {"radius": sizes["radius-lg"], **sizes}


def radii_around(radius: str) -> dict[str, str]:
    """The sizes that shadcn derives from `--radius`."""
    size = pixels(radius)
    return {
        name: f"calc({radius} * {times})" if size is None else _rem(max(size * times, 0))
        for name, times in _MULTIPLES.items()
    }


@lru_cache(maxsize=1024)
def shadows(level: float, mode: Mode) -> Mapping[str, str]:
    if level == 0:
        return dict.fromkeys(SHADOWS, NO_SHADOW)
    shade, rim, sheen, card = (value_at(curve, level) for curve in (_SHADE[mode], _RIM, _SHEEN, _LIFT))
    tokens = {}
    for name, share in _LIFTS.items():
        lift = card * share
        layers = [
            _layer(lift / 4, lift / 2 + 1, 0, "#000000", shade * 0.55),
            _layer(lift, lift * 2.2 + 1, -lift / 6, "#000000", shade),
        ]
        if mode == "dark":
            reach = (card + 3) * min(share, 1) ** 2  # Short on a control, whose label sits close under its edge.
            layers.append(f"inset {_layer(1, 1, 0, '#ffffff', rim * min(share, 1))}")
            layers.append(f"inset {_layer(reach * 1.5, reach * 2.5, -reach, '#ffffff', sheen)}")
        tokens[name] = ", ".join(layers)
    return tokens


def border_width(level: float) -> dict[str, str]:
    return {"border-width": f"{int(value_at(BORDER_WIDTH, level) + 0.5)}px"}


def spacing(level: float) -> dict[str, str]:
    return {"spacing": _rem(value_at(SPACING, level))}


def _layer(drop: float, blur: float, spread: float, colour: str, alpha: float) -> str:
    lengths = " ".join(f"{round(length, 1) + 0:g}px" for length in (0, drop, blur, spread))
    return f"{lengths} {colour}{round(alpha * 255):02x}"


def _rem(size: float) -> str:
    return f"{round(size / REM, 4):g}rem"
