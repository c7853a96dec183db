"""The commands and health checks of docker-compose.yml and the Dockerfile, run as plain processes."""

import json
import re
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import psycopg
import pytest
import yaml

from tests.processes import FOURUP, PATIENCE, Process, environment, free_port
from tests.system.load import path_of

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
IMAGE_CHECK = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
KEY = "a-long-random-string"
GIVEN = {"FOURUP_API_KEY": KEY, "POSTGRES_PASSWORD": "another-one"}


def local(text, ports):
    """Only the addresses differ from the containers': free ports on loopback."""
    text = re.sub(r"\$\{(\w+):[-?](.*)\}", lambda match: GIVEN.get(match[1], match[2]), text)
    text = re.sub("8000|6379|5432", lambda match: ports[match[0]], text)
    text = re.sub(r"0\.0\.0\.0|(?<=//)redis(?=:)|(?<=@)postgres(?=:)", "127.0.0.1", text)
    return {"fourup": FOURUP, "python": sys.executable}.get(text, text)


class Service(Process):
    def __init__(self, name, folder, ports):
        def here(text):
            return local(text, ports)

        service = SERVICES[name]
        command = service["command"]
        check = service["healthcheck"]["test"][1:] if "healthcheck" in service else IMAGE_CHECK
        if name == "redis":
            command = [*command, "--bind", "127.0.0.1", "--port", "6379"]
            check = [check[0], "-p", "6379", *check[1:]]
        else:
            command = ["fourup", *command]
        self.check = [*map(here, check)]
        variables = {variable: here(value) for variable, value in service.get("environment", {}).items()}
        variables["http_proxy"] = f"http://127.0.0.1:{ports['proxy']}"
        variables["no_proxy"] = variables["NO_PROXY"] = ""
        super().__init__(map(here, command), folder / name, env=environment(home=folder / name) | variables)

    def ready(self):
        return subprocess.run(self.check, capture_output=True, **self.options).returncode == 0


@pytest.fixture
def ports(postgres_url):
    """PostgreSQL has the database that its image makes, which is named after the user. The proxy answers nobody."""
    name = SERVICES["postgres"]["environment"]["POSTGRES_USER"]
    with psycopg.connect(postgres_url, autocommit=True) as admin, socket.socket() as proxy:
        proxy.bind(("127.0.0.1", 0))
        admin.execute(f"CREATE DATABASE {name}")
        found = {"8000": free_port(), "6379": free_port(), "5432": admin.info.port, "proxy": proxy.getsockname()[1]}
        yield {usual: str(port) for usual, port in found.items()}
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_the_services_become_healthy_and_render_for_a_caller_with_the_key(tmp_path, ports):
    subprocess.run([ports.get(part, part) for part in SERVICES["postgres"]["healthcheck"]["test"][1:]], check=True)
    with (
        Service("redis", tmp_path, ports),
        Service("worker", tmp_path, ports),
        Service("api", tmp_path, ports),
        httpx.Client(base_url=f"http://127.0.0.1:{ports['8000']}", timeout=PATIENCE, trust_env=False) as client,
    ):
        assert client.get("/readyz").json()["mode"] == "fleet"
        assert client.get(path_of({})).status_code == 401
        assert client.get(path_of({}), headers={"Authorization": f"Bearer {KEY}"}).content.startswith(b"\x89PNG")
    assert not list(tmp_path.rglob("*.sqlite"))


def test_workers_cannot_reach_the_database():
    assert not set(SERVICES["worker"]["networks"]) & set(SERVICES["postgres"]["networks"])
