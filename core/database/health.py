"""Whether stored data can be read, and more can be written."""

import secrets
import shutil
import tempfile
from pathlib import Path

import sqlalchemy as sql

from core.database import schema
from core.database.access import Database
from core.errors import StoreError
from core.settings import MIB

ROOM = 2 * MIB  # A bundle, with the journal that its row needs.


def check_stored(database: Database, *, thorough: bool = False) -> None:
    """Raises `StoreError`. It reads the whole of a SQLite file only if `thorough`, or once damage has been met."""
    with database.transaction() as connection:
        firsts = (
            sql.select(1).select_from(table).limit(1).scalar_subquery() for table in schema.metadata.tables.values()
        )
        connection.execute(sql.select(*firsts)).all()
        if not database.is_remote:
            if thorough or database.suspect:
                database.suspect = connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok"
            if database.suspect:
                raise StoreError("The database is damaged: restore its file from a backup.")
            for folder in {database.home, Path(connection.engine.url.database or "").parent}:
                check_room(folder)
        database.mark("checked", secrets.token_hex(8))


def check_room(folder: Path) -> None:
    """By writing too, which finds a quota and a read-only disk."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if shutil.disk_usage(folder).free < ROOM:
            raise StoreError("The disk is full: make room, or set FOURUP_HOME to a folder on another.")
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(65_536))
    except OSError as error:
        raise StoreError(f"The home folder cannot be written to ({error.strerror}): check FOURUP_HOME.") from error
