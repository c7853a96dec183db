"""Databases in the tests' own PostgreSQL, and what the release left in them."""

import contextlib
import secrets
import shutil
from pathlib import Path

import psutil
import psycopg
import sqlalchemy as sql
from alembic import command
from alembic.config import Config

from core.database import engines

RELEASED = Path(__file__).parent / "stored/format-1"


def empty_database(postgres_url):
    name = f"test_{secrets.token_hex(4)}"
    with psycopg.connect(postgres_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return f"{postgres_url.rpartition('/')[0]}/{name}"


def released_home(folder, url=None):
    """With a URL, its elicitations are in that database, as the release would have kept them."""
    shutil.unpack_archive(RELEASED / "home.tar.xz", folder)
    if url:
        file, config, tables = folder / "home/elicitations.sqlite", Config(), sql.MetaData()
        config.set_main_option("script_location", "core.database:migrations")
        source, target = (
            sql.create_engine(it, poolclass=sql.NullPool) for it in (f"sqlite:///{file}", engines.address_of(url))
        )
        with source.connect() as old, target.begin() as new:
            config.attributes["connection"] = new
            command.upgrade(config, "0001")
            new.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
            tables.reflect(old, only=lambda name, _: name != "fourup_schema")
            for table in tables.sorted_tables:
                new.execute(table.insert(), [row._asdict() for row in old.execute(table.select())])
        file.unlink()
    return folder / "home"


@contextlib.contextmanager
def frozen(url):
    """Stop every process of that server, which goes on accepting connections and answers none."""
    with psycopg.connect(url) as connection:
        server = psutil.Process(connection.info.backend_pid).parent()
    server.suspend()
    processes = [server, *server.children()]
    try:
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.resume()
