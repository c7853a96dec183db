import httpx
import pytest

from tests.processes import PATIENCE, Api


@pytest.fixture(scope="session")
def server_home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def server(tmp_path_factory, server_home):
    """The base URL of a real `fourup serve` under default settings."""
    with Api(tmp_path_factory.mktemp("api"), home=server_home) as api:
        yield api.url


@pytest.fixture(scope="session")
def client(server):
    with httpx.Client(base_url=server, timeout=PATIENCE, trust_env=False) as client:
        yield client
