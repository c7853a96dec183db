"""Slots for corners, line widths and shadows."""

import re
from bisect import bisect_left
from collections import Counter
from typing import Any

import tinycss2

from packs.geometry import pixels
from packs.parsing.lengths import split
from packs.tokens import RADII, SHADOWS
from renderer.css.blocks import MATHS, is_call, nodes_in, references, replaced, slot
from renderer.css.colours import Colours
from renderer.css.insets import HEAVIEST_LINE, fills, is_inset
from renderer.css.variables import Variables

# The largest size in pixels of each step but the last: on Tailwind's scale, and on shadcn's when --radius is 10px.
_CORNERS = (2.5, 4.5, 7, 10.5, 14, 20, 28, 48)
_CORNERS_OF_RADIUS = (3, 7, 9, 12, 16, 20, 24, 48)
_REACHES = (1, 3, 5.5, 14, 30, 55)  # Offset plus blur.


def corner_step(size: float, steps: tuple[float, ...] = _CORNERS) -> str:
    return RADII[1:][bisect_left(steps, size)]


class Shapes:
    def __init__(self, variables: Variables, colours: Colours) -> None:
        self._variables = variables
        self._colours = colours
        self.widths: Counter[float] = Counter()
        self.radii: Counter[float] = Counter()
        """Literal sizes in pixels, by the elements that have them."""
        self.drops: set[str] = set()
        """The shadow tokens that stand in for a filter."""

    def corners(self, value: str, count: int) -> str:
        def corner(node: Any) -> str | None:
            if node.type != "dimension" and not is_call(node, "var", *MATHS):
                return None
            text = node.serialize()
            names = set(references(text)) - self._variables.factors
            if names - {"--radius"}:
                return None  # Rewritten where the variable is declared.
            size = self._variables.size(text, {"--radius": "10px"})
            if not size or size < 0:
                return None
            if not names:
                self.radii[size] += count
            return slot(corner_step(size, _CORNERS_OF_RADIUS if names else _CORNERS), text)

        return replaced(nodes_in(value), corner)

    def lines(self, value: str, count: int, heaviest: float = HEAVIEST_LINE) -> str:
        """Every line gains the same width, so that an emphasised one stays heavier than the rest."""

        def width(node: Any) -> str | None:
            if node.type != "dimension" and not (node.type == "ident" and node.lower_value == "thin"):
                return None
            text = "1px" if node.type == "ident" else node.serialize()
            size = self._variables.size(text)
            if not size or not 0 < size <= heaviest:
                return None
            self.widths[size] += count
            return f"max({text if size < 1 else '1px'}, {text} + var(--fu-line, 0px))"

        return replaced(nodes_in(value), width, deep=True)

    def shadows(self, value: str, count: int) -> str:
        """The layers that lift an element give way to one token. Rings are lines, and inner shadows stay or fill."""
        layers = split(nodes_in(value))
        reaches = [self._reach(layer) for layer in layers]
        step = SHADOWS[bisect_left(_REACHES, max(reaches))]
        written = []
        for layer, reach in zip(layers, reaches, strict=True):
            text = " ".join(node.serialize() for node in layer)
            if reach:
                text, step = slot(step, self._colours.glows(text)), "shadow-none"
            elif fills(layer):
                text = self._colours.within("fill", text)
            elif len(sizes := self._sizes(layer)) != 1 and not any(sizes[2:3]):
                text = self._colours.within("line", self.lines(text, count, 1.5) if not any(sizes[:2]) else text)
            written.append(text)
        return ", ".join(written) if "--fu-" in "".join(written) else value

    def drop_shadows(self, value: str) -> str:
        """In a filter, likewise. Tailwind v4 keeps the lengths in a variable."""
        is_first = True

        def drop(node: Any) -> str | None:
            nonlocal is_first
            if not is_call(node, "drop-shadow"):
                return None
            reach = self._reach(split(nodes_in(self._variables.substituted(tinycss2.serialize(node.arguments))))[0])
            if not reach:
                return None
            step = SHADOWS[bisect_left(_REACHES, reach)] if is_first else "shadow-none"
            is_first = False
            self.drops.add(step)
            return slot(f"drop-{step}", node.serialize())

        return replaced(nodes_in(value), drop)

    def _reach(self, layer: list[Any]) -> float:
        sizes = self._sizes(layer)
        if is_inset(layer) or len(sizes) < 2:  # One length is a variable that holds a part of a shadow.
            return 0
        across, down, blur = (*sizes, 0)[:3]
        return max(abs(across), abs(down)) + blur

    def _sizes(self, layer: list[Any]) -> list[float]:
        lengths = (node for node in layer if node.type in ("number", "dimension") or is_call(node, *MATHS))
        return [self._variables.size(node.serialize()) or 0 for node in lengths]


def as_filter(shadow: str) -> str:
    """The widest outer layer of a box shadow, as a filter. That has no spread, and its blur reaches twice as far."""
    drops = [(0.0, "drop-shadow(0 0 #0000)")]
    for layer in split(nodes_in(shadow)):
        words = [node.serialize() for node in layer]
        sizes = [size for word in words if (size := pixels(word)) is not None]
        if "inset" not in words and len(sizes) > 1:
            across, down, blur = (*sizes, 0)[:3]
            colour = " ".join(word for word in words if pixels(word) is None)
            drops.append((abs(down) + blur, f"drop-shadow({across:g}px {down:g}px {blur / 2:g}px {colour})"))
    return max(drops)[1]


def is_focus(selector: str) -> bool:
    return re.search(r"(?<!\\):focus", selector) is not None
