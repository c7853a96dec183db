"""The index of the corpus: which id has which content, how it is described, and what its audit found."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import batched
from typing import Any

import sqlalchemy as sql

from core.database.access import Database
from core.database.engines import upsert
from core.database.schema import audits, bundle_origins, bundle_versions, bundles
from corpus.bundle import MAX_ID
from corpus.entry import Change, Entry, Page
from corpus.meta import Meta, label
from corpus.storage.records import Record

LOCK = "corpus"
UNAUDITED = "unaudited"
_EDITION = "built-in edition"
_SUFFIX = 6  # Hex digits of a digest.
_MAX_WORDS = 250  # As many as the longest search that a route takes.

_ENTRIES = sql.select(bundles, audits.c.verdict, audits.c.knobs).outerjoin(audits, audits.c.digest == bundles.c.digest)
# Built once, since an import runs them for each bundle, and building one costs more than running it.
_ID = sql.bindparam("id", type_=sql.Text)
_ENTRY = _ENTRIES.where(bundles.c.id == _ID)
_KEYWORDS = sql.select(bundle_origins.c.keywords).where(bundle_origins.c.id == _ID)
_HOLDER = sql.select(bundles.c.digest, bundle_origins.c.wanted).outerjoin(bundle_origins).where(bundles.c.id == _ID)
_FROM_PATH = (
    sql.select(bundle_origins.c.id)
    .where(bundle_origins.c.wanted == _ID, bundle_origins.c.path == sql.bindparam("path"))
    .order_by(bundle_origins.c.id)
)


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database

    def find(self, id: str) -> Entry | None:
        """Every request for a picture asks this."""
        return self._database.remembered(("bundle", id), partial(self._find, id))

    def _find(self, id: str) -> Entry | None:
        with self._database.transaction() as connection:
            row = connection.execute(_ENTRY, {"id": _storable(id)}).first()
        return _entry(row) if row else None

    def find_all(self, ids: Iterable[str]) -> list[Entry]:
        with self._database.transaction() as connection:
            lots = batched(map(_storable, ids), 1000, strict=False)
            return [_entry(row) for lot in lots for row in connection.execute(_ENTRIES.where(bundles.c.id.in_(lot)))]

    def page(self, words: str, filters: dict[str, str | bool | None], limit: int | None, offset: int) -> Page:
        terms = list(dict.fromkeys(_storable(words).casefold().split()))[:_MAX_WORDS]
        matching = _ENTRIES.where(
            *(_test(name, value) for name, value in filters.items() if value not in (None, "")),
            *(bundles.c.words.contains(term, autoescape=True) for term in terms),
        )
        ordered = matching.order_by(bundles.c.builtin.desc(), bundles.c.kind == "fragment", bundles.c.id)
        with self._database.transaction() as connection:
            total = connection.scalar(sql.select(sql.func.count()).select_from(matching.subquery())) or 0
            rows = connection.execute(
                ordered.limit(None if limit is None else min(limit, total)).offset(min(offset, total))
            )
            return Page(tuple(map(_entry, rows)), total)

    def record(self, records: Sequence[Record]) -> list[tuple[str, Change]]:
        """The id that each one got, and what became of that id."""
        with self._database.transaction(LOCK) as connection:
            changes = [_import(connection, record) for record in records]
            if any(change == "updated" for _, change in changes):
                self._database.changed()
            return changes

    def rename(self, id: str, name: str) -> None:
        with self._database.transaction(LOCK) as connection:
            if now := self._find(id):  # Read again under the lock, or an upload since would be undone.
                keywords = connection.scalar(_KEYWORDS, {"id": id}) or ""
                _write(connection, Record(id, now.digest, replace(now.meta(), name=name), keywords=keywords))
                self._database.changed()

    def builtin_edition(self) -> str | None:
        return self._database.marker(_EDITION)

    def replace_builtins(self, edition: str, records: Sequence[Record]) -> None:
        with self._database.transaction(LOCK) as connection:
            if connection.execute(bundles.delete().where(bundles.c.builtin)).rowcount:
                self._database.changed()
            self._database.mark(_EDITION, edition)
            for record in records:
                _write(connection, record, builtin=True)

    def record_audit(self, digest: str, verdict: str, knobs: Sequence[str], report: str) -> None:
        with self._database.transaction() as connection:
            row = {"digest": digest, "verdict": verdict, "knobs": " ".join(knobs), "report": report}
            connection.execute(upsert(connection, audits), row)
            self._database.changed()

    def audit(self, digest: str) -> str | None:
        with self._database.transaction() as connection:
            report: str | None = connection.scalar(sql.select(audits.c.report).filter_by(digest=digest))
            return report


def _test(name: str, given: str | bool | None) -> sql.ColumnElement[bool]:
    value = label(_storable(given)) if isinstance(given, str) else given
    if name in ("tag", "knob"):
        listed = bundles.c.tags if name == "tag" else audits.c.knobs
        return (" " + listed + " ").contains(f" {value} ", autoescape=True)
    return (sql.func.coalesce(audits.c.verdict, UNAUDITED) if name == "verdict" else bundles.c[name]) == value


def _import(connection: sql.Connection, record: Record) -> tuple[str, Change]:
    path = record.path and _storable(record.path)
    id = record.id if record.replaces else _own_id(connection, record, path)
    before = connection.execute(_ENTRY, {"id": id}).first()
    same = before if before and before.digest == record.digest else None
    if same and not path and record.meta == Meta():
        return id, "unchanged"  # A bare upload of what is there already says nothing new about it.
    name = record.meta.name or (same.name if same else record.default_name)
    row = _write(connection, replace(record, id=id, meta=replace(record.meta, name=name)))
    origin = {"id": id, "wanted": record.id, "path": path, "keywords": _storable(record.keywords)}
    connection.execute(upsert(connection, bundle_origins), origin)
    if not before:
        return id, "added"
    return id, "unchanged" if row.items() <= before._asdict().items() else "updated"


def _own_id(connection: sql.Connection, record: Record, path: str | None) -> str:
    """An id under which the record replaces no other bundle."""
    if earlier := connection.scalar(_FROM_PATH, {"id": record.id, "path": path}):
        return str(earlier)
    for id in _candidates(record):
        digest, wanted = connection.execute(_HOLDER, {"id": id}).first() or (record.digest, None)
        # Format 1 kept no origins. A bundle from then is taken to come from the first path that has its name.
        if digest == record.digest or (path and wanted is None):
            break
    return id


def _candidates(record: Record) -> Iterator[str]:
    """A digest and not a count tells namesakes apart, since card-2 may be the name of the next folder."""
    yield record.id
    for length in range(_SUFFIX, len(record.digest)):
        yield f"{record.id.encode()[: MAX_ID - length - 1].decode(errors='ignore')}-{record.digest[:length]}"


def _write(connection: sql.Connection, record: Record, *, builtin: bool = False) -> dict[str, object]:
    """Gives the columns that an entry shows."""
    id, meta = record.id, record.meta
    name, tags = meta.name or id, " ".join(meta.tags)
    words = " ".join((id, name, meta.description, meta.author, tags, meta.archetype or "", record.keywords))
    given = vars(meta) | {"id": id, "digest": record.digest, "name": name, "tags": tags, "builtin": builtin}
    row = {key: _storable(it) if isinstance(it, str) else it for key, it in given.items() if key in bundles.c}
    connection.execute(upsert(connection, bundles), row | {"words": _storable(words).casefold()})
    held = [{"bundle": id, "digest": digest} for digest in (record.digest, *record.parts)]
    connection.execute(upsert(connection, bundle_versions, replace=False), held)
    return row


def _entry(row: Sequence[Any]) -> Entry:
    id, digest, name, description, author, tags, archetype, kind, isolates, builtin, _, verdict, knobs = row
    visible = None if knobs is None else tuple(knobs.split())
    tags = tuple(tags.split())
    return Entry(id, digest, name, description, author, tags, archetype, kind, isolates, builtin, verdict, visible)


def _storable(text: str) -> str:
    """JSON and command lines can carry lone surrogates and NULs, which the databases refuse."""
    return text.encode(errors="replace").decode().replace("\0", "?")
