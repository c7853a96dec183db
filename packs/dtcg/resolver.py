"""A resolver document's tokens in one mode: https://www.designtokens.org/tr/2025.10/resolver/."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice
from typing import Any

from core.errors import InputError
from packs.dtcg.document import MAX_DEPTH, merged, node_at, pointer_path
from packs.tokens import Mode

MAX_SOURCES = 1000  # Real resolvers list a few dozen; sets that include each other twice over would never end.


def is_resolver(root: dict[str, Any]) -> bool:
    return isinstance(root.get("resolutionOrder"), list)


def tokens_in(root: dict[str, Any], mode: Mode) -> dict[str, Any]:
    """A modifier takes its context for this mode if it has one, and otherwise its default."""
    try:
        sources = list(islice(_sources(root, root["resolutionOrder"], mode, 0), MAX_SOURCES + 1))
    except LookupError, TypeError, AttributeError:
        raise InputError("its resolutionOrder must list sets with `sources` and modifiers with `contexts`") from None
    if len(sources) > MAX_SOURCES:
        raise InputError(f"it has more than {MAX_SOURCES} sources")
    return reduce(merged, filter(None, sources), {})


def _sources(root: dict[str, Any], items: list[Any], mode: Mode, depth: int) -> Iterator[dict[str, Any]]:
    if depth > MAX_DEPTH:
        raise InputError("its sets include each other in a circle")
    for item in items:
        if "$ref" in item:
            item = node_at(root, pointer_path(item["$ref"])) | {key: item[key] for key in item.keys() - {"$ref"}}
        inner = item.get("sources")
        if isinstance(contexts := item.get("contexts"), dict):
            named = [name for name in contexts if re.fullmatch(f"{mode}(.?(mode|theme))?", name.lower())]
            inner = contexts[[*named, item.get("default") or next(iter(contexts), "")][0]]
        yield {} if isinstance(inner, list) else item  # An empty one, so that each step counts towards the limit.
        if isinstance(inner, list):
            yield from _sources(root, inner, mode, depth + 1)
