"""Each token's value, checked by its type and written again in a plain form.

Every value from a file passes through here, so that none can end the declaration, rule or <style> that it is put in.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from core.errors import InputError
from packs.fonts.stacks import families_of, stack_of
from packs.geometry import NO_SHADOW, REM
from packs.parsing.colours import colour
from packs.parsing.lengths import length, nodes_of, number_text, pixels, split
from packs.tokens import COLOURS, MAX_VALUE, SHADOWS, Mode

_MATHS = ("calc", "min", "max", "clamp")


@dataclass(frozen=True)
class Layer:
    """One shadow of a box-shadow list."""

    sizes: tuple[float, ...]
    """Offset across and down, blur and spread, in pixels."""
    colour: str
    inset: bool = False

    def __str__(self) -> str:
        return " ".join(["inset"] * self.inset + [f"{number_text(size)}px" for size in self.sizes] + [self.colour])


@lru_cache(maxsize=4096)  # Bundles and packs repeat the same few hundred values.
def plain(token: str, text: str, mode: Mode = "light") -> str:
    """The value as a `Base` holds it. Raises `InputError` with a clause that says what is wrong with it."""
    value = _rewritten(token, text.strip(), mode)
    if len(value) > MAX_VALUE:
        raise InputError(f"it is longer than {MAX_VALUE} characters")
    return value


def _rewritten(token: str, text: str, mode: Mode) -> str:
    if token in COLOURS:
        return colour(text, mode)
    if token in SHADOWS:
        return ", ".join(map(str, layers_of(text, mode))) or NO_SHADOW
    if token.startswith("font-"):
        return stack_of(families_of(text))
    if token.startswith("tracking-"):
        return f"{number_text(0 if text.lower() == 'normal' else pixels(text) / REM)}em"
    # A scale such as calc(var(--radius) - 4px) goes below zero on a square theme, where CSS takes zero.
    return length(text) if pixels(text) >= 0 else "0px"


def layers_of(shadow: str, mode: Mode = "light") -> tuple[Layer, ...]:
    if shadow.lower() in ("none", NO_SHADOW):
        return ()
    layers = tuple(_layer(nodes, mode) for nodes in split(nodes_of(shadow)))
    return () if layers == (Layer((0, 0, 0, 0), "#00000000"),) else layers


def _layer(nodes: list[Any], mode: Mode) -> Layer:
    sizes, words = [], []
    for node in nodes:
        if node.type in ("number", "dimension") or (node.type == "function" and node.lower_name in _MATHS):
            sizes.append(pixels(node.serialize()))
        else:
            words.append(node.serialize().lower())
    colours = [word for word in words if word not in ("inset", "currentcolor")]
    if not 2 <= len(sizes) <= 4 or len(colours) > 1:
        raise InputError("it is not a box-shadow, such as 0 1px 3px rgb(0 0 0 / 0.1)")
    # With no colour a shadow takes the text's, which a token cannot hold; text is near one of these.
    ink = colour(colours[0], mode) if colours else "#ffffff" if mode == "dark" else "#000000"
    return Layer((*sizes, 0, 0)[:4], ink, "inset" in words)
