"""Scales the room in and between things, and the size of controls. Icons, columns and sidebars keep theirs."""

import re
from typing import Any

from renderer.css.blocks import MATHS, is_call, nodes_in, references, replaced
from renderer.css.variables import Variables

MIN_TARGET = 24  # Pixels: WCAG 2.2, success criterion 2.5.8.
CONTROLS = (28, 64)  # Pixels. Smaller boxes are icons and ticks; larger ones are pictures and panels.

ROOM = re.compile(r"(?:padding|margin)(?:-.+)?|(?:grid-)?(?:row-|column-)?gap")
SIZES = re.compile(r"(?:min-)?(?:width|height)")
OFFSETS = ("top", "bottom")

# Wide room on one side clears something of a fixed size: an icon in a field, a sidebar, a tall header.
_ONE_SIDE = frozendict({"left": 24, "right": 24, "inline-start": 24, "inline-end": 24, "top": 64, "bottom": 64})
_DIRECTIONS = {"--tw-space-x-reverse", "--tw-space-y-reverse"}  # 0 or 1, by element.


def scaled(name: str, value: str, variables: Variables) -> str:
    is_size = SIZES.fullmatch(name) is not None
    least, most = CONTROLS if is_size else (1.5, _ONE_SIDE.get(name.split("-", 1)[-1], 1000))

    def length(node: Any) -> str | None:
        if node.type != "dimension" and not is_call(node, "var", *MATHS):
            return None
        text = node.serialize()
        names = set(references(text)) - _DIRECTIONS - variables.factors
        # Other variables are scaled where they are declared.
        if "%" in text or names - ({"--spacing"} & variables.values.keys()):
            return None
        size = variables.size(text, dict.fromkeys(_DIRECTIONS, "0.5"))
        if size is None:
            fits = is_call(node, *MATHS) and ROOM.fullmatch(name) is not None  # Such as clamp(1rem, 3vw, 2rem).
        else:
            fits = least <= abs(size) <= most
        product = f"{text} * var(--fu-space, 1)"
        return None if not fits else f"max(min({MIN_TARGET}px, {text}), {product})" if is_size else f"calc({product})"

    return replaced(nodes_in(value), length)
