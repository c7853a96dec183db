"""Slots for shades: where a declaration paints text, a line or a fill with a token that gives way for that use."""

import re
from typing import Any

from packs.theme.mends import USES, Use
from renderer.css.blocks import Block, Declaration, is_call, nodes_in, references, replaced
from renderer.css.colours import Colours, Paint, read_colour
from renderer.css.variables import MAX_VALUE, Variables

_PROPERTIES: frozendict[Use, re.Pattern[str]] = frozendict(
    {
        "text": re.compile(r"color|-webkit-text-fill-color"),
        "line": re.compile(r"(border|outline)[a-z-]*|stroke|--tw-ring-color"),
        "fill": re.compile(r"background(-color)?"),
    }
)
_BRAND = ("primary", "sidebar-primary")
_SLOT = re.compile(r"--fu-fill-([0-9a-f]{6})\b")
_PARTIAL = re.compile(r"gradient|color-mix|/\s*0?\.\d|/\s*\d\d%")


class Shades:
    def __init__(self, variables: Variables, colours: Colours) -> None:
        self._variables, self._colours = variables, colours
        self.fills: dict[tuple[str, str], None] = {}
        """The selectors that fill with one solid colour that may be the brand, each with that token or baked colour."""

    def within(self, block: Block, name: str, value: str) -> str:
        use = next((use for use, pattern in _PROPERTIES.items() if pattern.fullmatch(name)), None)
        if use is None or len(value) > MAX_VALUE:
            return value
        if use == "fill" and block.selector and not block.root and not _PARTIAL.search(value):
            sources = [f"#{baked}" for baked in _SLOT.findall(value)]
            sources += [token for read in references(value) if (token := self._token(read)) in _BRAND]
            self.fills |= dict.fromkeys((source, block.selector) for source in sources)
        if not any((use, self._token(read)) in USES for read in references(value)):
            return value
        return replaced(nodes_in(value), lambda node: self._node(use, node), deep=True)

    def inverted(self, declaration: Declaration) -> list[Declaration]:
        """For a token's declaration in a part that has the other mode: that part's own shades of it."""
        read = read_colour(self._variables.substituted(declaration.value))
        token = self._variables.tokens.get(declaration.name)
        paints = [Paint(None, shade, read[1], True) for (_, of), shade in USES.items() if read and of == token]
        self._colours.paints |= dict.fromkeys(paints)
        return [Declaration(f"--fu-{Paint(None, it.source, it.form).name}", f"var(--fu-{it.name})") for it in paints]

    def _node(self, use: Use, node: Any) -> str | None:
        if not is_call(node, "var"):
            return None
        text: str = node.serialize()
        shade = USES.get((use, self._token(next(iter(references(text)), ""))))
        if shade is None:
            return None
        read = read_colour(self._variables.substituted(text))
        return self._colours.slot(Paint(None, shade, read[1] if read else "whole"), text)

    def _token(self, name: str) -> str:
        """The token that a variable is, or is a plain alias of."""
        variables = self._variables
        if name in variables.tokens:
            return variables.tokens[name]
        is_alias = name not in variables.scoped and variables.follows_token([name])
        return "primary" if is_alias and variables.values.get(name, "") == variables.values.get("--primary") else ""
