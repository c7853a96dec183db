"""Gate A: whether a file keeps to the format. Importing is more lenient, and also takes the earlier drafts."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.errors import InputError, TokenError
from packs.dtcg.document import Document, Path, children, is_token, with_groups_extended
from packs.dtcg.types import TYPES, fault_in
from packs.parsing.text import json_of

_FILE = "(file)"
_NAME = re.compile(r"[^${}.][^{}.]*|\$root")
_SHARED: frozendict[str, Any] = frozendict(
    {"$type": str, "$description": str, "$extensions": dict, "$deprecated": bool | str}
)
_OF_TOKEN = _SHARED | {"$value": object, "$ref": str}
_OF_GROUP = _SHARED | {"$extends": str, "$root": dict}
_OF_FILE = _OF_GROUP | {"$schema": str}


@dataclass(frozen=True)
class Problem:
    token: str
    message: str

    def __str__(self) -> str:
        return f"{self.token}: {self.message}"


def problems(data: bytes | str) -> list[Problem]:
    """Every departure from the format: in names, properties, types, values and references. Never raises."""
    try:
        root = json_of(data)
        document = Document(root)
        found = list(_in_structure(with_groups_extended(root), ()))
        found += [(path, fault) for path in document.tokens if (fault := _in_value(document, path))]
    except InputError as error:
        found = [((), str(error))]
    return [Problem(".".join(path) or _FILE, message) for path, message in found]


def _in_structure(node: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if not isinstance(node, dict):
        yield path, "it is neither a token nor a group, which are objects"
        return
    allowed = _OF_FILE if not path else _OF_TOKEN if is_token(node) else _OF_GROUP
    for name, value in node.items():
        if name not in allowed and name.startswith("$"):
            yield path, f"{name} is not one of its properties, and a name cannot start with $"
        elif name in allowed and not isinstance(value, allowed[name]):
            yield path, f"its {name} cannot be {str(value)[:40]!r}"
        elif name == "$type" and value not in TYPES:
            yield path, f"its $type is {value[:40]!r}, which is not one of {', '.join(TYPES)}"
    if "$value" in node and "$ref" in node:
        yield path, "it has both $value and $ref"
    for name, child in children(node):
        if path and is_token(node):
            yield path, f"it is a token, so it cannot also hold {name}"
        elif not _NAME.fullmatch(name):
            yield (*path, name), "a name cannot be empty or hold a dot or a brace"
        else:
            yield from _in_structure(child, (*path, name))


def _in_value(document: Document, path: Path) -> str | None:
    written = document.tokens[path].value
    try:
        value, kind = document.resolved(written, (path,)), document.type_of(path)
    except TokenError as error:
        return str(error)
    if kind is None:
        return "it has no $type, and inherits none"
    target = document.target_of(written)
    if target and document.type_of(target) != kind:
        return f"it is a {kind}, but refers to {'.'.join(target)}, which is a {document.type_of(target)}"
    # An alias is as sound as its target, and an unknown type has been reported where it is declared.
    fault = None if target or str(kind) not in TYPES else fault_in(kind, value)
    return fault and f"its value is not a {kind}: {fault}"
