"""Where all stored data is. SQLAlchemy is imported by the first transaction, and not before."""

import weakref
from functools import partial
from pathlib import Path
from typing import ClassVar

lazy import sqlalchemy as sql

from core.database.files import Files, Folder
from core.database.transactions import Transactions
from core.settings import Settings
lazy from core.database import engines
lazy from core.database.file_rows import FileRows
lazy from core.database.moving_in import move_in, rename_format_1
lazy from core.database.upgrade import upgrade

FILE = "fourup.sqlite"


class Database(Transactions):
    _open_ones: ClassVar[weakref.WeakValueDictionary[tuple[Path, str | None], Database]] = weakref.WeakValueDictionary()

    def __init__(self, home: Path, url: str | None = None) -> None:
        """Unset, the URL is a SQLite file under `home`. Connects on first use."""
        self.home, self._url = home, url
        address = engines.address_of(url) if url else None
        self.is_remote = address is not None and address.get_backend_name() != "sqlite"
        """Nodes that share it need not share a disk, so it holds the files too."""
        watched = None if self.is_remote else Path(f"{address.database if address else home / FILE}-changes")
        super().__init__(partial(_connect, home, address), "FOURUP_DATABASE_URL" if url else "FOURUP_HOME", watched)

    @classmethod
    def at(cls, home: Path, url: str | None = None) -> Database:
        """The one that this process's stores share, and with it their connections and transactions."""
        return cls._open_ones.get((home, url)) or cls._open_ones.setdefault((home, url), cls(home, url))

    @classmethod
    def of(cls, settings: Settings) -> Database:
        return cls.at(settings.home, settings.database_url)

    @property
    def is_unmade(self) -> bool:
        """Then it holds nothing, and a reader need not make it."""
        return not (self._engine or self._url or any(self.home.glob("*.sqlite")))

    def files(self, folder: str) -> Files:
        """A folder of the home, or what stands for it in PostgreSQL."""
        return self.rows(folder) if self.is_remote else Folder(self.home / folder)

    def rows(self, folder: str) -> Files:
        """Files that are in the database even where that is SQLite."""
        return FileRows(self, folder)


def _connect(home: Path, address: sql.URL | None) -> sql.Engine:
    if address is None:
        rename_format_1(home, home / FILE)
        engine = engines.sqlite_engine(home / FILE)
    elif address.get_backend_name() == "sqlite":
        engine = engines.sqlite_engine(Path(address.database or ""))
    else:
        engine = engines.postgres_engine(address)
    try:
        upgrade(engine)
        # A home that has a database of its own keeps what it has, whatever else it is pointed at.
        if address is None or engine.dialect.name == "sqlite" or not (home / FILE).exists():
            move_in(engine, home)
    except BaseException:
        engine.dispose()
        raise
    return engine
