import hashlib
import json
import subprocess
import sys

import pytest

from tests.pictures import SCREEN, TEXT_ONLY, opened
from tests.processes import FOURUP, environment


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")
    (folder / "words.html").write_text(TEXT_ONLY)
    return folder


def fourup(folder, line, **settings):
    env = environment(home=folder / "home", **settings)
    return subprocess.run([FOURUP, *line.split()], cwd=folder, env=env, capture_output=True, text=True)


def test_render_takes_a_file_and_makes_the_folder_that_it_writes_to(folder):
    done = fourup(folder, "render words.html --knob contrast=Stark --mode dark --viewport 400x300 -o out/a.webp")
    assert done.returncode == 0, done.stderr
    picture = opened((folder / "out/a.webp").read_bytes())
    assert (picture.format, picture.size) == ("WEBP", (400, 300))
    assert max(picture.convert("RGB").getpixel((390, 290))) < 60


def test_set_writes_four_pictures_a_sheet_and_a_manifest(folder):
    done = fourup(folder, f"set {SCREEN} --vary radius --knob chroma=3 --viewport 800x500 -o set --json")
    manifest = json.loads((folder / "set/manifest.json").read_text())
    assert json.loads(done.stdout) == manifest
    assert manifest["control"]["ok"]
    written = {hashlib.sha256((folder / "set" / card["file"]).read_bytes()).hexdigest() for card in manifest["cards"]}
    assert written == {card["sha256"] for card in manifest["cards"]}
    assert len(written) == 4
    assert opened((folder / "set" / manifest["sheet"]).read_bytes()).width > 2 * 800


def test_sweep_writes_a_sheet(folder):
    assert fourup(folder, "sweep words.html --vary typography --viewport 400x300 -o sweep.jpg").returncode == 0
    sheet = opened((folder / "sweep.jpg").read_bytes())
    assert (sheet.format, sheet.width // 400, sheet.height // 300) == ("JPEG", 3, 2)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        (f"render {SCREEN} --knob raduis=3 -o bad.png", "radius"),
        (f"render {SCREEN} --knob radius -o bad.png", "NAME=VALUE"),
        (f"render {SCREEN} -o bad.gif", ".webp"),
        ("render nowhere -o bad.png", "fourup corpus list"),
        (f"set {SCREEN} -o bad", "knob to vary"),
        ("serve --host 0.0.0.0", "FOURUP_API_KEY"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(folder, line, hint):
    done = fourup(folder, line)
    assert done.returncode == 2
    assert hint in done.stderr
    assert "Traceback" not in done.stderr
    assert not list(folder.glob("bad*"))


def test_doctor_renders_and_names_a_missing_browser(folder):
    sound = fourup(folder, "doctor --json")
    assert (sound.returncode, json.loads(sound.stdout)[-1]["id"]) == (0, "picture")
    broken = fourup(folder, "doctor", chromium=folder / "no-browser")
    assert broken.returncode == 2
    assert "FOURUP_CHROMIUM" in broken.stdout


def test_help_imports_nothing_heavy():
    script = "import sys, cli.main; cli.main.build(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"asyncio", "fastapi", "numpy", "playwright", "pydantic", "rich", "sqlalchemy"} & set(modules)
