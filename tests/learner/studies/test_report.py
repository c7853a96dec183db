import csv
import io
from datetime import timedelta

import pytest

from learner.studies.people import IDLE, people_of
from learner.studies.report import Report, section_of
from learner.studies.writing.page import page
from learner.studies.writing.sheets import sheet
from packs.catalogue.store import Catalogue
from tests.learner.runs import say, start

PACKS = Catalogue().packs()


def section(histories, idle=IDLE):
    now = max(it.now for it in histories) + idle
    logs = [it.log.model_copy(update={"id": str(number)}) for number, it in enumerate(histories)]
    return section_of(None, people_of(logs, now), PACKS)


def estimates(section):
    return [{it.label: it.estimate for it in panel.measures} for panel in section.conduct]


def test_it_counts_drop_off_nones_repeats_positions_and_shared_packs():
    finished = say(start(seed=1), 0, 0, 0, 0, 0, "done")
    left = say(start(seed=2), "none", "none", 3)
    histories = [finished, finished, left, start(seed=3)]
    drop_off, times, nones, positions, landings = estimates(section(histories))
    assert drop_off == pytest.approx({"1": 1 / 4, "2": 0, "3": 0, "4": 1 / 3, "5": 0, "6": 1})
    assert list(times) == list("12345")
    assert list(nones.values()) == pytest.approx([2 / 9, 1 / 3, 1 / 3, 0, 0])
    assert list(positions.values()) == pytest.approx([2 / 3, 0, 0, 1 / 3])
    assert list(landings.values())[1:] == [1]
    assert estimates(section(histories, idle=timedelta()))[0]["1"] == 0, "Those still answering have not left."
    assert estimates(section([finished] * 4))[4]["Two people share a pack"] == 1
    twice = start(seed=1, respondent="ann")
    assert estimates(section([twice, twice]))[2]["People shown a stimulus twice"] == 1


def test_names_stay_text_in_a_spreadsheet_and_in_the_page():
    risky = ["=1+1", "+SUM(A1)", "-2", "@x", " =1", "007", "1e5", "Mar-1", "true"]
    plain = ["Zoë", 'a,"b";=c', "<script>alert(1)</script>"]
    found = section([start(respondent=name) for name in risky + plain])
    report = Report(sections=[found.model_copy(update={"name": plain[-1]})])
    rows = csv.DictReader(io.StringIO(sheet(report, "sittings").decode("utf-8-sig")))
    assert [row["respondent"] for row in rows] == [f"'{name}" for name in risky] + plain
    html = page(report).decode()
    assert "&lt;script&gt;" in html and "<script" not in html and "data:image/svg+xml" in html
