"""A shadcn registry item (https://ui.shadcn.com/docs/registry/registry-item-json), or tweakcn's JSON of a theme."""

from dataclasses import replace
from typing import Any

from core.errors import InputError
from packs.importing.build_variables import outside_value
from packs.importing.css import read_stylesheet
from packs.label import KEY, Source
from packs.parsing.variables import reading_of, variable_name

_HOLDERS = ("cssVarsV4", "cssVars", "styles")
_BLOCKS = ("theme", "light", "dark")


def is_registry(root: dict[str, Any]) -> bool:
    return bool(_blocks(root)) or str(root.get("type")).startswith("registry:") or isinstance(root.get("items"), list)


def read_registry(root: dict[str, Any]) -> Source:
    item = _only_theme(root["items"]) if isinstance(root.get("items"), list) else root
    if blocks := _blocks(item):
        theme, light, dark = (_variables(blocks.get(name) or {}) for name in _BLOCKS)
        # The shadcn command writes `light` to :root, where it also holds for what `dark` leaves out.
        source = Source(reading_of(theme | light, {}, dark, outside_value))
    else:
        source = read_stylesheet("\n".join(_stylesheets(item)))
    label = meta.get(KEY) if isinstance(meta := item.get("meta"), dict) else None
    return replace(
        source,
        label=label if isinstance(label, dict) else None,
        name=item.get("title") or item.get("label") or item.get("name"),
        description=item.get("description"),
    )


def _only_theme(items: list[Any]) -> dict[str, Any]:
    themes = [item for item in items if isinstance(item, dict) and _blocks(item)]
    if len(themes) > 1:
        names = ", ".join(str(item.get("name"))[:40] for item in themes[:8])
        raise InputError(f"it holds several themes ({names}): keep one item")
    return themes[0] if themes else {}


def _blocks(item: dict[str, Any]) -> dict[str, Any]:
    for holder in (*(item.get(name) for name in _HOLDERS), item):
        blocks = {name: holder[name] for name in _BLOCKS if holder.get(name)} if isinstance(holder, dict) else {}
        # A token file may have groups called light and dark too, but they hold objects.
        if blocks and (holder is not item or all(map(_is_flat, blocks.values()))):
            return blocks
    return {}


def _is_flat(block: Any) -> bool:
    return isinstance(block, dict) and not any(isinstance(value, dict) for value in block.values())


def _variables(block: Any) -> dict[str, str]:
    if not isinstance(block, dict):
        raise InputError("the theme, light and dark of its cssVars must be objects of names and values")
    named = {variable_name(name): str(value).strip().rstrip(";") for name, value in block.items() if value is not None}
    return {name: value for name, value in named.items() if value != f"var(--{name})"}


def _stylesheets(item: dict[str, Any]) -> list[str]:
    files = [file for file in item["files"] if isinstance(file, dict)] if isinstance(item.get("files"), list) else []
    return [str(file.get("content", "")) for file in files if str(file.get("path")).endswith(".css")]
