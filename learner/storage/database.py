"""The connection to SQLite or PostgreSQL, with its schema brought up to date."""

import threading
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from core.errors import StoreError

FILE = "elicitations.sqlite"
PATIENCE = 10  # Seconds to wait for a connection, or for another process's write.
_MIGRATION_LOCK = 0x666F75727570  # "fourup"
_migrating = threading.Lock()  # Alembic keeps its context in a module.

schema = sql.MetaData()
elicitations = sql.Table(
    "elicitations",
    schema,
    sql.Column("id", sql.String(64), primary_key=True),
    sql.Column("version", sql.Integer, nullable=False),
    sql.Column("started", sql.DateTime(timezone=True), nullable=False),
    sql.Column("respondent", sql.Text, index=True),
    sql.Column("setup", sql.JSON, nullable=False),
    sql.Column("study", sql.String(64), index=True),
)
events = sql.Table(
    "elicitation_events",
    schema,
    sql.Column("elicitation", sql.ForeignKey(elicitations.c.id, ondelete="CASCADE"), primary_key=True),
    sql.Column("position", sql.Integer, primary_key=True, autoincrement=False),
    sql.Column("event", sql.JSON, nullable=False),
)
studies, priors = (
    sql.Table(
        name,
        schema,
        sql.Column("id", sql.String(64), primary_key=True),
        sql.Column("version", sql.Integer, nullable=False),
        sql.Column("made", sql.DateTime(timezone=True), nullable=False),
        sql.Column("content", sql.JSON, nullable=False),
    )
    for name in ("studies", "population_priors")
)
VERSION_TABLE = "fourup_schema"  # The database may be shared with another application that uses Alembic.


def connect(home: Path, url: str | None) -> sql.Engine:
    """Unset, the URL is a SQLite file under `home`."""
    address = _address(url) if url else sql.URL.create("sqlite", database=str(home / FILE))
    if address.get_backend_name() == "postgresql":
        options = {"connect_timeout": PATIENCE}
        return sql.create_engine(address, pool_pre_ping=True, connect_args=options, hide_parameters=True)
    Path(address.database or "").parent.mkdir(parents=True, exist_ok=True)
    engine = sql.create_engine(address, connect_args={"timeout": PATIENCE}, hide_parameters=True)
    sql.event.listen(engine, "connect", _configure_sqlite)
    return engine


def migrate(engine: sql.Engine) -> None:
    """Safe when several processes start at once."""
    config = Config()
    config.set_main_option("script_location", "learner.storage:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with _migrating, engine.begin() as connection:
        sqlite = engine.dialect.name == "sqlite"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        found = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE}).get_current_revision()
        if found and found not in known:
            raise StoreError(f"The elicitations were stored by a newer fourup (schema {found}): upgrade this one.")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")


def _address(url: str) -> sql.URL:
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


def _configure_sqlite(connection: Any, _: object) -> None:
    # The rollback journal, unlike a write-ahead log, keeps no copy of deleted rows once their transaction ends.
    for pragma in ("journal_mode=TRUNCATE", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
