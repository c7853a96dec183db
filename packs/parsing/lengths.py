"""CSS lengths, with `calc()`, `min()`, `max()` and `clamp()` worked out (https://www.w3.org/TR/css-values-4/#math)."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import tinycss2

from core.errors import InputError
from packs.geometry import REM

PILL = 9999  # Pixels. Stands for Tailwind's `calc(infinity * 1px)`, and bounds every length.

_PIXELS = frozendict(px=1, rem=REM, em=REM, pt=4 / 3)
_CONSTANTS = frozendict(infinity=float(PILL))


def nodes_of(text: str) -> list[Any]:
    return significant(tinycss2.parse_component_value_list(text))


def significant(nodes: Sequence[Any]) -> list[Any]:
    return [node for node in nodes if node.type not in ("whitespace", "comment")]


def split(nodes: Sequence[Any], separator: str = ",") -> list[list[Any]]:
    parts: list[list[Any]] = [[]]
    for node in significant(nodes):
        if node == separator:
            parts.append([])
        else:
            parts[-1].append(node)
    return parts


def number_text(number: float) -> str:
    return f"{round(number, 6) + 0.0:f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=256)
def pixels(text: str) -> float:
    """A length in pixels. Raises `InputError` for anything else."""
    nodes = nodes_of(text)
    # Only zero may go without a unit: a bare 0.5 could as well mean rem as px.
    if len(nodes) != 1 or (nodes[0].type == "number" and nodes[0].value):
        raise InputError("it is not a length, such as 0.5rem or 8px")
    return max(-PILL, min(PILL, evaluate(nodes[0], _PIXELS, _CONSTANTS)))


def length(text: str) -> str:
    """A length as a plain number of rem where it was written with rem or em, and otherwise of px."""
    size = pixels(text)
    return f"{number_text(size / REM)}rem" if "em" in text.lower() else f"{number_text(size)}px"


def evaluate(node: Any, units: Mapping[str, float], constants: Mapping[str, float]) -> float:
    """One number, dimension, named constant or maths function."""
    value = math.nan
    if node.type == "number":
        value = node.value
    elif node.type in ("dimension", "percentage"):
        value = node.value * units.get(getattr(node, "lower_unit", "%"), math.nan)
    elif node.type == "ident":
        value = constants.get(node.lower_value, math.nan)
    elif node.type == "() block":
        value = _sum(significant(node.content), units, constants)
    elif node.type == "function" and node.lower_name in ("calc", "min", "max", "clamp"):
        terms = sorted(_sum(part, units, constants) for part in split(node.arguments))
        value = terms[{"max": -1, "clamp": len(terms) // 2}.get(node.lower_name, 0)]
    if not abs(value) < 1e100:
        raise InputError(f"{node.serialize()[:40]} is not a number in {', '.join(units)}")
    return float(value)


def _sum(nodes: Sequence[Any], units: Mapping[str, float], constants: Mapping[str, float]) -> float:
    if len(nodes) % 2 == 0:
        raise InputError("its calculation lacks a number, or the spaces round a + or -")
    terms = [evaluate(nodes[0], units, constants)]
    for operator, node in zip(nodes[1::2], nodes[2::2], strict=True):
        operand = evaluate(node, units, constants)
        if operator in ("+", "-"):
            terms.append(operand if operator == "+" else -operand)
        elif operator == "*":
            terms[-1] *= operand
        elif operator == "/" and operand:
            terms[-1] /= operand
        else:
            raise InputError("its calculation cannot be worked out")
    return sum(terms)
