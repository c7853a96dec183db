import subprocess

from PIL import Image

from tests.processes import FOURUP, environment


def run(home, *arguments):
    command = [FOURUP, "study", "ratings", *arguments]
    return subprocess.run(command, env=environment(home=home), capture_output=True, text=True)


def test_it_prints_every_part_beside_its_baselines(tmp_path):
    done = run(tmp_path, "--seeds", "1", "--jobs", "1", "--plot", tmp_path / "new" / "curves.png")
    assert done.returncode == 0, done.stderr
    for text in ("not people", "| two regions | linear, mixed |", "| best_worst |", "| alike |", "| changed |"):
        assert text in done.stdout
    with Image.open(tmp_path / "new" / "curves.png") as plot:
        assert plot.width > 1000


def test_a_plot_without_its_part_is_refused_before_the_run(tmp_path):
    done = run(tmp_path, "contexts", "--plot", tmp_path / "curves.png")
    assert done.returncode == 2 and "tastes" in done.stderr and not done.stdout


def test_an_unknown_part_is_named(tmp_path):
    done = run(tmp_path, "flavours")
    assert done.returncode == 2 and "flavours" in done.stderr and "reranking" in done.stderr
