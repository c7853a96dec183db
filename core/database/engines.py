"""What differs between SQLite and PostgreSQL: connecting, locking, and inserting over a row that is there."""

import os
import time
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sql
lazy from sqlalchemy.dialects import postgresql, sqlite

from core.errors import StoreError
lazy from core.database.postgres import Connection

BUSY_SECONDS = 30  # That SQLite waits for another process's write, such as that of the largest batch.
MIGRATION = "migration"
_MIGRATION_KEY = 0x666F75727570  # "fourup". Every release must take the same lock.
_MIGRATION_SECONDS = 3600  # It may carry a whole corpus.


def address_of(url: str) -> sql.URL:
    try:
        address = sql.make_url(url.strip())
    except sql.exc.ArgumentError, ValueError:
        address = sql.URL.create("unknown")
    if address.get_backend_name() in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:"):
        return address.set(drivername="sqlite")
    raise StoreError(
        "FOURUP_DATABASE_URL cannot be used: give postgresql://USER:PASSWORD@HOST/NAME or sqlite:///FILE, or unset it."
    )


def postgres_engine(address: sql.URL) -> sql.Engine:
    engine = sql.create_engine(address, pool_pre_ping=True, hide_parameters=True)

    @sql.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, options: dict[str, Any]) -> Connection:
        return Connection.open(*arguments, **options)

    return engine


def sqlite_engine(path: Path) -> sql.Engine:
    """The file holds ids that are keys, so it is for its owner alone. SQLite gives its journal the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        # Never an open and a close: closing any descriptor of a file drops this process's locks on it.
        draft = path.with_name(f".{os.getpid()}-{time.monotonic_ns()}")
        draft.touch(0o600)
        try:
            path.hardlink_to(draft)
        except FileExistsError:
            pass
        finally:
            draft.unlink()
    for file in (path, Path(f"{path}-journal")):
        if file.is_file() and file.stat().st_mode & 0o077 and file.stat().st_uid == os.geteuid():
            file.chmod(0o600)
    address = sql.URL.create("sqlite", database=str(path))
    engine = sql.create_engine(address, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
    sql.event.listen(engine, "connect", _configure_sqlite)
    return engine


def take_lock(connection: sql.Connection, name: str) -> None:
    """Until the transaction ends. SQLite has one lock for all names."""
    driver: Any = connection.connection.driver_connection
    if connection.dialect.name == "sqlite":
        if not driver.in_transaction:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    if name == MIGRATION:
        driver.patience = _MIGRATION_SECONDS  # Until the transaction ends.
    key = _MIGRATION_KEY if name == MIGRATION else _MIGRATION_KEY << 16 ^ zlib.crc32(name.encode(errors="replace"))
    connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({key})")


def upsert(connection: sql.Connection, table: sql.Table, *, replace: bool = True) -> sql.Insert:
    """An INSERT that replaces the row which has its primary key, or else leaves that row alone."""
    return _upsert(connection.dialect.name, table, replace)


@cache
def _upsert(dialect: str, table: sql.Table, replace: bool) -> sql.Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    if not replace:
        return insert.on_conflict_do_nothing()
    others = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=others)


def _configure_sqlite(connection: Any, _: object) -> None:
    # The rollback journal, unlike a write-ahead log, keeps no copy of deleted rows once their transaction ends.
    for pragma in ("journal_mode=TRUNCATE", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
