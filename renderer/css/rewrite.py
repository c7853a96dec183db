"""Decides, declaration by declaration, which knob owns a value."""

import re
from collections.abc import Collection, Mapping, Sequence

from packs.tokens import COLOURS
from renderer.css import fonts, spacing
from renderer.css.blocks import Block, Declaration, references, slot
from renderer.css.colours import Colours, Role, read_colour
from renderer.css.shades import Shades
from renderer.css.shapes import Shapes, is_focus
from renderer.css.variables import MAX_VALUE, Variables

_LINE = re.compile(
    r"(?:border(?:-(?:top|right|bottom|left|inline|block|start|end))*|outline|column-rule)(-width|-color)?"
)
_CORNER = re.compile(r"border(?:-\w+-\w+)?-radius")
_SVG_TEXT = re.compile(r"\b(?:text|tspan)(?![\w\\-])")
_SVG_LINE = re.compile(r"\bline(?![\w\\-])")
_ROLES: Mapping[str, Role] = frozendict(
    {
        **dict.fromkeys(("background", "background-color", "background-image"), "fill"),
        **dict.fromkeys(("color", "-webkit-text-fill-color", "text-decoration-color"), "text"),
        **dict.fromkeys(("fill", "stroke", "stop-color", "accent-color"), "mark"),
    }
)
_HAIRLINES = ("1px", "0.0625rem")


class Rewriter:
    """Holds what one bundle's blocks say about each other, and the slots made for them."""

    def __init__(self, blocks: Sequence[Block], values: Mapping[str, str], icon_fonts: Collection[str] = ()) -> None:
        self._icon_fonts = icon_fonts
        self.variables = Variables(blocks, values)
        self.colours = Colours(self.variables)
        self.shapes = Shapes(self.variables, self.colours)
        self.shades = Shades(self.variables, self.colours)

    def edits(self, block: Block) -> list[Declaration]:
        """The declarations to set on a block, in order."""
        edits = []
        families: set[str] = set()
        for declaration in block.declarations:
            name = declaration.name
            value = self._variable(block, declaration) if name[:2] == "--" else self._value(block, name, declaration)
            value = self.shades.within(block, name, value)
            if name in self.variables.tokens and self.colours.inverts(block):
                edits += self.shades.inverted(declaration)
            family = "font" if name == "line-height" else name.split("-")[0] or name
            # Setting a shorthand undoes the longhands after it, so those are set again.
            if value != declaration.value or family in families:
                edits.append(Declaration(name, value, declaration.important))
                families.add(family)
        return edits

    def _variable(self, block: Block, declaration: Declaration) -> str:
        name, value, variables = declaration.name, declaration.value, self.variables
        if token := variables.tokens.get(name):
            if any(variables.tokens.get(read) == token for read in references(value)):
                return value
            if token not in COLOURS:
                return slot(token, value)
            if rewritten := self.colours.token(token, value, inverse=self.colours.inverts(block)):
                return rewritten
        target = variables.stands_for(name)
        if target is None or name == "--spacing" or target.startswith("font") or name.endswith("shadow-color"):
            return value
        if read_colour(variables.substituted(value)):
            # A colour on the root gets its slots where it is used, since each use has its own role.
            role = self._role(block, target)
            if role is None or name not in variables.scoped:
                return value
            return self.colours.variable(role, value) or self.colours.within(role, value)
        return self._value(block, target, declaration)

    def _value(self, block: Block, name: str, declaration: Declaration) -> str:
        value, shapes = declaration.value, self.shapes
        if len(value) > MAX_VALUE:
            return value
        if name == "box-shadow":
            return value if is_focus(block.selector) else shapes.shadows(value, block.count)
        if name == "text-shadow":
            return self.colours.glows(value)
        if name == "filter":
            return shapes.drop_shadows(value)
        if line := _LINE.fullmatch(name):
            if line[1] != "-color" and not is_focus(block.selector):
                value = shapes.lines(value, block.count)
            return value if line[1] == "-width" else self.colours.within("line", value)
        if role := self._role(block, name):
            return self.colours.within(role, value)
        if _CORNER.fullmatch(name):
            return shapes.corners(value, block.count)
        if name in ("width", "height") and value in _HAIRLINES:
            return value if _is_speck(block) else shapes.lines(value, block.count)
        # A size in a style attribute is most often one that script measured.
        if spacing.ROOM.fullmatch(name) or (
            block.selector and (spacing.SIZES.fullmatch(name) or name in spacing.OFFSETS)
        ):
            return spacing.scaled(name, value, self.variables)
        if name in ("font", "font-family"):
            rewrite = fonts.shorthand if name == "font" else fonts.family
            return rewrite(value, self.variables, self._icon_fonts, root=block.root)
        if name == "content-visibility" and value == "auto":
            return "visible"  # Otherwise what is drawn depends on what was in view before.
        return value

    def _role(self, block: Block, name: str) -> Role | None:
        if name == "fill" and _SVG_TEXT.search(block.selector):
            return "text"
        if name == "box-shadow" or _LINE.fullmatch(name) or (name == "stroke" and _SVG_LINE.search(block.selector)):
            return "line"
        return _ROLES.get(name)


def _is_speck(block: Block) -> bool:
    """One pixel both ways hides text from the eye; it is no divider."""
    return sum(it.name in ("width", "height") and it.value in _HAIRLINES for it in block.declarations) > 1
