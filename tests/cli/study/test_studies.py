import csv
import json

import pytest
from PIL import Image
from typer.testing import CliRunner

from cli.main import build
from core.errors import InputError
from learner.population.score_list import write_list
from learner.population.scoring import stimuli_to_score
from learner.simulation.studies.populations import CONTRASTS
from learner.simulation.studies.rehearsal import rehearse
from learner.storage.store import Store
from packs.catalogue.store import Catalogue
from service.studies.running import stored_studies


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setenv("FOURUP_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    store = Store(tmp_path, None)
    yield store
    store.close()


def study(*arguments):
    return CliRunner().invoke(build(), ["study", *arguments], catch_exceptions=False)


def test_stored_people_give_a_failing_report_and_a_prior(store, tmp_path):
    planned, people = rehearse("correlation", CONTRASTS["correlation"][1], Catalogue().packs())
    stored_studies(store).add(planned.id, planned)
    for person in people:
        store.put(person.sitting.history.log)
    done = study("report")
    assert done.exit_code == 1 and "fail, with 30 of 30 people" in done.stdout
    with (tmp_path / "report" / "verdicts.csv").open(encoding="utf-8-sig") as file:
        assert [(row["kind"], row["verdict"]) for row in csv.DictReader(file)] == [("correlation", "fail")]
    assert "simulated clients, not people" in (tmp_path / "report" / "report.html").read_text()
    assert json.loads(study("fit", "--json").stdout)["people"] == 30


def test_new_elicitations_start_from_the_scores_until_a_reset(store, tmp_path):
    def start():
        id = json.loads(study("create", "size", "--json").stdout)["id"]
        return stored_studies(store).get(id).setup.prior

    header, *rows = write_list(stimuli_to_score(["screen"], 60)).splitlines()
    (tmp_path / "scores.csv").write_text("\n".join([header, *(row + row.split(",")[1] for row in rows)]))
    with pytest.raises(InputError, match="nothing to fit"):
        study("fit")
    study("fit", "--scores", "scores.csv", "--dry-run")
    assert start().name == "default"
    study("fit", "--scores", "scores.csv")
    assert start().mean[0] > 0.5
    study("fit", "--reset")
    assert start().name == "default"


def test_stimuli_writes_pictures_and_their_list_and_keeps_scores(store, tmp_path):
    command = ("stimuli", "-o", "out", "--count", "2", "--viewport", "640x400", "--bundle", "fourup__crm")
    listing = tmp_path / study(*command).stdout.strip()
    rows = list(csv.DictReader(listing.read_text().splitlines()))
    assert len({(listing.parent / row["file"]).read_bytes() for row in rows}) == 2
    with Image.open(listing.parent / rows[0]["file"]) as picture:
        assert picture.size == (640, 400)
    listing.write_text(listing.read_text().replace(",\n", ",1\n"))
    with pytest.raises(InputError, match="may hold scores"):
        study(*command)
