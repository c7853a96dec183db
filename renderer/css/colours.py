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
_FALLBACK = re.compile(r"var\(\s*(--[\w-]+)\s*,\s*([^()]+|var\([^()]*\))\s*\)")
_SHADE = 0.05  # The luminance up to which the colour of a shadow is only darkness.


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
        channels = self._variables.substituted(value).strip()
        names = references(value)
        is_own = self._variables.scoped.isdisjoint(names) and not self._variables.follows_token(names)
        read = read_colour(channels) if is_own and CHANNELS.fullmatch(channels) else None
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
        is_local = not self._variables.scoped.isdisjoint(names)
        read = None if is_local else read_colour(self._variables.substituted(text))
        if read is None and node.type == "function" and node.lower_name.removesuffix("a") in _FORMS:
            return self._by_channels(role, node)
        if is_local:
            return None if is_call(node, "var", "color-mix", "light-dark") else text
        if read is None or read[1] != "whole" or read[0].alpha == 0:
            return None if is_call(node, "color-mix") else text
        return self.slot(Paint(role, read[0].hex), text)

    def _by_channels(self, role: Role, call: Any) -> str:
        """Tailwind v3, Bootstrap and daisyUI keep the opacity in a variable that differs by element."""
        nodes, space = call.arguments, call.lower_name.removesuffix("a")
        commas = [at for at, node in enumerate(nodes) if node == ","]
        end = nodes.index("/") if "/" in nodes else commas[-1] if len(commas) in (1, 3) else len(nodes)

        def channels(text: str) -> str:
            own = self._variables.substituted(text).strip()
            if self._variables.scoped.isdisjoint(references(text)):
                read = read_colour(f"{space}({own})")
                return self.slot(Paint(role, read[0].hex, _FORMS[space]["," in own]), text) if read else text
            # An element's own channels have their slot where they are declared. Their fallback has it here.
            fallback = _FALLBACK.fullmatch(text)
            return f"var({fallback[1]}, {channels(fallback[2])})" if fallback else text

        return f"{call.name}({channels(tinycss2.serialize(nodes[:end]).strip())} {tinycss2.serialize(nodes[end:])})"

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
