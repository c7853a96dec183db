"""Moves into the database what a home of format 1 kept beside it.

One transaction copies, and the originals are deleted only after it. Copying twice does no harm, so a run that is
killed at any point is finished by the next.
"""

import hashlib
import logging
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from itertools import batched
from pathlib import Path
from secrets import token_hex
from typing import Any

import sqlalchemy as sql

from core.database import schema
from core.database.engines import MIGRATION, take_lock, upsert
from core.database.files import OTHER_SECRETS, SECRET, SHORTEST_SECRET
from core.errors import StoreError

log = logging.getLogger(__name__)

_OFFERS = frozendict({"packs/offers": "*.tokens.json"})
_FILES = _OFFERS | {
    "packs": "*.tokens.json",
    "packs/drafts": "*.tokens.json",
    "blobs": "??/*",
    "audits": "*.webp",
    "remote": "*",
    ".": SECRET,
}

type _Row = dict[str, Any]
type _Query = Callable[[str], Iterator[_Row]]


def rename_format_1(home: Path, new: Path) -> None:
    if (old := home / "elicitations.sqlite").exists() and not new.exists():
        try:
            # A journal is found by its database's name, so one that a crash left is played back first.
            with closing(_opened(old)) as connection:
                connection.execute("PRAGMA schema_version")
            old.rename(new)
        except sqlite3.Error, OSError:
            if old.exists():  # Otherwise another process has renamed it.
                raise
        Path(f"{old}-journal").unlink(missing_ok=True)


def move_in(engine: sql.Engine, home: Path) -> None:
    folders = _OFFERS if engine.dialect.name == "sqlite" else _FILES
    indexes = {home / "corpus.sqlite": _corpus, home / "fonts.sqlite": _fonts, home / "batches.sqlite": _batches}
    if not (any(map(Path.exists, indexes)) or any(_files(home, folders))):
        return
    with engine.begin() as connection:
        take_lock(connection, MIGRATION)
        moved = [path for path, copy in indexes.items() if path.exists() and _copy_index(connection, path, copy)]
        copied = copy_files(connection, home, folders)
        connection.execute(upsert(connection, schema.markers), {"name": schema.GENERATION, "value": token_hex(8)})
    with engine.begin() as connection:
        take_lock(connection, MIGRATION)  # Another process may be reading them by now.
        if moved:
            # Nothing can name these pictures any more, and so erasure could not find them.
            shutil.rmtree(home / "cache", ignore_errors=True)
        for path in (*copied, *moved, *(Path(f"{path}-journal") for path in moved)):
            path.unlink(missing_ok=True)
        for folder in sorted({path.parent for path in copied} - {home}, reverse=True):
            with suppress(OSError):
                folder.rmdir()


def copy_files(connection: sql.Connection, home: Path, folders: frozendict[str, str] = _FILES) -> list[Path]:
    """Gives those that the database now has."""
    return [path for folder, path in _files(home, folders) if _copy_file(connection, home, folder, path)]


def _files(home: Path, folders: frozendict[str, str]) -> Iterator[tuple[str, Path]]:
    for folder, pattern in folders.items():
        found = (home / folder).glob(pattern)
        yield from ((folder, path) for path in found if path.is_file() and not path.name.startswith("."))


def _copy_file(connection: sql.Connection, home: Path, folder: str, path: Path) -> bool:
    """Gives whether the database now has this very content."""
    name, content, files = path.relative_to(home / folder).as_posix(), path.read_bytes(), schema.files
    stored = connection.scalar(sql.select(files.c.content).filter_by(folder=folder, name=name))
    if (folder, name) == (".", SECRET):
        if len(content.strip(b"\0")) < SHORTEST_SECRET:
            return False
        if stored not in (None, content):
            folder, name, stored = OTHER_SECRETS, hashlib.sha256(content).hexdigest(), None
    if stored is None:
        _insert(connection, files, [{"folder": folder, "name": name, "content": content}])
    elif stored != content:
        log.warning("%s is not used: the database has another file of that name.", path)
    return stored in (None, content)


def _copy_index(connection: sql.Connection, path: Path, copy: Callable[[sql.Connection, _Query], None]) -> bool:
    try:
        with closing(_opened(path)) as old:
            old.row_factory = sqlite3.Row
            (format,) = old.execute("PRAGMA user_version").fetchone()
            if format > 1:
                raise StoreError(f"{path.name} in FOURUP_HOME has format {format}, newer than 1: upgrade fourup.")
            if format:
                copy(connection, lambda query: map(_storable, old.execute(query)))
    except sqlite3.Error as error:
        raise StoreError(
            f"{path.name} in FOURUP_HOME cannot be read ({error}): restore it, or move it away to go on without it."
        ) from error
    return True


def _corpus(connection: sql.Connection, old: _Query) -> None:
    taken = {it.id: it.digest for it in connection.execute(sql.select(*schema.bundles.c["id", "digest"]))}
    rows = list(old("SELECT * FROM bundles WHERE NOT builtin"))
    for row in rows:
        if taken.get(row["id"], row["digest"]) != row["digest"]:
            row["id"] += f"-{row['digest'][:8]}"
            log.warning("The database has another bundle of that id, so this home's is now %s.", row["id"])
    _insert(connection, schema.bundles, rows)
    _insert(connection, schema.bundle_versions, ({"bundle": row["id"], "digest": row["digest"]} for row in rows))
    _insert(connection, schema.audits, old("SELECT * FROM verdicts JOIN reports USING (digest)"))


def _fonts(connection: sql.Connection, old: _Query) -> None:
    _insert(connection, schema.faces, (row | {"key": row["family"].lower()} for row in old("SELECT * FROM faces")))


def _batches(connection: sql.Connection, old: _Query) -> None:
    _insert(connection, schema.batches, old("SELECT *, rowid AS accepted FROM batches"))
    _insert(connection, schema.batch_items, old("SELECT * FROM items"))


def _insert(connection: sql.Connection, table: sql.Table, rows: Iterable[_Row]) -> None:
    for some in batched(rows, 1000, strict=False):
        connection.execute(upsert(connection, table, replace=False), some)


def _storable(row: sqlite3.Row) -> _Row:
    """PostgreSQL's text cannot hold a NUL."""
    return {name: it.replace("\0", "?") if isinstance(it, str) else it for name, it in dict(row).items()}


def _opened(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=30)
