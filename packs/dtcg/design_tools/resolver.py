"""A resolver document's sets and modifiers: https://www.designtokens.org/tr/2025.10/resolver/."""

import posixpath
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any
from urllib.parse import unquote

from core.errors import InputError
from packs.dtcg.design_tools.choices import Choice, Option, Tree
from packs.dtcg.document import MAX_DEPTH, node_at, pointer_path

MAX_SOURCES = 1000  # Real resolvers list a few dozen; sets that include each other twice over would never end.


def is_resolver(root: Any) -> bool:
    return isinstance(root, dict) and isinstance(root.get("resolutionOrder"), list)


def files_named(root: Tree) -> list[str]:
    """The files that a resolver refers to, from its own folder."""
    names: list[str] = []
    level: list[Any] = [root]
    while level:
        references = [node.get("$ref") for node in level if isinstance(node, dict)]
        names += [_file_of(reference) for reference in references if isinstance(reference, str)]
        parts = (part for node in level for part in (node.values() if isinstance(node, dict) else node))
        level = [part for part in parts if isinstance(part, dict | list)]
    return list(filter(None, dict.fromkeys(names)))


def choices_of(root: Tree, load: Callable[[str], Any]) -> list[Choice]:
    """`load` gives the JSON of one of `files_named`."""
    steps = count()

    def followed(item: Tree) -> Tree:
        if next(steps) > MAX_SOURCES:
            raise InputError(f"it has more than {MAX_SOURCES} sources")
        if "$ref" not in item:
            return item
        file, pointer = _file_of(item["$ref"]), item["$ref"].partition("#")[2]
        target: Tree = node_at(load(file) if file else root, pointer_path(f"#{pointer}") if pointer else ())
        return target | {key: item[key] for key in item.keys() - {"$ref"}}

    def sets(items: list[Any], depth: int = 0) -> Iterator[tuple[int, Tree]]:
        if depth > MAX_DEPTH:
            raise InputError("its sets include each other in a circle")
        for item in map(followed, items):
            yield from sets(item["sources"], depth + 1) if isinstance(item.get("sources"), list) else [(0, item)]

    def choice(item: Tree) -> Choice:
        contexts = item.get("contexts", {"": [item]})
        return Choice(tuple(Option(name, tuple(sets(items))) for name, items in contexts.items()), item.get("default"))

    try:
        return [choice(followed(item)) for item in root["resolutionOrder"]]
    except LookupError, TypeError, AttributeError:
        raise InputError("its resolutionOrder must list sets with `sources` and modifiers with `contexts`") from None


def _file_of(reference: str) -> str:
    file = unquote(reference.partition("#")[0])
    return file and posixpath.normpath(file)
