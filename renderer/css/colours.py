"""Finds the colours in a value, and gives each baked one a slot by its role."""

import colorsys
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

import tinycss2
from coloraide import Color

from core.errors import InputError
from packs.colour.maths import Swatch, swatch
from packs.colour.recolouring import MID_LUMINANCE
from packs.parsing.colours import CHANNELS, colour, function_of
from renderer.css.blocks import Block, is_call, nodes_in, references, replaced, slot
from renderer.css.variables import Variables

Role = Literal["fill", "text", "line", "mark"]
Form = Literal["whole", "hsl", "hsl-commas", "rgb", "rgb-commas", "oklch"]
"""How a value is spelt: a whole colour, or bare channels that the page puts into a function of its own."""

_FUNCTIONS = ("rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch", "color", "color-mix", "light-dark")
_FORMS: frozendict[str, tuple[Form, Form]] = frozendict(
    hsl=("hsl", "hsl-commas"),
    rgb=("rgb", "rgb-commas"),
    oklch=("oklch", "oklch"),
)
_SHADE = 0.05  # The luminance up to which the colour of a shadow is only darkness.
# Tailwind v3 keeps the opacity of `bg-black bg-opacity-50` in a variable that differs by element.
_OWN_OPACITY = re.compile(r"rgba?\((\d+[ ,]+\d+[ ,]+\d+)\s*([/,])\s*(var\(.*\))\)")


@dataclass(frozen=True)
class Paint:
    """A slot that takes a colour."""

    role: Role | None
    """None for a theme token."""
    source: str
    """The token's name, or else the baked colour in hex."""
    form: Form = "whole"
    inverse: bool = False
    """A token as it is set in a part of the page that has the other mode."""

    @property
    def name(self) -> str:
        name = f"{self.role}-{self.source[1:]}" if self.role else "inverse-" * self.inverse + self.source
        return name if self.form == "whole" else f"{name}-{self.form}"


@lru_cache(maxsize=8192)
def read_colour(text: str) -> tuple[Swatch, Form] | None:
    text = " ".join(text.lower().split())
    try:
        read = swatch(colour(text))
    except InputError:
        return None
    channels = CHANNELS.fullmatch(text)
    return read, _FORMS[function_of(channels)]["," in text] if channels else "whole"


def spelt(paint: Swatch, form: Form) -> str:
    """A colour in the form that a slot expects. Bare channels cannot hold an opacity."""
    joint = ", " if form.endswith("commas") else " "
    if form.startswith("rgb"):
        return joint.join(str(round(channel * 255)) for channel in paint.rgb)
    if form.startswith("hsl"):
        hue, lightness, saturation = colorsys.rgb_to_hls(*paint.rgb)
        return joint.join((f"{hue * 360:.2f}", f"{saturation:.2%}", f"{lightness:.2%}"))
    return f"{paint.lightness:.5f} {paint.chroma:.5f} {paint.hue:.3f}" if form == "oklch" else paint.hex


class Colours:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self.paints: dict[Paint, None] = {}
        """Every slot made so far, in order."""
        self.inverses: dict[str, str] = {}
        """The colour of each token in the parts that have the other mode, in hex."""

    def inverts(self, block: Block) -> bool:
        """Whether it sets a dark canvas within a light page, or a light one within a dark page."""
        own = {it.name: it.value for it in block.declarations}.get("--background")
        if block.root or not own:
            return False
        inner, outer = (read_colour(self._variables.substituted(it)) for it in (own, "var(--background)"))
        return bool(inner and outer and (inner[0].luminance < MID_LUMINANCE) != (outer[0].luminance < MID_LUMINANCE))

    def token(self, token: str, value: str, *, inverse: bool) -> str | None:
        """The value of a colour token's declaration, or None where it is not a colour."""
        read = read_colour(self._variables.substituted(value))
        if read and inverse:
            self.inverses[token] = read[0].hex
        return self.slot(Paint(None, token, read[1], inverse), value) if read else None

    def variable(self, role: Role, value: str) -> str | None:
        """The value of a variable that holds bare channels, or None where it holds anything else."""
        read = read_colour(value) if CHANNELS.fullmatch(value) else None
        return self.slot(Paint(role, read[0].hex, read[1]), value) if read else None

    def within(self, role: Role, value: str) -> str:
        return replaced(nodes_in(value), lambda node: self.node(role, node), deep=True)

    def glows(self, value: str) -> str:
        """A shadow's value, with slots for the colours that are not dark: those belong to a canvas or a brand."""

        def glow(node: Any) -> str | None:
            read = read_colour(self._variables.substituted(node.serialize())) if _may_be_colour(node) else None
            return self.node("mark", node) if read and read[0].luminance > _SHADE else None

        return replaced(nodes_in(value), glow)

    def node(self, role: Role, node: Any) -> str | None:
        """One component value with its slot, or None where it is no colour."""
        if not _may_be_colour(node):
            return None
        text: str = tinycss2.serialize([node])
        names = references(text)
        if self._variables.follows_token(names):
            return text
        if (parts := _OWN_OPACITY.fullmatch(text)) and (channels := self.variable(role, parts[1])):
            return f"rgb({channels} {parts[2]} {parts[3]})"
        if self._variables.scoped.intersection(names):
            return None if is_call(node, "var", "color-mix") else text
        read = read_colour(self._variables.substituted(text))
        if read is None or read[1] != "whole" or read[0].alpha == 0:
            return None if is_call(node, "color-mix") else text
        return self.slot(Paint(role, read[0].hex), text)

    def slot(self, paint: Paint, original: str) -> str:
        self.paints[paint] = None
        return slot(paint.name, original)


def _may_be_colour(node: Any) -> bool:
    if node.type == "hash" or is_call(node, "var", *_FUNCTIONS):
        return True
    return node.type == "ident" and _names_a_colour(node.lower_value)


@lru_cache(maxsize=1024)
def _names_a_colour(word: str) -> bool:
    return Color.match(word, fullmatch=True) is not None
