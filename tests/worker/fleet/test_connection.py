"""Both clients, ours and Celery's, against a Redis that speaks TLS with a certificate of its own making."""

import subprocess

import pytest
from kombu.exceptions import OperationalError

from core.settings import Settings
from tests.processes import Redis, Worker, free_port
from tests.worker.jobs import assets, new_job
from worker.fleet.connection import open_store
from worker.fleet.tasks import celery_app
from worker.opening import open_renders

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def tls(tmp_path_factory):
    """The server, and the parts of its URL. Its certificate is for 127.0.0.1 alone."""
    folder, port = tmp_path_factory.mktemp("tls"), free_port()
    make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    names = ["-subj", "/CN=redis", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*make.split(), *names], cwd=folder, check=True, capture_output=True)
    options = f"--tls-port {port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no".split()
    with Redis(folder, *options) as server:
        with server.client() as client:
            client.execute_command("ACL SETUSER fleet on >p;a/ss ~* &* +@all")
        yield server, {"login": "fleet:p%3Ba%2Fss", "port": port, "cert": folder / "cert.pem"}


def logins(server):
    with server.client() as client:
        return client.info("commandstats").get("cmdstat_auth", {}).get("calls", 0)


@pytest.mark.parametrize(
    "url",
    [
        "rediss://{login}@127.0.0.1:{port}/0",
        "rediss://{login}@127.0.0.1:{port}/0?socket_timeout=5",
        "rediss://{login}@localhost:{port}/0?ssl_ca_certs={cert}",
    ],
)
async def test_no_password_goes_to_a_server_that_is_not_trusted(tls, url):
    server, parts = tls
    url, before = url.format(**parts), logins(server)
    async with open_store(url) as store:
        assert "certificate that is not trusted" in await store.problem()
    with celery_app(url) as app:
        for connection in (app.connection_for_read(), app.connection_for_write()):
            with connection, pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
                connection.ensure_connection(max_retries=0)
    assert logins(server) == before


async def test_the_check_can_be_turned_off_for_both(tls):
    url = "rediss://{login}@localhost:{port}?ssl_cert_reqs=CERT_NONE".format(**tls[1])
    async with open_store(url) as store:
        assert await store.problem() is None
    with celery_app(url) as app, app.connection_for_write() as connection:
        assert connection.default_channel.client.acl_whoami() == "fleet"


async def test_a_fleet_renders_over_tls_with_the_options_on_every_connection(tls, tmp_path):
    server, parts = tls
    url = "rediss://{login}@127.0.0.1:{port}/0?ssl_ca_certs={cert}&db=3&socket_timeout=9&client_name=ours"
    url = url.format(**parts)
    with Worker(tmp_path, url, slots=1), server.client() as client:
        async with open_renders(Settings(redis_url=url), assets) as renders:
            assert (await renders.get(new_job())).startswith(b"\x89PNG")
            assert {(it["db"], it["name"]) for it in client.client_list() if it["user"] == "fleet"} == {("3", "ours")}
