import json

import pytest
from typer.testing import CliRunner

from cli.main import build
from tests.corpus.folders import PAGE, write


@pytest.fixture
def corpus(tmp_path):
    app, home = build(), {"FOURUP_HOME": str(tmp_path / "home")}
    return lambda *arguments: CliRunner().invoke(app, ["corpus", *map(str, arguments)], env=home)


def test_add_list_and_remove(corpus, tmp_path):
    folder = write(tmp_path / "card", {"bundle.html": PAGE, "meta.json": '{"name": "Note", "tags": ["paper"]}'})
    assert corpus("add", folder).stdout.split() == ["added", "card"]
    assert corpus("list", "note", "--imported").stdout.split() == ["card", "component", "unaudited", "Note"]
    assert [entry["id"] for entry in json.loads(corpus("list", "--tag", "paper", "--json").stdout)] == ["card"]
    assert corpus("remove", "card").exit_code == 0
    assert json.loads(corpus("list", "--imported", "--json").stdout) == []


def test_the_exit_status_tells_some_failures_from_all(corpus, tmp_path):
    harvest = write(tmp_path / "harvest", {"good/bundle.html": PAGE, "bad/meta.json": "{}"})
    some = corpus("add", harvest, "--json")
    assert some.exit_code == 1
    assert "bad has no bundle.html" in some.stderr
    assert {it["id"]: it["status"] for it in json.loads(some.stdout)} == {"bad": "failed", "good": "added"}
    assert corpus("add", harvest / "bad").exit_code == 2
