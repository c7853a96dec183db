"""Brings a database's schema up to date, in one transaction. Safe when several processes start at once."""

import threading

import sqlalchemy as sql
lazy from alembic import command
lazy from alembic.config import Config
lazy from alembic.script import ScriptDirectory

from core.database.engines import MIGRATION, take_lock
from core.database.schema import REVISION, VERSION_TABLE
from core.errors import StoreError

_migrating = threading.Lock()  # Alembic keeps its context in a module.


def upgrade(engine: sql.Engine) -> None:
    with engine.connect() as connection:
        if _revision(connection) == REVISION:
            return
    config = Config()
    config.set_main_option("script_location", "core.database:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with _migrating, engine.begin() as connection:
        take_lock(connection, MIGRATION)
        if (found := _revision(connection)) and found not in known:
            raise StoreError(f"The database was written by a newer fourup (schema {found}): upgrade this one.")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _revision(connection: sql.Connection) -> str | None:
    if not sql.inspect(connection).has_table(VERSION_TABLE):
        return None
    return connection.exec_driver_sql(f"SELECT version_num FROM {VERSION_TABLE}").scalar()
