"""Any theme file as a pack. Its format is told by its content, since a pasted theme has no file name."""

import re
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from packs.dtcg.reading import read_tokens
from packs.importing.css import read_stylesheet
from packs.importing.registry import is_registry, read_registry
from packs.label import Source, pack_of
from packs.pack import Pack
from packs.parsing.text import json_of, naming, printable, text_of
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


def read_theme(data: bytes, name: str = "theme") -> Imported:
    """`name` is the file's. A token that is declared but unreadable raises `InputError`: a guess would mislead."""
    with naming(name):
        kind, source = _read(_FENCE.sub("", text_of(data)).replace("\N{NO-BREAK SPACE}", " "))
        pack = pack_of(source, re.sub(r"(\.tokens|\.resolver)?(\.[a-z]+)?$", "", PurePath(name).name, flags=re.I))
    return Imported(pack, kind, tuple(map(printable, (*source.notes, *_notes(source, pack)))))


def _read(text: str) -> tuple[Kind, Source]:
    if not _JSON.match(text):
        return "css", read_stylesheet(text)
    root = json_of(text)
    return ("shadcn", read_registry(root)) if is_registry(root) else ("dtcg", read_tokens(root))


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
