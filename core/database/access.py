"""The way to the database. SQLAlchemy is imported by the first transaction, and not before."""

import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import ClassVar
lazy import sqlite3

lazy import sqlalchemy as sql

from core.errors import StoreError
lazy from core.database import engines
lazy from core.database.upgrade import upgrade

FILE = "fourup.sqlite"
_FORMAT_1_FILE = "elicitations.sqlite"


class Database:
    """Its methods block, and any thread may call them."""

    _open: ClassVar[weakref.WeakValueDictionary[tuple[Path, str | None], Database]] = weakref.WeakValueDictionary()

    def __init__(self, home: Path, url: str | None = None) -> None:
        """Unset, the URL is a SQLite file under `home`. Connects on first use."""
        self.home = home
        self._address = engines.address_of(url) if url else None
        self._engine: sql.Engine | None = None
        self._opening = threading.Lock()
        self._thread = threading.local()

    @classmethod
    def at(cls, home: Path, url: str | None = None) -> Database:
        """The one that this process's stores share, and with it their connections and transactions."""
        return cls._open.get((home, url)) or cls._open.setdefault((home, url), cls(home, url))

    @contextmanager
    def transaction(self, lock: str | None = None) -> Iterator[sql.Connection]:
        """Each statement sees what others have committed. Those who name one `lock` take turns, on every node.

        Inside another transaction of this thread, it is part of that one.
        """
        with self._explained(), self._joined() as connection:
            if lock:
                engines.take_lock(connection, lock)
            yield connection

    def close(self) -> None:
        """Give up the connections. The next transaction makes new ones."""
        if self._engine:
            self._engine.dispose()

    @contextmanager
    def _joined(self) -> Iterator[sql.Connection]:
        if outer := getattr(self._thread, "connection", None):
            yield outer
            return
        with (self._engine or self._opened()).begin() as connection:
            self._thread.connection = connection
            try:
                yield connection
            finally:
                self._thread.connection = None

    def _opened(self) -> sql.Engine:
        with self._opening:
            if not self._engine:
                engine = self._connect()
                try:
                    upgrade(engine)
                except BaseException:
                    engine.dispose()
                    raise
                weakref.finalize(self, engine.dispose)
                self._engine = engine
            return self._engine

    def _connect(self) -> sql.Engine:
        if self._address is None:
            _rename(self.home / _FORMAT_1_FILE, self.home / FILE)
            return engines.sqlite_engine(self.home / FILE)
        if self._address.get_backend_name() == "sqlite":
            return engines.sqlite_engine(Path(self._address.database or ""))
        return engines.postgres_engine(self._address)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sql.exc.IntegrityError:
            raise
        except (sql.exc.DBAPIError, sql.exc.TimeoutError, sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or str(getattr(error, "orig", error)).partition("\n")[0]
            setting = "FOURUP_DATABASE_URL" if self._address else "FOURUP_HOME"
            raise StoreError(f"The database cannot be used ({cause}): check {setting}.") from error


def _rename(old: Path, new: Path) -> None:
    if old.exists() and not new.exists():
        # A journal is found by its database's name, so one that a crash left is played back first.
        try:
            with closing(sqlite3.connect(f"{old.absolute().as_uri()}?mode=rw", uri=True)) as connection:
                connection.execute("PRAGMA schema_version")
            old.rename(new)
        except sqlite3.Error, OSError:
            if old.exists():  # Otherwise another process has renamed it.
                raise
        Path(f"{old}-journal").unlink(missing_ok=True)
