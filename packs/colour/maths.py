"""Colour maths: reading CSS colours, making sRGB colours to order, and measuring contrast.

coloraide reads every spelling. Making colours is on the path of every picture, so it is plain arithmetic on the
matrices of https://www.w3.org/TR/css-color-4/#color-conversion-code, which the tests hold against coloraide.
"""

import cmath
import math
import re
from functools import lru_cache
from typing import NamedTuple

from coloraide import Color

from core.errors import InputError

GREY = 0.03  # OKLCH chroma below which a colour reads as a neutral, so that its hue says nothing of a brand.

type Rgb = tuple[float, float, float]

_LONGEST = 200  # Characters; several times the longest real spelling.
_HALVINGS = 15  # Finds a chroma to well within one 8-bit step.
_HEX = re.compile(r"#[0-9a-f]{6}(?:[0-9a-f]{2})?")
_TRIPLET = re.compile(r"[-+\d.]+(?:deg|turn|rad|grad)?[\s,]+[\d.]+%[\s,]+[\d.]+%(?:\s*[/,]\s*[\d.]+%?)?")


class Swatch(NamedTuple):
    """A colour as an sRGB screen shows it. `luminance` is WCAG's; lightness, chroma and hue are OKLCH."""

    rgb: Rgb
    alpha: float
    luminance: float
    lightness: float
    chroma: float
    hue: float

    @property
    def hex(self) -> str:
        return _hex(self.rgb, self.alpha)


def parse(text: str) -> Color:
    """Read any CSS colour, or the bare HSL triplet of a Tailwind v3 theme."""
    spelling = text.strip().lower()
    try:
        if len(spelling) <= _LONGEST:
            colour = Color(f"hsl({spelling})" if _TRIPLET.fullmatch(spelling) else spelling)
            if all(map(math.isfinite, colour.convert("srgb").coords(nans=False))):
                return colour
    except ValueError, OverflowError:
        pass
    raise InputError(
        f"{text[:_LONGEST]!r} is not a colour: give any CSS colour, such as #2563eb, teal or oklch(0.55 0.2 260)."
    )


@lru_cache(maxsize=8192)
def swatch(text: str) -> Swatch:
    """Measure a CSS colour. One outside sRGB is clipped, as Chromium paints it. Raises `InputError`."""
    if _HEX.fullmatch(text):
        red, green, blue, *alpha = (byte / 255 for byte in bytes.fromhex(text[1:]))
        return _measure((red, green, blue), alpha[0] if alpha else 1.0)
    colour = parse(text).convert("srgb").clip()
    red, green, blue = colour.coords(nans=False)
    return _measure((red, green, blue), colour.alpha(nans=False))


def is_colour(text: str) -> bool:
    try:
        swatch(text)
    except InputError:
        return False
    return True


def to_hex(colour: str) -> str:
    """`#rrggbb`, or `#rrggbbaa` where the colour is see-through."""
    return swatch(colour).hex


def from_oklch(lightness: float, chroma: float, hue: float, alpha: float = 1.0) -> str:
    """Hex of an OKLCH colour, brought into sRGB by giving up chroma alone."""
    lightness = min(max(lightness, 0.0), 1.0)
    axis = _axis(hue)
    linear = _linear(lightness, chroma, axis)
    if min(linear) < 0 or max(linear) > 1:
        low, high = 0.0, chroma
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            linear = _linear(lightness, middle, axis)
            low, high = (middle, high) if min(linear) >= 0 and max(linear) <= 1 else (low, middle)
        linear = _linear(lightness, low, axis)
    return _hex(_encode(linear), alpha)


def at_luminance(luminance: float, chroma: float, hue: float, alpha: float = 1.0) -> str:
    """Hex of the colour with this WCAG luminance and hue, and as much of this chroma as sRGB holds."""
    return _hex(_encode(_solve(luminance, chroma, hue)[0]), alpha)


def most_chroma(luminance: float, hue: float) -> float:
    """The highest chroma that sRGB holds at this luminance and hue."""
    return _solve(luminance, 1.0, hue)[1]


def over(top: Swatch, below: Swatch, opacity: float = 1.0) -> Swatch:
    """`top` painted on an opaque colour. Browsers blend the encoded channels."""
    share = top.alpha * opacity
    if share == 1:
        return top
    red, green, blue = (upper * share + lower * (1 - share) for upper, lower in zip(top.rgb, below.rgb, strict=True))
    return _measure((red, green, blue), 1.0)


def as_glaze(colour: Swatch, below: Swatch) -> str:
    """Hex of the most see-through colour that gives this opaque one when it is painted on `below`."""
    gaps = [(upper - lower, lower) for upper, lower in zip(colour.rgb, below.rgb, strict=True)]
    alpha = max((gap / (1 - lower) if gap > 0 else -gap / lower for gap, lower in gaps if gap), default=0)
    red, green, blue = (lower + gap / (alpha or 1) for gap, lower in gaps)
    return _hex((red, green, blue), alpha)


def distance(one: Swatch, other: Swatch) -> float:
    """In OKLab, where 0.02 is just noticeable."""
    across = cmath.rect(one.chroma, math.radians(one.hue)) - cmath.rect(other.chroma, math.radians(other.hue))
    return math.hypot(one.lightness - other.lightness, abs(across))


def wcag(one: Swatch, other: Swatch) -> float:
    """The contrast ratio of two opaque colours: https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio."""
    return (max(one.luminance, other.luminance) + 0.05) / (min(one.luminance, other.luminance) + 0.05)


def apca(text: Swatch, surface: Swatch) -> float:
    """APCA 0.0.98G lightness contrast (Lc) of opaque colours. It is negative for light text on a dark surface."""
    ink, paper = _screen_luminance(text.rgb), _screen_luminance(surface.rgb)
    contrast = 1.14 * (math.pow(paper, 0.56) - ink**0.57 if paper > ink else math.pow(paper, 0.65) - ink**0.62)
    return 0.0 if abs(contrast) < 0.1 else 100 * float(contrast - math.copysign(0.027, contrast))


def _screen_luminance(rgb: Rgb) -> float:
    value: float = 0.2126729 * rgb[0] ** 2.4 + 0.7151522 * rgb[1] ** 2.4 + 0.0721750 * rgb[2] ** 2.4
    return value + math.pow(max(0.022 - value, 0), 1.414)


@lru_cache(maxsize=4096)
def _solve(luminance: float, chroma: float, hue: float) -> tuple[Rgb, float]:
    """Linear sRGB, and the chroma reached.

    Scaling lightness and chroma together scales the linear channels, so the one unknown is their ratio.
    """
    luminance = min(max(luminance, 0.0), 1.0)
    best, reached = (luminance, luminance, luminance), 0.0
    if chroma <= 0 or luminance in (0, 1):
        return best, reached
    axis = _axis(hue)
    low, high = 0.0, 0.7  # Pure blue has the highest ratio in sRGB, 0.69.
    for _ in range(_HALVINGS):
        ratio = (low + high) / 2
        red, green, blue = _linear(1.0, ratio, axis)
        if red >= 0 and green >= 0 and blue >= 0:
            scale = luminance / (0.2126 * red + 0.7152 * green + 0.0722 * blue)
            found = ratio * math.cbrt(scale)
            if found <= chroma and scale * max(red, green, blue) <= 1:
                low, best, reached = ratio, (red * scale, green * scale, blue * scale), found
                continue
        high = ratio
    return best, reached


def _axis(hue: float) -> Rgb:
    """What one unit of chroma at this hue adds to each of OKLab's cone responses."""
    a, b = math.cos(math.radians(hue)), math.sin(math.radians(hue))
    return (
        0.3963377774 * a + 0.2158037573 * b,
        -0.1055613458 * a - 0.0638541728 * b,
        -0.0894841775 * a - 1.2914855480 * b,
    )


def _linear(lightness: float, chroma: float, axis: Rgb) -> Rgb:
    long = (lightness + chroma * axis[0]) ** 3
    medium = (lightness + chroma * axis[1]) ** 3
    short = (lightness + chroma * axis[2]) ** 3
    return (
        4.0767416621 * long - 3.3077115913 * medium + 0.2309699292 * short,
        -1.2684380046 * long + 2.6097574011 * medium - 0.3413193965 * short,
        -0.0041960863 * long - 0.7034186147 * medium + 1.7076147010 * short,
    )


def _measure(rgb: Rgb, alpha: float) -> Swatch:
    red, green, blue = (value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in rgb)
    long = math.cbrt(0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue)
    medium = math.cbrt(0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue)
    short = math.cbrt(0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue)
    a = 1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short
    b = 0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short
    return Swatch(
        rgb,
        alpha,
        luminance=0.2126 * red + 0.7152 * green + 0.0722 * blue,
        lightness=0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short,
        chroma=round(math.hypot(a, b), 6),
        hue=math.degrees(math.atan2(b, a)) % 360,
    )


def _encode(linear: Rgb) -> Rgb:
    red, green, blue = (12.92 * value if value <= 0.0031308 else 1.055 * value ** (1 / 2.4) - 0.055 for value in linear)
    return red, green, blue


@lru_cache(maxsize=8192)
def _hex(rgb: Rgb, alpha: float) -> str:
    channels = (*rgb, alpha) if round(alpha * 255) < 255 else rgb
    return "#" + bytes([min(max(round(value * 255), 0), 255) for value in channels]).hex()
