"""Installs into empty environments, used from a folder whose own packages have the names of ours."""

import contextlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import httpx
import pytest

from tests.pictures import opened
from tests.processes import PATIENCE, Api, Redis, Worker

ROOT = Path(__file__).parents[2]
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"][
    "packages"
]
UV = Path(sys.executable).with_name("uv")


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A repository with the checkout as it is now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    git = ["git", f"--git-dir={folder}/.git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    run("git", "init", cwd=folder)
    run(*git, "--work-tree=.", "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message=Snapshot", cwd=folder)
    return folder


def install(source, repository, folder):
    if source == "wheel":
        run(UV, "build", "--wheel", "--out-dir", folder, cwd=ROOT)
        (requirement,) = folder.glob("*.whl")
    else:
        requirement = f"git+{repository.as_uri()}"
    run(UV, "venv", "--python", sys.executable, "environment", cwd=folder)
    run(UV, "pip", "install", "--python", "environment", "-c", ROOT / "scripts" / "pins.txt", requirement, cwd=folder)
    return folder / "environment"


@pytest.mark.parametrize(("source", "fleet"), [("wheel", True), ("git", False)], ids=["wheel, fleet", "git, embedded"])
def test_an_install_renders_a_set_and_serves_the_studio(repository, tmp_path, source, fleet):
    environment = install(source, repository, tmp_path)
    (installed,) = environment.glob("lib/*/site-packages")
    shipped = run("git", "ls-files", "-z", *PACKAGES, cwd=repository).strip("\0").split("\0")
    assert [name for name in shipped if not (installed / name).is_file()] == []

    work, program = tmp_path / "work", environment / "bin" / "fourup"
    for name in (*PACKAGES, "celeryconfig"):
        (work / name).mkdir(parents=True)
        (work / name / "__init__.py").write_text("import os; print('The wrong', __name__, flush=True); os._exit(9)")
    with contextlib.ExitStack() as stack:
        redis_url = stack.enter_context(Redis(tmp_path)).url if fleet else None
        if fleet:
            stack.enter_context(Worker(work, redis_url, program))
        api = stack.enter_context(Api(work, program, redis_url=redis_url))
        client = stack.enter_context(httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False))

        def fetch(url):
            return client.get(url, follow_redirects=True).raise_for_status()

        pack = fetch("/v1/packs").json()[0]["id"]
        body = {"bundle": "fourup__analytics", "vary": ["typography"], "pack": pack, "viewport": "800x500"}
        made = client.post("/v1/sets", json=body).raise_for_status().json()
        pictures = {fetch(card["url"]).content for card in made["cards"]}
        assert [opened(picture).size for picture in pictures] == [(800, 500)] * 4
        assert opened(fetch(made["sheet"]).content).width > 800
        client.post("/v1/elicitations", json={"prefetch": False}).raise_for_status()

        parts = re.findall(r'<(?:script|link)[^>]* (?:src|href)="([^"]+)"', fetch("/").text)
        assert parts
        assert all(fetch(client.base_url.join(part)).content for part in parts)
