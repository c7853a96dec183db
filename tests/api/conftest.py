import httpx
import pytest

from corpus.bundle import Bundle
from corpus.storage.store import Corpus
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


@pytest.fixture(scope="session")
def add_bundle(server_home):
    """Imports a page into the running server's corpus, as another process would."""
    return lambda id, html: Corpus(server_home).put(Bundle(id, html)).id
