import json
import subprocess

import pytest

from packs.dtcg import write_pack
from tests.packs.edits import SOUND, edited
from tests.processes import FOURUP, environment

PALE = ":root { --background: #fff; --foreground: #111; --primary: #60a5fa; --primary-foreground: #fff }"


@pytest.fixture
def fourup(tmp_path):
    def run(line):
        env = environment(home=tmp_path / "home")
        return subprocess.run([FOURUP, "packs", *line.split()], cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def shelves(fourup):
    return {pack["id"]: pack["shelf"] for pack in json.loads(fourup("list --json").stdout)}


def recommended(fourup, position):
    knobs = ",".join(f"{name}={level}" for name, level in position.items())
    return [match["id"] for match in json.loads(fourup(f"nearest -k {knobs} --json").stdout)["matches"]]


def test_a_failing_theme_is_a_draft_until_it_is_fixed(fourup, tmp_path):
    (tmp_path / "pale.css").write_text(PALE)
    failed = fourup("import pale.css --json")
    assert failed.returncode == 1, failed.stderr
    position = json.loads(failed.stdout)["position"]
    assert shelves(fourup)["pale"] == "draft"
    assert "pale" not in recommended(fourup, position)
    assert "draft" in fourup("export pale").stderr

    fixed = fourup("import pale.css --fix")
    assert fixed.returncode == 0, fixed.stdout
    assert "Changed primary (light): #60a5fa -> " in fixed.stdout
    assert shelves(fourup)["pale"] == "own"
    assert recommended(fourup, position)[0] == "pale"
    assert (tmp_path / "pale.css").read_text() == PALE


def test_a_pack_is_merged_into_a_stylesheet_with_its_fonts(fourup, tmp_path):
    (sheet := tmp_path / "app.css").write_text('@import "tailwindcss";\n.mine { color: red }\n')
    merged = fourup("export terminal --into app.css")
    assert (merged.returncode, merged.stdout) == (0, ""), merged.stderr
    assert sheet.read_text().startswith('@import "tailwindcss";\n.mine { color: red }\n\n/* fourup:start')
    assert (tmp_path / "app-fonts/jetbrains-mono/400.woff").read_bytes().startswith(b"wOFF")


def test_a_minted_pack_can_be_exported_and_is_not_overwritten(fourup):
    minted = fourup("mint -k radius=square -k typography=technical -k density=compact --brand teal --name Ours")
    assert minted.returncode == 0, minted.stdout + minted.stderr
    assert "ours: passed A B C D E F G H I J" in minted.stdout
    assert "--radius: 0" in fourup("export ours --format css").stdout
    again = fourup("mint --name ours")
    assert again.returncode == 2 and "--replace" in again.stderr


def test_check_names_each_failure_and_exits_with_1(fourup, tmp_path):
    (tmp_path / "faint.json").write_text(write_pack(edited({"input": "#cccccc"})))
    broken = json.loads(write_pack(SOUND).replace("{ramp.brand.", "{ramp.gone."))
    (tmp_path / "broken.json").write_text(json.dumps(broken))
    done = fourup("check graphite faint.json broken.json --no-browser")
    assert done.returncode == 1
    assert "graphite: passed A B C D E F G I; not run H J" in done.stdout
    assert "C input (light): ratio 1.57 on card, below the 3 for boundaries" in done.stdout
    assert "broken.json: failed A" in done.stdout and "ramp.gone" in done.stdout
    assert done.stdout.endswith("1 of 3 passed.\n")


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("check nothing.css", "There is no file nothing.css"),
        ("export graphite --format scss", "shadcn"),
        ("mint --brand blurple", "not a colour"),
        ("nearest -k radius=1 --weight radius=lots", "give a number"),
        ("nearest --must radius=0..1 --unacceptable radius=0..2", "leave no level"),
    ],
)
def test_bad_input_exits_with_2(fourup, line, says):
    done = fourup(line)
    assert done.returncode == 2 and says in done.stderr
