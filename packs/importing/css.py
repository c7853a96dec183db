"""The theme in a stylesheet: a `globals.css` for Tailwind v3 or v4, a tweakcn export, or a compiled build."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import tinycss2

from core.errors import InputError
from packs.importing.build_variables import outside_value
from packs.label import KEY, Source
from packs.parsing.lengths import split
from packs.parsing.text import json_of
from packs.parsing.variables import declares_colours, reading_of
from packs.tokens import SHADES, Mode

MAX_DEPTH = 16  # Real stylesheets nest four deep.
MAX_PLACES = 6  # Of one rule, the root's first. Nested selector lists multiply them.

_MODE = r"""(?:\.(?:theme-{1,2})?(light|dark)(?:-mode|-theme)?(?![\w\\:-])|\[[\w-]+[~*]?=["']?(light|dark)["']?\])"""
_NOT_MODE = re.compile(rf":not\({_MODE}\)")
_IS_MODE = re.compile(_MODE)
_ROOT = re.compile(r":root|:host|:not\(\[[\w-]+\]\)|(?<![\w.#-])(?:html|body)(?![\w-])|:is|:where|:has|[&(),> ]")
_SCHEME = re.compile(r"prefers-color-scheme\s*:\s*(light|dark)")
_LABEL = re.compile(rf"/\* {KEY} (\{{[^*]*\}})\s*\*/")
# Sass comments and the tags of a Vue or Svelte file. The group is what may hold their look-alikes.
_NOT_CSS = re.compile(
    r"""(/\*.*?(?:\*/|\Z)|"[^"\n]*"?|'[^'\n]*'?|url\([^)]*\)?)|//[^\n]*|</?style[^<>]*>""", re.DOTALL | re.IGNORECASE
)
_MODES: frozendict[str, Mode] = frozendict(light="light", dark="dark")
_OPPOSITE: frozendict[str, Mode] = frozendict(light="dark", dark="light")
_IN_THEME, _IN_LAYER, _UNLAYERED = range(3)


@dataclass(frozen=True)
class _Place:
    """Where in a stylesheet a declaration stands."""

    mode: Mode | None = None
    layer: int = _UNLAYERED
    selector: str = ""
    """What the selector asks for beyond the root and the mode, such as `.theme-ocean`."""
    within: tuple[str, ...] = field(default=(), compare=False)
    """The selectors and conditions round it, as written."""


@dataclass(frozen=True)
class Declared:
    """A custom property on the root, and where it stands in the text."""

    name: str
    mode: Mode | None
    in_theme: bool
    within: tuple[str, ...]
    line: int
    column: int


type _Sheet = dict[str, dict[Mode | None, dict[str, str]]]
"""Variables by selector, then by mode."""


def root_variables(text: str, mode: Mode) -> dict[str, str]:
    """Every custom property that a stylesheet sets on the root in one mode, as written, without its dashes."""
    sheet = _sheet(tinycss2.parse_stylesheet(text, skip_comments=True, skip_whitespace=True))[""]
    return sheet[None] | sheet[mode]


def root_declarations(rules: Iterable[Any]) -> list[Declared]:
    """One that holds under several selectors is listed for each."""
    return [
        Declared(found.name[2:], at.mode, at.layer == _IN_THEME, at.within, found.source_line, found.source_column)
        for at, found in _declarations(rules, [_Place()], 0)
        if not at.selector
    ]


def read_stylesheet(text: str) -> Source:
    """A theme file, which may be bare declarations, or keep its one theme under a class of its own."""
    css = _NOT_CSS.sub(lambda found: found[1] or "", text)
    sheet = _sheet(tinycss2.parse_blocks_contents(css, skip_comments=True, skip_whitespace=True))
    named = [selector for selector, modes in sheet.items() if selector and any(map(declares_colours, modes.values()))]
    listed = ", ".join(selector[:40] for selector in named[:8])
    reading = reading_of(*_modes(sheet, ""), outside_value)
    notes = [f"Only the theme on the root is read, not those under {listed}."] if named else []
    if named and not declares_colours(reading.base.light):
        if len(named) > 1:
            raise InputError(f"it holds several themes ({listed}): keep one, or move one to :root")
        reading, notes = reading_of(*_modes(sheet, named[0]), outside_value), []
    return Source(reading, _label(text), notes=tuple(notes))


def _label(text: str) -> dict[str, Any] | None:
    with suppress(InputError):  # A comment that someone has broken is only a comment.
        return json_of(found[1]) if (found := _LABEL.search(text)) else None
    return None


def _modes(sheet: _Sheet, selector: str) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    shared, light, dark = (sheet[""][mode] | sheet[selector][mode] for mode in (None, *_MODES.values()))
    return shared, light, dark


def _sheet(rules: Iterable[Any]) -> _Sheet:
    sheet: _Sheet = defaultdict(lambda: defaultdict(dict))
    for place, found in sorted(_declarations(rules, [_Place()], 0), key=lambda it: (it[1].important, it[0].layer)):
        name = found.lower_name[2:]
        try:
            value = tinycss2.serialize(found.value).strip()
        except RecursionError:
            continue
        # `@theme inline` hands a variable of :root to Tailwind by setting it to itself.
        # A mend hands one part of the page a shade in place of a token, which makes no theme of that part.
        if value.lower() != f"var(--{name})" and not (place.selector and value.removesuffix(")").endswith(SHADES)):
            sheet[place.selector][place.mode][name] = value
    return sheet


def _declarations(nodes: Iterable[Any], places: list[_Place], depth: int) -> Iterator[tuple[_Place, Any]]:
    for node in nodes:
        if node.type == "declaration" and node.name.startswith("--"):
            yield from ((place, node) for place in places)
        elif node.type in ("at-rule", "qualified-rule") and depth < MAX_DEPTH and _may_declare(node.content or ()):
            under = _under_at_rule if node.type == "at-rule" else _under_selectors
            try:
                # With `:root, .light` the values are the light mode's, and the defaults of the dark one too.
                inner = dict.fromkeys(found for place in places for found in under(node, place))
            except RecursionError:
                continue
            if nearest := sorted(inner, key=lambda place: len(place.selector))[:MAX_PLACES]:
                contents = tinycss2.parse_blocks_contents(node.content, skip_comments=True)
                yield from _declarations(contents, nearest, depth + 1)


def _may_declare(content: Iterable[Any]) -> bool:
    """Spares parsing the thousands of utility rules of a build."""
    return any(
        node.type == "{} block" or (node.type == "ident" and node.value[:2] == "--" and node.value[:5] != "--tw-")
        for node in content
    )


def _under_at_rule(rule: Any, place: _Place) -> list[_Place]:
    prelude = tinycss2.serialize(rule.prelude).strip().lower()
    match rule.lower_at_keyword:
        case "theme":
            return [replace(place, layer=_IN_THEME)]
        case "layer":
            return [replace(place, layer=_IN_THEME if prelude == "theme" else _IN_LAYER)]
        case "supports" if not prelude.startswith("not"):
            return [place]
        case "variant" if prelude in _MODES:
            return [replace(place, mode=_MODES[prelude], within=(*place.within, f"@variant {prelude}"))]
        case "media" if set(re.findall(r"[\w-]+", _SCHEME.sub("", prelude))) <= {"only", "screen", "all", "and"}:
            scheme = _SCHEME.search(prelude)
            within = (*place.within, f"@media {prelude}")
            return [replace(place, mode=_MODES[scheme[1]], within=within) if scheme else place]
    return []


def _under_selectors(rule: Any, place: _Place) -> list[_Place]:
    places = []
    for nodes, written in zip(split(rule.prelude), _selectors(rule.prelude), strict=True):
        text = "".join(node.serialize() for node in nodes).lower()
        modes = {_OPPOSITE[a or b] for a, b in _NOT_MODE.findall(text)}
        text = _NOT_MODE.sub("", text)
        modes |= {_MODES[a or b] for a, b in _IS_MODE.findall(text)}
        rest = _ROOT.sub("", _IS_MODE.sub("", text))
        rest = rest.replace("*", "") if modes else rest  # As in `:where(.dark, .dark *)`.
        modes |= {place.mode} if place.mode else set()
        if len(modes) < 2:
            within = (*place.within, written)
            places.append(_Place(next(iter(modes), None), place.layer, place.selector + rest, within))
    return places


def _selectors(prelude: list[Any]) -> list[str]:
    selectors = [""]
    for node in prelude:
        if node == ",":
            selectors.append("")
        else:
            selectors[-1] += node.serialize()
    return [selector.strip() for selector in selectors]
