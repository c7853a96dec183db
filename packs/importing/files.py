"""Any theme file as a pack. Its format is told by its content, since a pasted theme has no file name."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from core.errors import InputError
from packs.dtcg.design_tools import resolver
from packs.dtcg.reading import UNGUIDED, Guide, read_tokens
from packs.importing.css import read_stylesheet
from packs.importing.registry import is_registry, read_registry
from packs.label import Source, pack_of
from packs.pack import Pack
from packs.parsing.text import json_of, json_value, naming, printable, text_of
from packs.theme.position import colours_of
from packs.tokens import MODES

Kind = Literal["css", "shadcn", "dtcg"]

# Code fences and no-break spaces come along when a theme is copied out of a chat or a web page.
_FENCE = re.compile(r"^```\w*[ \t\r]*$", re.MULTILINE)
_JSON = re.compile(r"(?:\s|//.*+|/\*(?s:.*?)\*/)*+\{")  # With a comment first it is still JSON, and is refused as that.
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Imported:
    pack: Pack
    """With the tokens that the file declares, which may be few."""
    format: Kind
    notes: tuple[str, ...]
    """What was left out or is missing, in sentences."""


def read_theme(data: bytes | Mapping[str, bytes], name: str = "theme", guide: Guide = UNGUIDED) -> Imported:
    """One file called `name`, or several token files by their paths.

    A token that is declared but unreadable raises `InputError`: a guess would mislead.
    """
    with naming(name):
        kind, source = _read(data, guide) if isinstance(data, bytes) else ("dtcg", _read_several(data, guide))
        if kind != "dtcg" and guide != UNGUIDED:
            raise InputError("it names its roles itself, and only design token files take a mapping or a selection")
        pack = pack_of(source, re.sub(r"(\.tokens|\.resolver)?(\.[a-z]+)?$", "", PurePath(name).name, flags=re.I))
    return Imported(pack, kind, tuple(map(printable, (*source.notes, *_notes(source, pack)))))


def files_named(data: bytes) -> list[str]:
    """The other files that this one needs, from its own folder. A resolver has some."""
    with suppress(InputError):
        if b"resolutionOrder" in data and resolver.is_resolver(root := json_of(data)):
            return resolver.files_named(root)
    return []


def _read(data: bytes, guide: Guide) -> tuple[Kind, Source]:
    text = _FENCE.sub("", text_of(data)).replace("\N{NO-BREAK SPACE}", " ")
    if not _JSON.match(text):
        return "css", read_stylesheet(text)
    root = json_of(text)
    return ("shadcn", read_registry(root)) if is_registry(root) else ("dtcg", read_tokens({"": root}, guide))


def _read_several(files: Mapping[str, bytes], guide: Guide) -> Source:
    roots = {}
    for name, data in files.items():
        try:
            roots[name] = json_value(data)
        except InputError as error:
            raise InputError(f"in {name}, {error}") from None
    if not roots:
        raise InputError("it holds no .json file")
    return read_tokens(roots, guide)


def _notes(source: Source, pack: Pack) -> list[str]:
    notes = [
        f"It has no colours for {mode} mode, so those are designed from its position and brand."
        for mode in MODES
        if not colours_of(pack.base, mode)
    ]
    if ignored := [f"--{name[:40]}" for name in source.reading.ignored]:
        more = f" and {len(ignored) - _NAMES_SHOWN} more" if len(ignored) > _NAMES_SHOWN else ""
        notes.append(f"These are not shadcn tokens, and are left out: {', '.join(ignored[:_NAMES_SHOWN])}{more}.")
    return notes
