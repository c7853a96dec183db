import base64
import hmac
import json
import signal
import subprocess
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import httpx
import pytest

from tests.databases import empty_database
from tests.processes import FOURUP, PATIENCE, Api, environment, wait_for


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        status = self.server.status
        self.server.calls.append((status, self.headers, self.rfile.read(int(self.headers["content-length"]))))
        self.send_response(status)
        self.end_headers()


@pytest.fixture
def receiver():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.status, server.calls = 500, []
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def finish(api, label):
    with httpx.Client(base_url=f"{api.url}/v1", timeout=PATIENCE, trust_env=False) as client:
        start = {"label": label, "prefetch": False, "mint": False, "bundles": ["fourup__analytics"]}
        id = client.post("/elicitations", json=start).raise_for_status().json()["id"]
        for number, pick in ((1, 0), (2, "done"), (2, "done")):
            client.post(f"/elicitations/{id}/answers", json={"round": number, "pick": pick}).raise_for_status()
    return id


def test_a_notice_is_signed_outlives_its_node_and_is_accepted_once(tmp_path, receiver, postgres_url):
    shared = {"database_url": empty_database(postgres_url), "webhook_url": f"http://127.0.0.1:{receiver.server_port}/"}
    with Api(tmp_path / "a", slots=1, **shared) as first:
        ids = [finish(first, "Sam")]
        wait_for(lambda: "tried again in 2 s" in first.log.read_text(), "a second attempt")
        first.stop(signal.SIGKILL)
        assert ids[0] not in first.log.read_text().partition("tried again")[2]
        refused, receiver.status = len(receiver.calls), 204
        with Api(tmp_path / "b", slots=1, **shared) as second, first:
            ids += [finish(node, "Kim") for node in (first, second, first)]
            wait_for(lambda: len(receiver.calls) >= refused + len(ids), "the notices")
            time.sleep(1.5)  # Each node looks once more.

    notices = [json.loads(body) for status, _, body in receiver.calls if status == 204]
    assert sorted(notice["data"]["id"] for notice in notices) == sorted(ids)
    assert {(it["type"], it["data"]["result"]["pack"]["gates"]) for it in notices} == {
        ("elicitation.packs_ready", "passed")
    }
    assert len({headers["webhook-id"] for _, headers, _ in receiver.calls}) == len(ids)
    command = [FOURUP, "elicitations", "webhook-secret"]
    secret = subprocess.check_output(command, env=environment(home=tmp_path / "c", **shared), text=True)
    for _, headers, body in receiver.calls:
        signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
        signature = hmac.digest(base64.b64decode(secret.removeprefix("whsec_")), signed, "sha256")
        assert headers["webhook-signature"] == f"v1,{base64.b64encode(signature).decode()}"
