"""Slots for font stacks."""

import re
from collections.abc import Collection

import tinycss2

from renderer.css.blocks import is_call, nodes_in, slot
from renderer.css.variables import Variables

_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer")
_ICONS = re.compile(r"icon|awesome|symbols|emoji|katex|math")
_CODE = re.compile(r"mono|courier|consol|menlo")
_DISPLAY = re.compile(r"--font-(?:heading|display|serif)|(?<!sans-)serif")


def family(stack: str, variables: Variables, icon_fonts: Collection[str], *, root: bool) -> str:
    """An icon font keeps its place at the head of a stack, or else follows the theme's families."""
    names = variables.substituted(stack)
    if stack.lower() in _KEYWORDS or "--fu-" in stack or _ICONS.search(names.lower().partition(",")[0]):
        return stack
    if any(_bare(name) in icon_fonts for value in variables.possible(stack) for name in value.split(",")):
        return stack
    first, *others = names.split(",")
    if _bare(first) in icon_fonts:
        head, _, rest = stack.partition(",")
        has_rest = rest and _bare(head) in icon_fonts
        return f"{head}, {family(rest.strip(), variables, icon_fonts, root=root)}" if has_rest else stack
    icons = (name.strip() for name in others if _bare(name) in icon_fonts)
    return ", ".join((_slotted(stack, names.lower(), root=root), *icons))


def _bare(name: str) -> str:
    return name.strip().strip("\"'").lower()


def _slotted(stack: str, names: str, *, root: bool) -> str:
    """What the page sets on its root is the body family, whatever it looks like."""
    if root or "--font-sans" in stack:
        return slot("font-sans", stack)
    if "--font-heading" not in stack and _CODE.search(f"{stack.lower()} {names}"):
        return slot("font-mono", stack)
    return slot("font-heading" if _DISPLAY.search(f"{stack} {names}") else "font-sans", stack)


def shorthand(value: str, variables: Variables, icon_fonts: Collection[str], *, root: bool) -> str:
    """In `font`, the stack is all that follows the size and the line height."""
    nodes = nodes_in(value)
    head = nodes[: next((at for at, node in enumerate(nodes) if node == ","), len(nodes))]
    sizes = [
        at
        for at, node in enumerate(head)
        if node.type in ("dimension", "percentage", "number")
        or (node.type == "function" and not is_call(node, "var"))
        or (is_call(node, "var") and re.match(r"[\d.]|calc|clamp", variables.substituted(node.serialize()).strip()))
        or (node.type == "ident" and node.lower_value == "normal")
    ]
    stack = tinycss2.serialize(nodes[sizes[-1] + 1 :]).strip() if sizes else ""
    if not stack:
        return value
    return f"{tinycss2.serialize(nodes[: sizes[-1] + 1])} {family(stack, variables, icon_fonts, root=root)}"
