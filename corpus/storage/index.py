"""The SQLite index of the corpus: which id has which content, how it is described, and what its audit found."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from core.errors import CorpusError
from corpus.bundle import MAX_ID
from corpus.entry import Change, Entry, Page
from corpus.meta import Meta, label
from corpus.storage.database import Database

FORMAT = 2
UNAUDITED = "unaudited"
_SETTLED_SECONDS = 2  # The coarsest clock of a file system: a younger file can change again and keep its time.
_REMEMBERED = 4096
_SUFFIX = 6  # Hex digits of a digest.

_SCHEMA = """
CREATE TABLE IF NOT EXISTS bundles (
    id TEXT PRIMARY KEY, digest TEXT NOT NULL, name TEXT NOT NULL, description TEXT NOT NULL, author TEXT NOT NULL,
    tags TEXT NOT NULL, archetype TEXT, kind TEXT NOT NULL, isolates TEXT, builtin INTEGER NOT NULL, words TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS listing ON bundles (builtin DESC, kind = 'fragment', id);
CREATE TABLE IF NOT EXISTS verdicts (digest TEXT PRIMARY KEY, verdict TEXT NOT NULL, knobs TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS reports (digest TEXT PRIMARY KEY, report TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS builtins (edition TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS origins (id TEXT PRIMARY KEY, wanted TEXT NOT NULL, path TEXT, keywords TEXT NOT NULL);
CREATE INDEX IF NOT EXISTS origins_by_path ON origins (path, wanted);
"""
_JOINED = "bundles LEFT JOIN verdicts USING (digest)"
_COLUMNS = "id, digest, name, description, author, tags, archetype, kind, isolates, builtin, verdict, knobs"


@dataclass(frozen=True)
class Record:
    id: str
    digest: str
    meta: Meta
    replaces: bool = True
    """Whether it may take the id from a different bundle. If not, it gets an id of its own."""
    path: str | None = None
    """Where the command found it. What is found there later is the same bundle."""
    keywords: str = ""
    """What else a search finds it by."""
    default_name: str = ""


class Index:
    def __init__(self, path: Path) -> None:
        self._database = Database(path, FORMAT, _SCHEMA, partial(CorpusError, field=None))
        self._remembered = lru_cache(_REMEMBERED)(lambda id, _version: self._find(id))

    def find(self, id: str) -> Entry | None:
        """Every request for a picture asks this, so answers are remembered for as long as the file stays as it is."""
        with suppress(OSError):
            file = self._database.path.stat()
            if time.time() - file.st_mtime > _SETTLED_SECONDS and len(id) <= MAX_ID:
                return self._remembered(id, file.st_mtime_ns)
        return self._find(id)

    def _find(self, id: str) -> Entry | None:
        with self._database.transaction() as database:
            row = database.execute(f"SELECT {_COLUMNS} FROM {_JOINED} WHERE id = ?", (_storable(id),)).fetchone()
        return _entry(row) if row else None

    def page(self, words: str, filters: dict[str, str | bool | None], limit: int | None, offset: int) -> Page:
        tests = {
            "tag": "instr(' ' || tags || ' ', ' ' || ? || ' ')",
            "knob": "instr(' ' || knobs || ' ', ' ' || ? || ' ')",
            "verdict": f"coalesce(verdict, '{UNAUDITED}') = ?",
            "archetype": "archetype = ?",
            "kind": "kind = ?",
            "builtin": "builtin = ?",
        }
        given = [
            (tests[name], label(_storable(value)) if isinstance(value, str) else value)
            for name, value in filters.items()
            if value not in (None, "")
        ]
        terms = list(dict.fromkeys(_storable(words).casefold().split()))
        if terms:
            given.append(("NOT EXISTS (SELECT 1 FROM json_each(?) WHERE NOT instr(words, value))", json.dumps(terms)))
        matching = f"FROM {_JOINED} WHERE {' AND '.join(test for test, _ in given) or 1}"
        values = [value for _, value in given]
        with self._database.transaction() as database:
            (total,) = database.execute(f"SELECT count(*) {matching}", values).fetchone()
            rows = database.execute(
                f"SELECT {_COLUMNS} {matching} ORDER BY builtin DESC, kind = 'fragment', id LIMIT ? OFFSET ?",
                (*values, total if limit is None else min(limit, total), min(offset, total)),
            )
            return Page(tuple(map(_entry, rows)), total)

    def record(self, records: Sequence[Record]) -> list[tuple[str, Change]]:
        """The id that each one got, and what became of that id."""
        with self._database.transaction(write=True) as database:
            return [_import(database, record) for record in records]

    def rename(self, id: str, name: str) -> None:
        with self._database.transaction(write=True) as database:
            # Read again under the lock, or an upload since would be undone.
            for row in database.execute(f"SELECT {_COLUMNS} FROM {_JOINED} WHERE id = ?", (id,)).fetchall():
                now = _entry(row)
                _write(database, Record(now.id, now.digest, replace(now.meta(), name=name)), builtin=False)

    def remove(self, id: str) -> None:
        with self._database.transaction(write=True) as database:
            database.execute("DELETE FROM bundles WHERE id = ?", (id,))
            database.execute("DELETE FROM origins WHERE id = ?", (id,))

    def builtin_edition(self) -> str | None:
        with self._database.transaction() as database:
            return next((edition for (edition,) in database.execute("SELECT edition FROM builtins")), None)

    def replace_builtins(self, edition: str, records: Sequence[Record]) -> None:
        with self._database.transaction(write=True) as database:
            database.execute("DELETE FROM bundles WHERE builtin")
            database.execute("DELETE FROM builtins")
            database.execute("INSERT INTO builtins VALUES (?)", (edition,))
            for record in records:
                _write(database, record, builtin=True)

    def record_audit(self, digest: str, verdict: str, knobs: Sequence[str], report: str) -> None:
        with self._database.transaction(write=True) as database:
            database.execute("REPLACE INTO verdicts VALUES (?, ?, ?)", (digest, verdict, " ".join(knobs)))
            database.execute("REPLACE INTO reports VALUES (?, ?)", (digest, report))

    def audit(self, digest: str) -> str | None:
        with self._database.transaction() as database:
            rows = database.execute("SELECT report FROM reports WHERE digest = ?", (digest,))
            return next((report for (report,) in rows), None)


def _import(database: sqlite3.Connection, record: Record) -> tuple[str, Change]:
    path = record.path and _storable(record.path)
    id = record.id if record.replaces else _own_id(database, record, path)
    same = database.execute("SELECT name FROM bundles WHERE id = ? AND digest = ?", (id, record.digest)).fetchone()
    if same and not path and record.meta == Meta():
        return id, "unchanged"  # A bare upload of what is there already says nothing new about it.
    database.execute("REPLACE INTO origins VALUES (?, ?, ?, ?)", (id, record.id, path, _storable(record.keywords)))
    name = record.meta.name or (same[0] if same else record.default_name)
    return id, _write(database, replace(record, id=id, meta=replace(record.meta, name=name)), builtin=False)


def _own_id(database: sqlite3.Connection, record: Record, path: str | None) -> str:
    """An id under which the record replaces no other bundle."""
    earlier = "SELECT id FROM origins WHERE path = ? AND wanted = ? ORDER BY id"
    if found := database.execute(earlier, (path, record.id)).fetchone():
        return str(found[0])
    holder = "SELECT digest, wanted FROM bundles LEFT JOIN origins USING (id) WHERE id = ?"
    for id in _candidates(record):
        digest, wanted = database.execute(holder, (id,)).fetchone() or (record.digest, None)
        # Format 1 kept no origins. A bundle from then is taken to come from the first path that has its name.
        if digest == record.digest or (path and wanted is None):
            break
    return id


def _candidates(record: Record) -> Iterator[str]:
    """A digest and not a count tells namesakes apart, since card-2 may be the name of the next folder."""
    yield record.id
    for length in range(_SUFFIX, len(record.digest)):
        yield f"{record.id.encode()[: MAX_ID - length - 1].decode(errors='ignore')}-{record.digest[:length]}"


def _write(database: sqlite3.Connection, record: Record, *, builtin: bool) -> Change:
    id, digest, meta = record.id, record.digest, record.meta
    name, tags = meta.name or id, " ".join(meta.tags)
    keywords = database.execute("SELECT keywords FROM origins WHERE id = ?", (id,)).fetchone() or ()
    words = " ".join((id, name, meta.description, meta.author, tags, meta.archetype or "", *keywords)).casefold()
    described = (name, meta.description, meta.author, tags, meta.archetype, meta.kind, meta.isolates)
    row = (id, digest, *described, builtin, words)
    before = database.execute("SELECT * FROM bundles WHERE id = ?", (id,)).fetchone()
    if before != row:
        database.execute(f"REPLACE INTO bundles VALUES ({', '.join('?' * len(row))})", row)
    return "added" if not before else "unchanged" if before[:-1] == row[:-1] else "updated"


def _entry(row: Sequence[Any]) -> Entry:
    id, digest, name, description, author, tags, archetype, kind, isolates, builtin, verdict, knobs = row
    visible = None if knobs is None else tuple(knobs.split())
    tags = tuple(tags.split())
    return Entry(
        id, digest, name, description, author, tags, archetype, kind, isolates, bool(builtin), verdict, visible
    )


def _storable(text: str) -> str:
    """JSON and command lines can carry lone surrogates, which SQLite refuses."""
    return text.encode(errors="replace").decode()
