"""Tells an inner shadow that fills its box, as the stripes of Bootstrap's tables do, from one that draws a line."""

from collections.abc import Sequence
from typing import Any

from packs.geometry import pixels
from renderer.css.blocks import MATHS, is_call

HEAVIEST_LINE = 4  # Pixels. A wider border is a shape, such as the triangle of a tooltip.


def is_inset(layer: Sequence[Any]) -> bool:
    return any(node.type == "ident" and node.lower_value == "inset" for node in layer)


def fills(layer: Sequence[Any]) -> bool:
    """Whether one layer of a `box-shadow` reaches further into its box, at full strength, than a line would."""
    sizes = [_size(node) for node in layer if node.type in ("number", "dimension") or is_call(node, *MATHS)]
    across, down, blur, spread = (*sizes, 0, 0, 0, 0)[:4]
    return is_inset(layer) and max(abs(across), abs(down)) + spread - blur > HEAVIEST_LINE


def _size(node: Any) -> float:
    if node.type == "function":
        return 0
    size = pixels(node.serialize())
    return node.value if size is None else size  # In a unit such as vmax, which is at least a pixel.
