import json
import signal

import httpx
import pytest

from tests.pictures import SMALL, opened
from tests.processes import PATIENCE, Api, wait_for


def ended(client, url):
    return wait_for(lambda: (batch := client.get(url).json())["state"] != "running" and batch, "the batch")


def test_a_bad_item_is_reported_and_the_rest_are_made(client):
    one = SMALL | {"vary": ["radius"], "knobs": {"shadow": 2}, "seed": 7}
    answer = client.post("/v1/batches", json={"sets": [one], "stimuli": [{"bundle": "nowhere"}, SMALL]})
    assert answer.status_code == 202
    batch = ended(client, answer.headers["location"])
    assert (batch["state"], batch["total"], batch["done"], batch["failed"]) == ("finished", 3, 2, 1)
    made, missing, single = batch["items"]
    assert made["set"] == client.post("/v1/sets", json=one).json()
    assert (missing["state"], missing["error"]["field"]) == ("failed", "bundle")
    assert opened(client.get(single["card"]["url"]).content).size == (800, 500)

    first = client.get(batch["url"], params={"limit": 2}).json()
    last = client.get(first["next"]).json()
    assert (first["items"] + last["items"], last["next"]) == (batch["items"], None)


@pytest.mark.parametrize("fault", [{"knobs": {"radius": 9}}, {"brand": "\ud800"}])
def test_a_malformed_item_is_named_by_its_place(client, fault):
    body = json.dumps({"stimuli": [SMALL | {"knobs": None}, SMALL | fault]})
    answer = client.post("/v1/batches", content=body, headers={"content-type": "application/json"})
    assert answer.status_code == 422
    assert "stimuli.1" in answer.json()["detail"]


def test_a_cancelled_batch_stops_rendering(client):
    stimuli = [SMALL | {"knobs": {"radius": step / 100, "chroma": 0.77}} for step in range(400)]
    url = client.post("/v1/batches", json={"stimuli": stimuli}).json()["url"]
    wait_for(lambda: "fourup_renders_running 0" not in client.get("/metrics").text, "the batch to start")
    assert client.delete(url).json()["state"] == "cancelled"
    wait_for(lambda: "fourup_renders_running 0" in client.get("/metrics").text, "the renders to stop")
    assert client.get(url).json()["done"] < 400


def test_a_batch_waits_for_a_browser_and_outlives_its_server(tmp_path):
    stimuli = [SMALL | {"knobs": {"radius": level}} for level in range(5)]
    with httpx.Client(timeout=PATIENCE, trust_env=False) as client:
        with Api(tmp_path, chromium=tmp_path / "no-browser") as api:
            assert client.get(f"{api.url}/readyz").status_code == 503
            batch = client.post(f"{api.url}/v1/batches", json={"stimuli": stimuli}).json()
            assert "FOURUP_CHROMIUM" in wait_for(lambda: client.get(batch["url"]).json()["waiting_for"], "a reason")
            api.stop(signal.SIGKILL)
        with Api(tmp_path) as api:
            batch = ended(client, f"{api.url}/v1/batches/{batch['id']}")
            assert (batch["done"], batch["waiting_for"]) == (5, None)
            assert len({client.get(item["card"]["url"]).content for item in batch["items"]}) == 5
