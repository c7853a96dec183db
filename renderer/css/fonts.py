"""Slots for font stacks."""

import re

import tinycss2

from renderer.css.blocks import is_call, nodes_in, slot
from renderer.css.variables import Variables

_KEYWORDS = ("inherit", "initial", "unset", "revert", "revert-layer")
_ICONS = re.compile(r"icon|awesome|symbols|emoji|katex|math")
_CODE = re.compile(r"mono|courier|consol|menlo")
_DISPLAY = re.compile(r"--font-(?:heading|display|serif)|(?<!sans-)serif")


def family(stack: str, variables: Variables, *, root: bool) -> str:
    """What the page sets on its root is the body family, whatever it looks like."""
    names = variables.substituted(stack).lower()
    if stack.lower() in _KEYWORDS or "--fu-" in stack or _ICONS.search(names.partition(",")[0]):
        return stack
    if root or "--font-sans" in stack:
        return slot("font-sans", stack)
    if "--font-heading" not in stack and _CODE.search(f"{stack.lower()} {names}"):
        return slot("font-mono", stack)
    return slot("font-heading" if _DISPLAY.search(f"{stack} {names}") else "font-sans", stack)


def shorthand(value: str, variables: Variables, *, root: bool) -> str:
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
    return f"{tinycss2.serialize(nodes[: sizes[-1] + 1])} {family(stack, variables, root=root)}" if stack else value
