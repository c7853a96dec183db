"""Runs the examples of the README and of docs/frontends.md."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import FOURUP, environment
from tests.service.card import CARD

PAGES = "".join((Path(__file__).parents[2] / name).read_text() for name in ("README.md", "docs/frontends.md"))
# Those that install are left to tests/system/test_install.py.
EXAMPLES = re.findall(r"^```(sh|python)\n(?!scripts/)(.*?)^```", PAGES, re.MULTILINE | re.DOTALL)
PROGRAMS = {"sh": ["sh", "-ec"], "python": [sys.executable, "-c"]}


@pytest.mark.parametrize(("language", "code"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_example_runs(language, code, server, server_home, tmp_path):
    (tmp_path / "dist").mkdir()  # The reader's own app.
    for page in ("index", "orders"):
        (tmp_path / "dist" / f"{page}.html").write_text(CARD)
    path = f"{Path(FOURUP).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*PROGRAMS[language], code.replace("http://127.0.0.1:8000", server)],
        cwd=tmp_path,
        env=environment(home=server_home) | {"PATH": path, "no_proxy": "*"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
