"""The designer's own font files, and which fonts a theme is drawn with."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from core.database.access import Database
from core.errors import InputError
from core.settings import Settings
from corpus.storage.blobs import Blobs
from packs.fonts import Face, face_of
from packs.fonts.choice import choose
from packs.fonts.faces import renamed
from packs.tokens import Base
from service.files import read_limited, within_limit
from service.stimuli.pins import PINS
lazy from core.database import engines, schema

_LIMIT = "FOURUP_MAX_FONT_BYTES"
_SUFFIX = re.compile(r"\.([ot]tf|woff2?)", re.IGNORECASE)


@dataclass(frozen=True)
class Added:
    face: Face
    digest: str


@dataclass(frozen=True)
class Fonts:
    base: Base
    """With each stack starting at the family that draws it."""
    digests: tuple[str, ...]
    notes: tuple[str, ...]
    missing: tuple[str, ...]
    """The families that have a stand-in."""


def add_fonts(settings: Settings, paths: Sequence[Path], family: str | None = None) -> list[Added]:
    """Store font files, and those in folders."""
    files = [file for given in paths for file in _files(given)]
    return store_fonts(settings, ((str(it), read_limited(it, settings.max_font_bytes, _LIMIT)) for it in files), family)


def store_fonts(settings: Settings, files: Iterable[tuple[str, bytes]], family: str | None = None) -> list[Added]:
    """Each file comes with its name. One bad file adds none. A file replaces an earlier one of its face."""
    database = Database.of(settings)
    blobs, added = Blobs(database), []
    for name, data in files:
        within_limit(data, name, settings.max_font_bytes, _LIMIT)
        try:
            data = renamed(data, family) if family else data
            added.append(Added(face_of(data), blobs.put(data)))
        except InputError as error:
            raise InputError(f"{name}: {error}", field="font") from None
    # Web fonts come cut up by script. The parts without Latin letters stand beside the one that has them.
    with database.transaction() as connection:
        for one in added:
            face = one.face
            row = (
                face.family.lower(),
                *face.weights,
                face.italic,
                "" if face.latin else one.digest,
                face.family,
                one.digest,
            )
            connection.execute(engines.upsert(connection, schema.faces).values(row))
        database.changed()
    return added


def added_fonts(settings: Settings) -> tuple[Added, ...]:
    if pins := PINS.get():
        return tuple(Added(Face(it.family, it.weights, it.italic, latin=it.latin), it.digest) for it in pins.faces)
    database = Database.of(settings)
    return () if database.is_unmade else database.remembered("fonts", lambda: _stored(database))


def added_faces(settings: Settings) -> tuple[Face, ...]:
    return tuple(added.face for added in added_fonts(settings))


def fonts_for(settings: Settings, base: Base, stand_in: bool = False) -> Fonts:
    """Raises `MissingFontError` where a stack names no family that is here, unless `stand_in` is set."""
    added = added_fonts(settings)
    choice = choose(base, {one.face.family for one in added}, stand_in)
    digests = tuple(one.digest for one in added if one.face.family in choice.families)
    return Fonts(choice.base, digests, choice.notes, choice.missing)


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.rglob("[!.]*") if _SUFFIX.fullmatch(file.suffix))
    if not files:
        raise InputError(f"{path} holds no TTF, OTF, WOFF or WOFF2 file.", field="font")
    return files


def _stored(database: Database) -> tuple[Added, ...]:
    order = (*schema.faces.c["key", "italic", "lightest", "boldest"], schema.faces.c.part.desc())
    with database.transaction() as connection:
        rows = connection.execute(schema.faces.select().order_by(*order)).all()
    return tuple(
        Added(Face(it.family, (it.lightest, it.boldest), it.italic, latin=not it.part), it.digest) for it in rows
    )
