"""Batches in SQLite. A node works on a batch while it holds its lease, so the death of one costs a few seconds."""

import secrets
import sqlite3
import time
from collections.abc import Iterator, Mapping

from core.errors import NotFoundError, OverloadedError, StoreError
from core.settings import Settings
from corpus.storage.database import Database
from service.batches.items import BatchRequest, Progress, Result
from service.sets.building import SetRequest
from service.sets.vectors import CARDS
from service.stimuli.requests import StimulusRequest

FORMAT = 1
LEASE = 5.0  # Seconds. One that runs out under a busy node only has some items made twice, from the cache.
_RETRY_AFTER = 30  # Seconds. A backlog at the limit takes many minutes.

_SCHEMA = """
CREATE TABLE IF NOT EXISTS batches (
    id TEXT PRIMARY KEY, state TEXT NOT NULL DEFAULT 'running', total INTEGER NOT NULL,
    done INTEGER NOT NULL DEFAULT 0, failed INTEGER NOT NULL DEFAULT 0, stimuli_left INTEGER NOT NULL,
    waiting_for TEXT, node TEXT, touched REAL NOT NULL
);
CREATE INDEX IF NOT EXISTS by_state ON batches (state, touched);
CREATE TABLE IF NOT EXISTS items (
    batch TEXT NOT NULL REFERENCES batches ON DELETE CASCADE, number INTEGER NOT NULL, stimuli INTEGER NOT NULL,
    page TEXT NOT NULL, request TEXT NOT NULL, result TEXT, PRIMARY KEY (batch, number)
);
"""


class BatchStore:
    """Its methods block, and any thread may call them."""

    def __init__(self, settings: Settings) -> None:
        self.path = settings.home / "batches.sqlite"
        self._database = Database(self.path, FORMAT, _SCHEMA, StoreError)
        self._settings = settings
        self._node = secrets.token_hex(8)

    def add(self, request: BatchRequest) -> Progress:
        """The batch is on the disk when this returns."""
        limit = self._settings.max_batch
        id = secrets.token_hex(16)
        items: list[StimulusRequest] = [*request.sets, *request.stimuli]
        rows = [
            (id, number, CARDS if number < len(request.sets) else 1, _page(item), _stored(item))
            for number, item in enumerate(items)
        ]
        with self._database.transaction(write=True) as database:
            (left,) = database.execute("SELECT total(stimuli_left) FROM batches WHERE state = 'running'").fetchone()
            if left + request.size > limit:
                raise OverloadedError(
                    f"Other batches still have {left:,.0f} stimuli to render, and {limit:,} may wait. Try again "
                    "later, cancel one, or raise FOURUP_MAX_BATCH.",
                    retry_after=_RETRY_AFTER,
                )
            expired = time.time() - self._settings.keep_batches_days * 86_400
            database.execute("DELETE FROM batches WHERE state != 'running' AND touched < ?", (expired,))
            database.execute(
                "INSERT INTO batches (id, total, stimuli_left, touched) VALUES (?, ?, ?, ?)",
                (id, len(rows), request.size, time.time()),
            )
            database.executemany("INSERT INTO items VALUES (?, ?, ?, ?, ?, NULL)", rows)
            return self._progress(database, id)

    def read(self, id: str, offset: int, limit: int) -> tuple[Progress, list[Result | None]]:
        """The progress, and the results of some items as they stand at the same moment."""
        with self._database.transaction() as database:
            progress = self._progress(database, id)
            rows = database.execute(
                "SELECT result FROM items WHERE batch = ? AND number >= ? ORDER BY number LIMIT ?",
                (id, min(offset, progress.total), limit),
            ).fetchall()
        return progress, [text and Result.model_validate_json(text) for (text,) in rows]

    def cancel(self, id: str) -> Progress:
        with self._database.transaction(write=True) as database:
            database.execute(
                "UPDATE batches SET state = 'cancelled', waiting_for = NULL WHERE id = ? AND state = 'running'", (id,)
            )
            return self._progress(database, id)

    def claim(self, most: int) -> list[str]:
        """Take over the oldest batches that no living node works on."""
        free = "SELECT id FROM batches WHERE state = 'running' AND (node IS NULL OR touched < ?) ORDER BY rowid LIMIT ?"
        with self._database.transaction() as database:
            if not database.execute(free, (time.time() - LEASE, most)).fetchone():
                return []
        with self._database.transaction(write=True) as database:
            now = time.time()
            taken = database.execute(
                f"UPDATE batches SET node = ?, touched = ? WHERE id IN ({free}) RETURNING id",
                (self._node, now, now - LEASE, most),
            )
            return [id for (id,) in taken]

    def pending(self, id: str) -> Iterator[tuple[int, StimulusRequest]]:
        """The items that have no result. Those of one page come together, so that it is loaded once."""
        with self._database.transaction() as database:
            rows = database.execute(
                "SELECT number, stimuli, request FROM items WHERE batch = ? AND result IS NULL "
                "ORDER BY min(number) OVER (PARTITION BY page), number",
                (id,),
            ).fetchall()
        return (
            (number, (SetRequest if stimuli == CARDS else StimulusRequest).model_validate_json(text))
            for number, stimuli, text in rows
        )

    def record(self, id: str, results: Mapping[int, Result], waiting_for: str | None) -> bool:
        """Store results and renew the lease. Gives whether this node is to go on with the batch."""
        with self._database.transaction(write=True) as database:
            held = database.execute(
                "UPDATE batches SET touched = ?, waiting_for = ? WHERE id = ? AND node = ? AND state = 'running'",
                (time.time(), waiting_for, id, self._node),
            ).rowcount
            if not held:
                return False
            for number, result in results.items():
                for (stimuli,) in database.execute(
                    "UPDATE items SET result = ? WHERE batch = ? AND number = ? AND result IS NULL RETURNING stimuli",
                    (result.model_dump_json(exclude_defaults=True), id, number),
                ).fetchall():
                    database.execute(
                        "UPDATE batches SET done = done + ?, failed = failed + ?, stimuli_left = stimuli_left - ? "
                        "WHERE id = ?",
                        (result.error is None, result.error is not None, stimuli, id),
                    )
            finish = "UPDATE batches SET state = 'finished', waiting_for = NULL WHERE id = ? AND stimuli_left = 0"
            return not database.execute(finish, (id,)).rowcount

    def release(self) -> None:
        """Let the next node go on at once."""
        with self._database.transaction(write=True) as database:
            database.execute("UPDATE batches SET node = NULL WHERE node = ? AND state = 'running'", (self._node,))

    def _progress(self, database: sqlite3.Connection, id: str) -> Progress:
        row = database.execute(f"SELECT {', '.join(Progress.model_fields)} FROM batches WHERE id = ?", (id,)).fetchone()
        if row is None:
            raise NotFoundError(
                f"There is no batch {id[:64]!r}. One that has ended is kept for {self._settings.keep_batches_days:g} "
                "days (FOURUP_KEEP_BATCHES_DAYS).",
                field="id",
            )
        return Progress(**dict(zip(Progress.model_fields, row, strict=True)))


def _page(item: StimulusRequest) -> str:
    return f"{(item.bundle, item.path, item.steps, item.mocks)!a} {item.viewport} {item.scale} {item.mode} {item.shell}"


def _stored(item: StimulusRequest) -> str:
    return item.model_dump_json(exclude_defaults=True)
