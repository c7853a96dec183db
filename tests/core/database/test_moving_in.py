import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sql

from core.database import schema
from core.database.access import FILE, Database
from core.database.copying import copy_home
from core.errors import InputError, StoreError
from core.settings import Settings
from corpus.bundle import Bundle
from corpus.storage.store import Corpus
from learner.storage.store import Store
from renderer.job import Job
from service.signed_urls import Recipe, Signer
from tests.databases import empty_database, released_home

# Opens the home, and dies at the first statement or deletion that has the given words.
OPEN = """
import os, signal, sys
from pathlib import Path
import sqlalchemy as sql
from core.database.access import Database

home, url, fatal = sys.argv[1:]
def watch(text):
    if fatal and fatal in text:
        os.kill(os.getpid(), signal.SIGKILL)
sql.event.listen(sql.Engine, "after_cursor_execute", lambda _, __, statement, *rest: watch(statement))
sys.addaudithook(lambda event, arguments: event == "os.remove" and watch(f"delete {Path(arguments[0]).name}"))
Database(Path(home), url or None).marker("any")
"""


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request):
    return empty_database(request.getfixturevalue("postgres_url")) if request.param == "postgresql" else None


def opening(home, url, fatal=""):
    return subprocess.Popen([sys.executable, "-c", OPEN, home, url or "", fatal])


def count_in(path, rows):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def test_a_released_home_moves_in_whole_through_kills_and_races(tmp_path, url):
    before, home = released_home(tmp_path / "before"), released_home(tmp_path, url)
    for fatal in ("CREATE TABLE batches", "INSERT INTO batch_items", "delete fonts.sqlite"):
        assert opening(home, url, fatal).wait() == -signal.SIGKILL
    assert [process.wait() for process in [opening(home, url), opening(home, url)]] == [0, 0]

    database = Database(home, url)
    with database.transaction() as connection:
        for table, file, rows in (
            (schema.elicitations, "elicitations", "elicitations"),
            (schema.events, "elicitations", "elicitation_events"),
            (schema.bundles, "corpus", "bundles WHERE NOT builtin"),
            (schema.audits, "corpus", "reports"),
            (schema.faces, "fonts", "faces"),
            (schema.batches, "batches", "batches"),
            (schema.batch_items, "batches", "items"),
        ):
            now = connection.scalar(sql.select(sql.func.count()).select_from(table))
            assert now == count_in(before / f"{file}.sqlite", rows) > 0, table.name
    for path in before.rglob("*"):
        if path.is_file() and ".sqlite" not in path.name:
            name = path.relative_to(before).as_posix()
            folder = "blobs" if name.startswith("blobs/") else name.rpartition("/")[0] or "."
            files = database.rows(folder) if folder == "packs/offers" else database.files(folder)
            assert files.get(name.removeprefix(f"{folder}/")) == path.read_bytes(), name
    assert [path.name for path in home.glob("*.sqlite")] == ([] if url else [FILE])
    if url:
        assert not [path for path in home.rglob("*") if path.is_file() and path.stat().st_size]
    else:
        assert (home / FILE).stat().st_mode & 0o077 == 0


def test_a_home_that_comes_second_keeps_its_urls_and_its_bundles(tmp_path, postgres_url):
    url, job = empty_database(postgres_url), Job(bundle="0" * 64)
    first, second = (Settings(home=home, database_url=url) for home in (tmp_path / "new", released_home(tmp_path)))
    name = Signer((second.home / "secret").read_text()).sign(Recipe(job, "browser"), "png")
    signer = Signer.of(first)
    Corpus.of(first).put(Bundle("orders", "<p>Another"))

    ids = [entry.id for entry in Corpus.of(second).page("orders", builtin=False).entries if "orders" in entry.id]
    assert len(ids) == 2
    assert Corpus.of(second).get("orders").html == "<p>Another"
    Database.of(first).forget()
    assert signer.read(Job, name).subject == job


def test_a_home_with_its_own_database_moves_only_when_it_is_copied(tmp_path, postgres_url):
    home, url = released_home(tmp_path), empty_database(postgres_url)
    logs, orders = list(Store(home).logs()), Corpus(home).get("orders")
    assert Corpus(home, database_url=url).page(builtin=False).total == 0
    copy_home(Database(home, url))
    assert list(Store(tmp_path / "elsewhere", url).logs()) == logs
    assert Corpus(tmp_path / "elsewhere", database_url=url).get("orders") == Corpus(home).get("orders") == orders
    with pytest.raises(InputError, match="in use"):
        copy_home(Database(home, url))


def test_an_index_that_cannot_be_read_is_named_and_nothing_is_deleted(tmp_path):
    home = released_home(tmp_path)
    (home / "fonts.sqlite").write_text("something else" * 100)
    with pytest.raises(StoreError, match=r"fonts\.sqlite in FOURUP_HOME cannot be read"):
        Database(home).marker("any")
    assert (home / "corpus.sqlite").exists()
