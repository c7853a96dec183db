"""The commands and health checks of docker-compose.yml and the Dockerfile, run as plain processes."""

import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import yaml

from tests.processes import FOURUP, PATIENCE, Process, environment, free_port
from tests.system.load import path_of

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
IMAGE_CHECK = json.loads(re.search(r"HEALTHCHECK .*\n +CMD (.*)", (ROOT / "Dockerfile").read_text())[1])
KEY = "a-long-random-string"


class Service(Process):
    """Only its addresses differ from the container's: free ports on loopback."""

    def __init__(self, name, folder, ports):
        def here(text):
            text = re.sub(r"\$\{(\w+).*\}", lambda match: KEY if match[1] == "FOURUP_API_KEY" else "", text)
            text = re.sub("8000|6379", lambda match: ports[match[0]], text)
            programs = {"fourup": FOURUP, "python": sys.executable}
            return programs.get(text, text.replace("0.0.0.0", "127.0.0.1").replace("//redis:", "//127.0.0.1:"))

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
        super().__init__(map(here, command), folder / name, env=environment(home=folder / name) | variables)

    def ready(self):
        return subprocess.run(self.check, capture_output=True, **self.options).returncode == 0


def test_the_services_become_healthy_and_render_for_a_caller_with_the_key(tmp_path):
    ports = {"8000": str(free_port()), "6379": str(free_port())}
    with (
        Service("redis", tmp_path, ports),
        Service("worker", tmp_path, ports),
        Service("api", tmp_path, ports),
        httpx.Client(base_url=f"http://127.0.0.1:{ports['8000']}", timeout=PATIENCE, trust_env=False) as client,
    ):
        assert client.get("/readyz").json()["mode"] == "fleet"
        assert client.get(path_of({})).status_code == 401
        assert client.get(path_of({}), headers={"Authorization": f"Bearer {KEY}"}).content.startswith(b"\x89PNG")
