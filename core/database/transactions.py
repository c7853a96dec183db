"""Transactions, their faults, and what is remembered between them. Any thread may call."""

import secrets
import threading
import time
import weakref
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
lazy import asyncio
lazy import sqlite3

lazy import sqlalchemy as sql

from core.errors import StoreError
lazy from core.database import engines, schema

TRUST = 0.5
"""Seconds for which a process trusts what it remembers before it asks the database whether anything has changed.

Whoever changes something waits as long before saying so, so that no node gives the old answer afterwards. Processes
that share a disk need not wait: a change adds a byte to a file whose size they all watch.
"""
_REMEMBERED = 4096


class _WouldWait(BaseException):
    """Not an `Exception`, so that no handler on the way takes it for a failure."""


class _Thread(threading.local):
    connection: sql.Connection | None = None
    changed = False
    on_loop = False


class Transactions:
    def __init__(self, connect: Callable[[], sql.Engine], setting: str, watched: Path | None) -> None:
        """`connect` is called by the first transaction. An error names the `setting` that says where the data is."""
        self._connect, self._setting = connect, setting
        self._watched, self._size = watched, 0
        self._engine: sql.Engine | None = None
        self._opening = threading.Lock()
        self._thread = _Thread()
        self._values: dict[Hashable, Any] = {}
        self._generation: str | None = None
        self._trusted_until = 0.0
        self._outage: str | None = None
        self.suspect = False
        """A statement has met damage in the file."""

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[sql.Connection]:
        """Each statement sees what others have committed. Those who name one `lock` take turns, on every node.

        Inside another transaction of this thread, it is part of that one.
        """
        if self._thread.on_loop:
            raise _WouldWait
        with self._explained(), self._joined() as connection:
            if lock:
                engines.take_lock(connection, lock)
            yield connection

    def remembered[T](self, key: Hashable, read: Callable[[], T]) -> T:
        """What `read` gives, kept until any process calls `changed`, and through an outage. None is not kept."""
        if self._thread.connection:
            return read()
        try:
            self._revalidate()
        except StoreError:
            if key not in self._values:
                raise
        values = self._values  # What is read across a change goes into the values that the change drops.
        if (value := values.get(key)) is None and (value := read()) is not None:
            if len(values) >= _REMEMBERED:
                values.clear()
            values[key] = value
        return value  # type: ignore[return-value]

    def changed(self) -> None:
        """Say, inside its transaction, that something which may be remembered is replaced or deleted."""
        self._thread.changed = True

    def forget(self) -> None:
        self._values = {}

    async def promptly[**P, T](self, work: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
        """Call it on the event loop, and again in a thread if what is remembered proves not to be enough."""
        self._thread.on_loop = True
        try:
            with suppress(_WouldWait):
                return work(*arguments, **options)
        finally:
            self._thread.on_loop = False
        return await asyncio.to_thread(work, *arguments, **options)

    def marker(self, name: str) -> str | None:
        with self.transaction() as connection:
            value: str | None = connection.scalar(sql.select(schema.markers.c.value).filter_by(name=name))
            return value

    def mark(self, name: str, value: str) -> None:
        with self.transaction() as connection:
            connection.execute(engines.upsert(connection, schema.markers), {"name": name, "value": value})

    def unmark(self, name: str) -> None:
        with self.transaction() as connection:
            connection.execute(schema.markers.delete().filter_by(name=name))

    def close(self) -> None:
        """Give up the connections. The next transaction makes new ones."""
        if self._engine:
            self._engine.dispose()

    def refresh(self) -> None:
        """A server calls this more often than `TRUST` runs out, so that no request has to."""
        now = time.monotonic()
        if (generation := self.marker(schema.GENERATION)) != self._generation:
            self._values, self._generation = {}, generation
        self._trusted_until = now + TRUST

    def _revalidate(self) -> None:
        if self._watched:
            try:
                size = self._watched.stat().st_size
            except OSError:
                size = 0
            if size != self._size:
                self._values, self._size = {}, size
        if time.monotonic() >= self._trusted_until:
            self.refresh()

    def _announce(self) -> None:
        if self._watched:
            with suppress(OSError), self._watched.open("ab", buffering=0) as file:
                file.write(b".")
                return
        time.sleep(TRUST)

    @contextmanager
    def _joined(self) -> Iterator[sql.Connection]:
        thread = self._thread
        if thread.connection:
            yield thread.connection
            return
        with self._opened().begin() as connection:
            thread.connection, thread.changed = connection, False
            try:
                yield connection
                if thread.changed:
                    # Last, since all who change something wait for this one row.
                    self.mark(schema.GENERATION, secrets.token_hex(8))
            finally:
                thread.connection = None
        if thread.changed:
            self._announce()

    def _opened(self) -> sql.Engine:
        if self._engine and not self._outage:
            return self._engine
        if not self._outage:
            with self._opening:
                if not self._outage:
                    return self._open()
        raise self._error(self._outage or "no answer")

    def _open(self) -> sql.Engine:
        if not self._engine:
            with self._explained():
                self._engine = self._connect()
            weakref.finalize(self, self._engine.dispose)
        return self._engine

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sql.exc.IntegrityError:
            raise
        except (sql.exc.DBAPIError, sql.exc.TimeoutError, sqlite3.Error, OSError) as error:
            fault = getattr(error, "orig", error)
            cause = getattr(fault, "strerror", None) or str(fault).partition("\n")[0]
            self.suspect |= type(fault) is sqlite3.DatabaseError  # Its subclasses mean busy or full.
            if isinstance(fault, TimeoutError) and not self._outage:
                self._outage = cause
                threading.Thread(target=self._await_recovery, name="database-recovery", daemon=True).start()
            raise self._error(cause) from error

    def _await_recovery(self) -> None:
        """Only this thread waits for a silent server. Requests fail at once, and so cannot use up the threads."""
        with suppress(Exception):  # Any other fault is quick, and each request may meet it for itself.
            while not self._answers():
                pass
        self._outage = None

    def _answers(self) -> bool:
        try:
            self._open().connect().close()
        except (TimeoutError, StoreError) as error:
            return not isinstance(error.__cause__ or error, TimeoutError)
        return True

    def _error(self, cause: str) -> StoreError:
        return StoreError(f"The database cannot be used ({cause}): check {self._setting}.")
