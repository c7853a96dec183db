import json
import subprocess
import sys

from service.goldens.config import EXAMPLE
from tests.service.card import CARD


def fourup(folder, *arguments):
    command = [sys.executable, "-c", "from cli.main import main; main()", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=120)


def test_exit_statuses_follow_the_check(tmp_path):
    assert fourup(tmp_path, "golden", "check").returncode == 2
    (tmp_path / "screens").mkdir()
    (tmp_path / "screens/card.html").write_text(CARD)
    (tmp_path / "fourup.toml").write_text(EXAMPLE)
    assert fourup(tmp_path, "golden", "update").returncode == 0

    passed = fourup(tmp_path.parent, "golden", "check", "--config", tmp_path / "fourup.toml", "--json")
    assert (passed.returncode, json.loads(passed.stdout)["counts"]) == (0, {"unchanged": 1})

    (tmp_path / "screens/card.html").write_text(CARD.replace("--card: #ffffff", "--card: #f5f5f5"))
    failed = fourup(tmp_path, "golden", "check")
    assert failed.returncode == 1
    assert "--card: #ffffff -> #f5f5f5" in failed.stdout
    assert json.loads((tmp_path / "fourup-report/report.json").read_text())["counts"] == {"changed": 1}


def test_a_page_that_lost_its_font_gets_no_baseline_unless_that_is_allowed(tmp_path):
    (tmp_path / "screens").mkdir()
    font = "<style>@font-face { font-family: House; src: url(house.woff2) } h1 { font-family: House }</style>"
    (tmp_path / "screens/card.html").write_text(CARD + font)
    (tmp_path / "fourup.toml").write_text(EXAMPLE)
    refused = fourup(tmp_path, "golden", "update")
    assert refused.returncode == 1
    assert "house.woff2" in refused.stdout
    assert not list(tmp_path.glob("goldens/**/*.png"))

    (tmp_path / "fourup.toml").write_text(f'{EXAMPLE}\nallow_missing = ["*.woff2"]')
    assert fourup(tmp_path, "golden", "update").returncode == 0
    assert len(list(tmp_path.glob("goldens/**/*.png"))) == 1


def test_audit_prints_a_listing_and_is_strict_on_request(tmp_path):
    (tmp_path / "blank.html").write_text("<div id=root></div>")
    listed = fourup(tmp_path, "corpus", "audit", "blank.html", "--json")
    assert listed.returncode == 0
    assert [(audit["id"], audit["verdict"]) for audit in json.loads(listed.stdout)] == [("blank.html", "unusable")]
    strict = fourup(tmp_path, "corpus", "audit", "blank.html", "--strict")
    assert strict.returncode == 1
    assert "The picture is blank." in strict.stdout
    assert (tmp_path / "fourup-audit/index.html").exists()
