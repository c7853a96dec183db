"""The fonts that a pack needs in an app, and the ways to load them. None links to a font service."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

lazy from fontTools.ttLib import TTFont

from packs.exporting.sheet import Rules, comment
from packs.fonts import GENERICS, TYPE_SYSTEMS, Face, shipped_faces
from packs.fonts.stacks import KEYWORDS, families_of, stack_of
from packs.pack import Pack, slug_of

LICENCE = "LICENSE.txt"

_STACKS = ("font-sans", "font-heading", "font-mono")
_OF_TEXT = frozenset(family for system in TYPE_SYSTEMS for family in (system.heading, system.body))
_NOTICES = (0, 13, 14)  # Copyright, licence and its address: https://learn.microsoft.com/typography/opentype/spec/name


@dataclass(frozen=True)
class FontFile:
    face: Face
    data: bytes | None = None
    """Set for a face that the user added. A shipped one has a path, and a Fontsource package."""

    @property
    def folder(self) -> str:
        return slug_of(self.face.family) or "font"


def families_for(pack: Pack, added: Iterable[str]) -> tuple[list[str], list[str]]:
    """The first family of each stack that has files here, and those named before it, which the app has to bring."""
    here = {family.casefold(): family for family in (*_OF_TEXT, *added)}
    found: dict[str, None] = {}
    lacking: dict[str, None] = {}
    for stack in (block[name] for block in (pack.base.light, pack.base.dark) for name in _STACKS if name in block):
        for family in families_of(stack):
            if family.casefold() in here:
                found[here[family.casefold()]] = None
            elif family not in KEYWORDS:
                lacking |= {} if family in GENERICS else {family: None}
                continue
            break
    return list(found), list(lacking)


def shipped_files(families: Sequence[str]) -> list[FontFile]:
    return [FontFile(face) for family in families for face in shipped_faces() if face.family == family]


def packages(files: Sequence[FontFile]) -> list[str]:
    return list(dict.fromkeys(f"@fontsource/{file.folder}" for file in files if file.data is None))


def imports(files: Sequence[FontFile]) -> Rules:
    """The faces that the stimulus had, from their packages."""
    faces = sorted((file.folder, file.face.italic, file.face.weights[0]) for file in files if file.data is None)
    return {f'@import "@fontsource/{name}/{weight}{"-italic" * italic}.css"': {} for name, italic, weight in faces}


def inline_faces(files: Sequence[FontFile]) -> Rules:
    """An added font has no package, so a stylesheet that stands alone holds it."""
    rules: Rules = {}
    for name, file in _named([file for file in files if file.data is not None]).items():
        data, notice = _web_font(file)
        rules |= _face(file, f"{name}. {notice}", f"data:font/woff;base64,{b64encode(data).decode()}")
    return rules


def beside(files: Sequence[FontFile], folder: str) -> tuple[Rules, dict[str, bytes]]:
    """Rules that load the fonts from a folder beside the stylesheet, and that folder's files with their licences."""
    rules: Rules = {}
    contents: dict[str, bytes] = {}
    for name, file in _named(files).items():
        data, notice = _web_font(file)
        contents |= {f"{folder}/{name}": data, f"{folder}/{file.folder}/{LICENCE}": notice.encode()}
        rules |= _face(file, name, quote(f"./{folder}/{name}"))
    return rules, contents


def _named(files: Sequence[FontFile]) -> dict[str, FontFile]:
    named: dict[str, FontFile] = {}
    for file in files:
        weights = "-".join(map(str, dict.fromkeys(file.face.weights)))
        part = "" if file.face.latin else f"-part{len(named)}"
        named[f"{file.folder}/{weights}{'-italic' * file.face.italic}{part}.woff"] = file
    return named


def _face(file: FontFile, title: str, url: str) -> Rules:
    """The comment keeps the keys apart, and gets the rule past the shadcn command, which cannot write `@font-face`."""
    face = file.face
    return {
        f"{comment(title)} @font-face": {
            "font-family": stack_of([face.family]),
            "font-style": "italic" if face.italic else "normal",
            "font-weight": " ".join(map(str, dict.fromkeys(face.weights))),
            "font-display": "swap",
            "src": f'url("{url}")',
        }
    }


def _web_font(file: FontFile) -> tuple[bytes, str]:
    return _shipped(file.face.path) if file.data is None else _as_woff(file.data)


@cache
def _shipped(path: Path) -> tuple[bytes, str]:
    return _as_woff(path.read_bytes())[0], (path.parent / "OFL.txt").read_text(encoding="utf-8")


def _as_woff(data: bytes) -> tuple[bytes, str]:
    """The font unchanged but compressed, and what it says of its licence. WOFF2 would take twenty times as long."""
    with TTFont(BytesIO(data), recalcTimestamp=False, recalcBBoxes=False) as font:
        notice = "\n\n".join(filter(None, map(font["name"].getDebugName, _NOTICES)))
        if not font.flavor:
            font.flavor = "woff"
            font.save(saved := BytesIO())
            data = saved.getvalue()
    return data, notice or "This font's files name no licence. Ask whoever supplied them."
