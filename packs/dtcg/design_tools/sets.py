"""How design tools spread their tokens: a resolver, Tokens Studio's `$themes`, or a file for each mode."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from core.errors import InputError
from packs.dtcg.design_tools import resolver
from packs.dtcg.design_tools.choices import Choice, Option, Tree
from packs.dtcg.document import Path, children, extension, is_token

MAX_SETS = 500  # The largest real projects have about 150. Each is compared with every other.

_OF_STUDIO = ("$themes", "$metadata")
_SUFFIX = re.compile(r"(\.tokens)?\.json$", re.IGNORECASE)
_FIRST_STEP = re.compile(r"\{([^{}.]+)[^{}]*\}")


def choices_in(files: Mapping[str, Any]) -> tuple[Tree, list[Choice]]:
    """From the JSON of each file by its path: the root that speaks for them all, and their tokens."""
    leading = [name for name, root in files.items() if resolver.is_resolver(root) or _is_studio(root)]
    if len(leading) > 1:
        raise InputError(f"it holds several projects ({', '.join(leading[:8])}): give one")
    if not leading and len(files) > 1:
        return {}, _of_folder(files)
    name = leading[0] if leading else next(iter(files))
    if not isinstance(root := files[name], dict):
        raise InputError("its JSON is not an object")
    if resolver.is_resolver(root):
        return root, resolver.choices_of(root, lambda file: _beside(files, name, file))
    root = _current(root)
    if _is_studio(root) or _refers_within_sets(root):
        sets = {name: tree for name, tree in children(root) if isinstance(tree, dict)}
        return root, _of_sets(sets, root.get("$themes"), root.get("$metadata"))
    return root, [Choice((Option("", ((0, root),)),))]


def _is_studio(root: Any) -> bool:
    return isinstance(root, dict) and any(key in root for key in _OF_STUDIO)


def _beside(files: Mapping[str, Any], name: str, file: str) -> Any:
    if (path := posixpath.normpath(posixpath.join(posixpath.dirname(name), file))) not in files:
        raise InputError(f"it refers to {file[:80]!r}, outside this file: give a folder or a ZIP that holds both")
    return _current(files[path])


def _of_folder(files: Mapping[str, Any]) -> list[Choice]:
    top = posixpath.commonpath([posixpath.dirname(name) for name in files])
    roots = {_SUFFIX.sub("", name.removeprefix(top).lstrip("/")): root for name, root in files.items()}
    sets = {name: _current(root) for name, root in roots.items() if isinstance(root, dict) and name not in _OF_STUDIO}
    return _of_sets(sets, roots.get("$themes"), roots.get("$metadata"))


def _of_sets(sets: Mapping[str, Tree], themes: Any, metadata: Any) -> list[Choice]:
    if len(sets) > MAX_SETS:
        raise InputError(f"it has more than {MAX_SETS} sets")
    try:
        order = [name for name in (metadata or {}).get("tokenSetOrder", ()) if name in sets]
        sets = {name: sets[name] for name in (*order, *sets)}
        chosen = _of_themes(sets, themes or [])
        if not chosen:
            return _by_overlap(sets)
        # Themes that know no mode leave it to the sets that are named for one. Other sets that none uses are drafts.
        knows_modes = any(option.mode for choice in chosen for option in choice.options)
        used = {id(tree) for choice in chosen for option in choice.options for _, tree in option.sets}
        modes = {name: tree for name, tree in sets.items() if Option(name, ()).mode and id(tree) not in used}
        return chosen if knows_modes else chosen + _by_overlap(modes)
    except LookupError, TypeError, AttributeError:
        raise InputError("its $themes and $metadata are not as Tokens Studio writes them") from None


def _of_themes(sets: Mapping[str, Tree], themes: list[Tree]) -> list[Choice]:
    """One theme of each group holds at a time. A `source` set only serves references, so it ranks lowest."""
    groups: dict[str, list[Option]] = defaultdict(list)
    for theme in themes:
        states = theme["selectedTokenSets"]
        ranked = tuple(
            (rank - len(sets) * (states[name] == "source"), tree)
            for rank, (name, tree) in enumerate(sets.items())
            if states.get(name) in ("enabled", "source")
        )
        if ranked:
            groups[theme.get("group") or ""].append(Option(str(theme["name"]), ranked))
    return [Choice(tuple(options)) for options in groups.values()]


def _by_overlap(sets: Mapping[str, Tree]) -> list[Choice]:
    """Where nothing says which sets go together, those that mostly name the same tokens are alternatives."""
    groups: list[tuple[set[Path], list[Option]]] = []
    for rank, (name, tree) in enumerate(sets.items()):
        option = Option(str(extension(tree, "com.figma.modeName", name)), ((rank, tree),))
        paths = {path for path, _ in _tokens(tree)}
        alike = [each for known, each in groups if 2 * len(known & paths) > min(len(known), len(paths))]
        if alike:
            alike[0].append(option if option.name not in [one.name for one in alike[0]] else replace(option, name=name))
        elif paths:
            groups.append((paths, [option]))
    # A dark set overrides the others, wherever it stands among them.
    return [
        Choice(tuple(_raised(one, len(sets)) if one.mode == "dark" else one for one in options), dark_amends=True)
        for _, options in groups
    ]


def _raised(option: Option, ranks: int) -> Option:
    return replace(option, sets=tuple((rank + ranks, tree) for rank, tree in option.sets))


def _refers_within_sets(root: Tree) -> bool:
    """Tokens Studio and several Figma plugins leave the set's or the collection's name out of a reference."""
    firsts = {step for _, node in _tokens(root) for step in _FIRST_STEP.findall(str(node.get("$value")))}
    groups = [group for _, group in children(root) if isinstance(group, dict) and not is_token(group)]
    inner = {name for group in groups for name in group}
    return len(groups) == len(list(children(root))) and bool((firsts - root.keys()) & inner)


def _tokens(group: Tree, path: Path = ()) -> Iterator[tuple[Path, Tree]]:
    for name, node in children(group):
        if is_token(node):
            yield (*path, name), node
        elif isinstance(node, dict):
            yield from _tokens(node, (*path, name))


def _current(node: Any) -> Any:
    """Tokens Studio's own format, and Style Dictionary's, have `value` and `type` without the dollar."""
    if not isinstance(node, dict) or "$value" in node:
        return node
    if "value" in node and (isinstance(node.get("type"), str) or not isinstance(node["value"], dict)):
        return {f"${key}" if key in ("value", "type") else key: part for key, part in node.items()}
    return node | {name: _current(part) for name, part in children(node)}
