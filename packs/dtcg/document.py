"""A token file's tree: its groups, `$extends`, inherited types, and both kinds of reference."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from core.errors import InputError, TokenError

MAX_STEPS = 1_000_000  # Nodes visited. A design system takes 50,000; references that double at each step never end.
MAX_DEPTH = 64  # Of groups, and of a chain of references. Real files stay under ten.

type Path = tuple[str, ...]

_ALIAS = re.compile(r"\{([^{}]+)\}")


@dataclass(frozen=True)
class Token:
    node: dict[str, Any]
    group_type: Any

    @property
    def value(self) -> Any:
        """As written, references and all."""
        return self.node["$value"] if "$value" in self.node else {"$ref": self.node["$ref"]}


def is_token(node: Any) -> bool:
    return isinstance(node, dict) and ("$value" in node or "$ref" in node)


def children(group: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    return ((name, node) for name, node in group.items() if name == "$root" or not name.startswith("$"))


def extension(node: dict[str, Any], key: str, default: Any = frozendict()) -> Any:
    """One entry of `$extensions`: an object, or with a text as the default a text."""
    extensions = node.get("$extensions")
    found = extensions.get(key) if isinstance(extensions, dict) else None
    return found if isinstance(found, str if isinstance(default, str) else dict) else default


def with_groups_extended(root: dict[str, Any]) -> dict[str, Any]:
    """A `$ref` to a group is the long form of `$extends`, and only its target tells it from an alias."""

    def is_group(node: Any, depth: int = 0) -> bool:
        if not isinstance(node, dict) or "$value" in node or depth > MAX_DEPTH:
            return False
        try:
            path = pointer_path(node["$ref"]) if "$ref" in node else None
            return path is None or ("$value" not in path and is_group(node_at(root, path), depth + 1))
        except TokenError:
            return False

    def rewritten(node: Any) -> Any:
        if not is_group(node):
            return node
        own = {"$extends" if name == "$ref" else name: part for name, part in node.items()}
        return own | {name: rewritten(part) for name, part in children(node)}

    return dict(rewritten(root))


def merged(under: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """Groups merge, while a token replaces the one under it whole."""
    result = under | over
    for name, node in children(over):
        if all(isinstance(one, dict) and not is_token(one) for one in (node, under.get(name))):
            result[name] = merged(under[name], node)
    return result


def pointer_path(pointer: Any) -> Path:
    """The steps of a JSON Pointer into this file (https://www.rfc-editor.org/rfc/rfc6901#section-6)."""
    if not (isinstance(pointer, str) and pointer.startswith("#/")):
        raise TokenError(f"it refers to {str(pointer)[:80]!r}, outside this file: bundle the tokens into one file")
    return tuple(step.replace("~1", "/").replace("~0", "~") for step in unquote(pointer[2:]).split("/"))


def node_at(node: Any, path: Path) -> Any:
    for step in path:
        try:
            node = node[int(step) if isinstance(node, list) and step.isdecimal() else step]
        except LookupError, TypeError, ValueError:
            raise TokenError(f"it refers to {'.'.join(path)[:80]}, which does not exist") from None
    return node


class Document:
    """Raises `InputError` where the groups themselves are unusable. Tokens are resolved only when asked for."""

    def __init__(self, root: dict[str, Any]) -> None:
        self._written = root = with_groups_extended(root)
        self._steps = 0
        self.root = self._extended(root, ((),))
        self.tokens: dict[Path, Token] = dict(self._tokens(self.root, (), None))

    def type_of(self, path: Path) -> Any:
        """The token's own type, or else that of the token it refers to, or else its nearest group's."""
        for _ in range(MAX_DEPTH):
            token = self.tokens[path]
            target = self.target_of(token.value)
            if "$type" in token.node or target is None:
                return token.node.get("$type", token.group_type)
            path = target
        return None

    def target_of(self, value: Any) -> Path | None:
        """The token whose whole value this is a reference to."""
        path = _reference(value) or ()
        path = path[:-1] if path[-1:] == ("$value",) else path
        return path if path in self.tokens else None

    def resolved(self, value: Any, trail: tuple[Path, ...] = ()) -> Any:
        """A value with every reference in it followed. Raises `TokenError`."""
        self._step()
        if (path := _reference(value)) is not None:
            return self._followed(path, trail, whole=isinstance(value, str))
        if isinstance(value, dict):
            return {name: self.resolved(part, trail) for name, part in value.items()}
        if isinstance(value, list):
            parts = [self.resolved(part, trail) for part in value]
            # A reference among the layers of a shadow may itself be to several.
            return [item for part in parts for item in (part if isinstance(part, list) else [part])]
        return value

    def value_of(self, token: Token, trail: tuple[Path, ...] = ()) -> Any:
        return self.resolved(token.value, trail)

    def _followed(self, path: Path, trail: tuple[Path, ...], *, whole: bool) -> Any:
        if path in trail:
            raise TokenError(f"its references go round in a circle: {' -> '.join(map('.'.join, (*trail, path)))}")
        if len(trail) > MAX_DEPTH:
            raise TokenError(f"it is at the end of a chain of more than {MAX_DEPTH} references")
        if path in self.tokens:
            return self.value_of(self.tokens[path], (*trail, path))
        cut = path.index("$value") if "$value" in path else 0
        if path[:cut] in self.tokens:  # Part of a value, which may itself be an alias.
            try:
                return self.resolved(node_at(self.root, path), (*trail, path))
            except TokenError:
                if self.target_of(self.tokens[path[:cut]].value) is None:
                    raise
                return node_at(self._followed(path[:cut], trail, whole=True), path[cut + 1 :])
        node = node_at(self.root, path)
        if whole:
            raise TokenError(f"it refers to {'.'.join(path)}, which is not a token")
        return self.resolved(node, (*trail, path))

    def _extended(self, group: dict[str, Any], trail: tuple[Path, ...]) -> dict[str, Any]:
        """The group with what it and its subgroups inherit. `trail` ends in its own path."""
        if len(trail) > MAX_DEPTH:
            raise InputError(f"its groups are nested more than {MAX_DEPTH} deep")
        own = {name: node for name, node in group.items() if name != "$extends"}
        for name, node in children(group):
            self._step()
            if isinstance(node, dict) and not is_token(node):
                own[name] = self._extended(node, (*trail, (*trail[-1], name)))
        if "$extends" not in group:
            return own
        given, where = group["$extends"], ".".join(trail[-1]) or "the file"
        try:
            path = _reference(given) or pointer_path(given)
            parent = node_at(self._written, path)
        except TokenError as error:
            raise InputError(f"{where} cannot extend another group: {error}") from None
        if path in trail or not isinstance(parent, dict) or is_token(parent):
            cause = "leads back to it" if path in trail else "is not a group"
            raise InputError(f"{where} extends {'.'.join(path)}, which {cause}")
        return merged(self._extended(parent, (*trail, path)), own)

    def _tokens(self, group: dict[str, Any], path: Path, kind: Any) -> Iterator[tuple[Path, Token]]:
        kind = group.get("$type", kind)
        for name, node in children(group):
            if is_token(node):
                yield (*path, name), Token(node, kind)
            elif isinstance(node, dict):
                yield from self._tokens(node, (*path, name), kind)

    def _step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise InputError(f"its references expand to more than {MAX_STEPS:,} values")


def _reference(value: Any) -> Path | None:
    if isinstance(value, str) and (alias := _ALIAS.fullmatch(value)):
        return tuple(alias[1].split("."))
    return pointer_path(value["$ref"]) if isinstance(value, dict) and "$ref" in value else None
