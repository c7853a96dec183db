import json
import subprocess

from PIL import Image

from tests.processes import FOURUP, environment


def test_it_writes_tables_plots_and_json_for_every_condition(tmp_path):
    command = [FOURUP, "study", "simulate", "--clients", "2", "--jobs", "2", "--json"]
    done = subprocess.run(command, cwd=tmp_path, env=environment(home=tmp_path), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    results = json.loads(done.stdout)["results"]
    assert {(it["arm"], it["error"]) for it in results} >= {("best_worst", 0), ("pick", 0.25), ("fixed_pack", 0.15)}
    text = (tmp_path / "simulation" / "simulation.md").read_text()
    assert "simulations, not people" in text and "| non-adaptive | worst_flaw |" in text
    with Image.open(tmp_path / "simulation" / "simulation.png") as plots:
        assert plots.width > 1000
