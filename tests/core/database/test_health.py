import shutil
from contextlib import closing

import pytest

from core.database.access import FILE, Database
from core.database.health import check_stored
from core.errors import StoreError
from corpus.storage.store import Corpus


def test_a_full_disk_is_found(tmp_path, monkeypatch):
    database, usage = Database(tmp_path), shutil.disk_usage(tmp_path)
    check_stored(database)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=4096))
    with pytest.raises(StoreError, match="disk is full"):
        check_stored(database)


def test_damage_deep_in_the_file_is_found(tmp_path):
    with closing(Database(tmp_path)) as database:
        database.rows("some").add("file", bytes(400_000))
    with (tmp_path / FILE).open("r+b") as file:
        file.seek(-200_000, 2)
        file.write(b"\xff" * 20_000)
    with pytest.raises(StoreError, match=r"damaged|malformed"):
        check_stored(Database(tmp_path), thorough=True)

    # The quick check knows of it once a request has met it.
    with pytest.raises(StoreError, match="malformed"):
        database.rows("some").get("file")
    with pytest.raises(StoreError, match=r"damaged|malformed"):
        check_stored(database)


def test_a_home_that_cannot_be_written_is_no_fault_of_the_input(tmp_path):
    (tmp_path / "blobs").write_text("not a folder")
    with pytest.raises(StoreError, match="FOURUP_HOME") as raised:
        Corpus(tmp_path).blobs.put(b"any")
    assert str(tmp_path) not in str(raised.value)
