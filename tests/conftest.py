import os
import signal

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command does, and before numpy is imported.

import pytest

from core.settings import Settings
from tests.processes import Redis, Worker, postgres

# A background job inherits an ignored SIGINT, and would pass that on to the programs that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def _own_settings(tmp_path_factory):
    """Keep the tests away from the home, Redis and database of whoever runs them."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("FOURUP_") and name != "FOURUP_CHROMIUM":
                patch.delenv(name)
        patch.setenv("FOURUP_HOME", str(tmp_path_factory.mktemp("default-home")))
        yield


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home")


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server.url


@pytest.fixture(scope="session")
def fleet_settings(redis_url, tmp_path_factory):
    """Settings under which renders go to a running Celery worker."""
    with Worker(tmp_path_factory.mktemp("worker"), redis_url):
        yield Settings(home=tmp_path_factory.mktemp("fleet-home"), redis_url=redis_url)


@pytest.fixture(scope="session")
def postgres_url():
    with postgres() as url:
        yield url
