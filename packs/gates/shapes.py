"""Gate G, and the part of gate H that needs no browser."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise, takewhile

from core.errors import MissingFontError
from packs.fonts import GENERICS, Face
from packs.fonts.choice import choose
from packs.fonts.stacks import KEYWORDS, families_of, stack_of
from packs.gates.report import Failure
from packs.geometry import pixels
from packs.pack import Pack
from packs.tokens import MODES, RADII, Base, Mode

HIT_TARGET = 24  # Pixels: https://www.w3.org/TR/WCAG22/#target-size-minimum

_LEAST = frozendict(body=(14, 1.4), heading=(16, 1.1))  # Size in pixels, and line height.
_LEAST_OTHERWISE = (12, 1.2)
# A browser shows 600 in a 700 face and 500 in a 400 face. Further off, it fakes or loses the weight.
_NEAR_WEIGHT = 100
_NO_LETTERS = re.compile("emoji|symbol", re.IGNORECASE)
_SMALL_BUTTON = 8  # Units of spacing.
_SCALE = frozendict(
    {
        **dict.fromkeys(RADII, (0, 64)),
        **dict.fromkeys(RADII[-5:], (0, math.inf)),  # Multiples of a radius that is on the scale, and the pill.
        "border-width": (1, 4),
        "spacing": (HIT_TARGET / _SMALL_BUTTON, 6),
    }
)
_GROWING = ("radius-sm", "radius-md", "radius-lg", "radius-xl")


def type_failures(pack: Pack, faces: Sequence[Face]) -> Iterator[Failure]:
    for font in dict.fromkeys(style.font for style in pack.text.values()):
        weights = {style.weight for style in pack.text.values() if style.font == font}
        for stack in dict.fromkeys(block[font] for block in (pack.base.light, pack.base.dark) if font in block):
            yield from _font_failures(font, stack, weights, faces)
    for name, style in pack.text.items():
        least = _LEAST.get(name, _LEAST_OTHERWISE)
        for what, value, floor in zip(("size", "line height"), (style.size, style.line_height), least, strict=True):
            if value < floor:
                message = f"{what} {value:g}, below {floor:g}"
                yield Failure(gate="G", token=f"text.{name}", measured=value, threshold=floor, message=message)


def named_family(stack: str, added: Collection[str]) -> str | None:
    """The family with font files that a stack names. A closing `sans-serif` names none: it differs by machine."""
    first, *rest = families_of(stack)
    # Nothing after a generic name is reached, but for the emoji and symbols that stacks end in.
    reached = takewhile(lambda family: family not in KEYWORDS, rest)
    named = stack_of([first, *(family for family in reached if not _NO_LETTERS.search(family))])
    try:
        family = families_of(choose(Base(light={"font-sans": named}), added).base.light["font-sans"])[0]
    except MissingFontError:
        return None
    return GENERICS[family] if family in KEYWORDS else family


def scale_failures(pack: Pack) -> Iterator[Failure]:
    for mode in MODES:
        tokens = pack.base.light if mode == "light" else pack.base.dark
        sizes = {name: pixels(tokens[name]) for name in _SCALE if name in tokens}
        for name, size in sizes.items():
            low, high = _SCALE[name]
            if size is None or not low <= size <= high:
                yield _off_scale(name, mode, tokens[name], f"{low:g}px to {high:g}px")
            elif name == "border-width" and not size.is_integer():
                yield _off_scale(name, mode, tokens[name], "a whole number of pixels")
        growing = [(name, size) for name in _GROWING if (size := sizes.get(name)) is not None]
        for (smaller, floor), (name, size) in pairwise(growing):
            if size < floor:
                yield _off_scale(name, mode, tokens[name], f"at least the {floor:g}px of {smaller}")


def _font_failures(token: str, stack: str, weights: set[int], faces: Sequence[Face]) -> Iterator[Failure]:
    family = named_family(stack, {face.family for face in faces if face.path is None})
    if family is None:
        wanted = families_of(stack)[0]
        message = f"no font file has the family {wanted}: add it with `fourup fonts add`"
        yield Failure(gate="G", token=token, measured=wanted, threshold="a font file", message=message)
        return
    found = [face.weights for face in faces if face.family == family]
    for weight in sorted(weights):
        near = min((min(max(weight, low), high) for low, high in found), key=lambda other: abs(other - weight))
        if abs(near - weight) > _NEAR_WEIGHT:
            message = f"{family} has no weight {weight}, and its nearest is {near}: add it with `fourup fonts add`"
            yield Failure(gate="G", token=token, measured=near, threshold=weight, message=message)


def _off_scale(token: str, mode: Mode, value: str, allowed: str) -> Failure:
    message = f"{value} is off the scale: it must be {allowed}"
    return Failure(gate="H", token=token, mode=mode, measured=value, threshold=allowed, message=message)
