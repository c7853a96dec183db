"""Declaration blocks as the page reports them, and small readers of CSS values."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import tinycss2

MAX_NESTING = 64  # Brackets within one value. Real values stay under ten.
MATHS = ("calc", "min", "max", "clamp")

_REFERENCE = re.compile(r"var\(\s*(--[^\s,()]+)", re.IGNORECASE)
_BRACKET = re.compile(r"""\\.|"[^"\n]*"|'[^'\n]*'|/\*(?:[^*]+|\*(?!/))*+|([()\[\]{}])""")  # Not those in strings.


@dataclass(frozen=True)
class Declaration:
    name: str
    value: str
    important: bool = False


@dataclass(frozen=True)
class Block:
    """The declarations of one rule that matches something, or of one style attribute."""

    selector: str
    """Empty for a style attribute."""
    text: str
    count: int = 1
    """Elements that it matches."""
    root: bool = False
    """It matches <html> or <body>, and nothing else."""

    @property
    def declarations(self) -> tuple[Declaration, ...]:
        return _parse(self.text)


@lru_cache(maxsize=16384)  # Tailwind's utilities are the same in every bundle.
def _parse(text: str) -> tuple[Declaration, ...]:
    if nesting(text) > MAX_NESTING:
        return ()
    found = [
        Declaration(node.name if node.name.startswith("--") else node.lower_name, value, node.important)
        for node in tinycss2.parse_blocks_contents(text, skip_comments=True, skip_whitespace=True)
        if node.type == "declaration" and _is_sound(node.value) and (value := tinycss2.serialize(node.value).strip())
    ]
    return tuple(sorted(found, key=lambda declaration: declaration.important))


def _is_sound(nodes: Iterable[Any]) -> bool:
    return all(
        node.type != "error" and _is_sound(getattr(node, "arguments", None) or getattr(node, "content", ()))
        for node in nodes
    )


def nesting(text: str) -> int:
    """How deep its brackets go."""
    depth = deepest = 0
    for bracket in filter(None, _BRACKET.findall(text)):
        depth = depth + 1 if bracket in "([{" else max(depth - 1, 0)
        deepest = max(deepest, depth)
    return deepest


@lru_cache(maxsize=16384)
def nodes_in(value: str) -> Sequence[Any]:
    """Component values, whitespace included. They are shared, so they must not be changed."""
    return tuple(tinycss2.parse_component_value_list(value, skip_comments=True))


def references(text: str) -> list[str]:
    """The custom properties that a value reads."""
    return _REFERENCE.findall(text)


def is_call(node: Any, *names: str) -> bool:
    return node.type == "function" and node.lower_name in names


def replaced(nodes: Iterable[Any], change: Callable[[Any], str | None], *, deep: bool = False) -> str:
    """The text of the nodes, with `change`'s answer in place of each node that it answers for."""

    def text(node: Any) -> str:
        if (new := change(node)) is not None:
            return new
        if deep and node.type == "function":
            return f"{node.name}({replaced(node.arguments, change, deep=True)})"
        if deep and node.type == "() block":
            return f"({replaced(node.content, change, deep=True)})"
        return str(node.serialize())

    return "".join(map(text, nodes))


def slot(name: str, original: str) -> str:
    return f"var(--fu-{name}, {original.strip()})"
