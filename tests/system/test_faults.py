"""Faults under load, with real processes. Each way of running checks the pictures of the other."""

import signal

import psutil
import pytest

from tests.processes import Worker, alive, wait_for
from tests.system import deployment as faults
from tests.system.deployment import Deployment
from tests.system.load import BUNDLE, VIEWPORT, Load, assert_retryable, new_knobs, path_of
from worker.fleet.redis_cache import CACHE


@pytest.fixture(scope="module")
def deployments(tmp_path_factory):
    with (
        Deployment(tmp_path_factory.mktemp("embedded"), fleet=False) as embedded,
        Deployment(tmp_path_factory.mktemp("fleet"), fleet=True) as fleet,
    ):
        yield {"embedded": (embedded, fleet), "fleet": (fleet, embedded)}
    assert not any(process.survivors for process in (*embedded.processes, *fleet.processes))


@pytest.fixture
def ways(deployments):
    for deployment, _ in deployments.values():
        deployment.wait_until_ready()
    return deployments


@pytest.mark.parametrize(
    ("way", "fault", "callers_see"),
    [
        ("embedded", faults.kill_browser, "nothing"),
        ("embedded", faults.stop_api, "no connection"),
        ("embedded", faults.kill_api, "no connection"),
        ("fleet", faults.kill_browser, "nothing"),
        ("fleet", faults.kill_worker, "retryable errors"),
        ("fleet", faults.stop_worker, "retryable errors"),
        ("fleet", faults.kill_redis, "retryable errors"),
        ("fleet", faults.flush_redis, "retryable errors"),
        ("fleet", faults.fill_redis, "retryable errors"),
        ("fleet", faults.kill_api, "no connection"),
    ],
)
def test_every_request_ends_well_the_batch_finishes_and_service_resumes(ways, way, fault, callers_see):
    deployment, reference = ways[way]
    client = deployment.client
    stimuli = [{"bundle": BUNDLE, "viewport": VIEWPORT, "knobs": new_knobs()} for _ in range(8)]
    with Load(deployment.api.url) as load:
        load.wait_for_pictures()
        batch_url = client.post("/v1/batches", json={"stimuli": stimuli}).json()["url"]
        fault(deployment)
        load.wait_for_pictures()

    for outcome in load.outcomes:
        if outcome.ok:
            assert outcome.response.content == reference.client.get(outcome.path).content
        elif outcome.response is None:
            assert callers_see == "no connection"
        else:
            assert callers_see != "nothing", outcome.response.text
            assert_retryable(outcome.response)
    batch = wait_for(lambda: (batch := client.get(batch_url).json())["state"] != "running" and batch, "the batch")
    assert (batch["state"], batch["done"], batch["failed"]) == ("finished", 8, 0)
    assert (
        client.get(batch["items"][-1]["card"]["url"]).content
        == reference.client.get(path_of(stimuli[-1]["knobs"])).content
    )


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_callers_do_not_notice_one_worker_of_two_going(ways, how):
    fleet, _ = ways["fleet"]
    with Worker(fleet.worker.options["cwd"], fleet.redis.url) as second:
        wait_for(lambda: fleet.client.get("/readyz").json()["workers"] == 2, "the second worker")
        with Load(fleet.api.url, callers=10) as load:  # More than one worker is given, so both have renders in hand.
            load.wait_for_pictures(10)
            second.stop(how)
            load.wait_for_pictures(10)
    assert [outcome.response.text for outcome in load.outcomes if not outcome.ok] == []


def test_with_no_worker_readyz_says_so_and_only_cached_pictures_are_served(ways):
    fleet, _ = ways["fleet"]
    known = path_of(new_knobs())
    picture = fleet.client.get(known).content
    fleet.worker.stop(signal.SIGKILL)
    try:
        wait_for(lambda: not fleet.client.get("/readyz").is_success, "/readyz to fail")
        for path in ("/readyz", path_of(new_knobs())):
            response = fleet.client.get(path)
            assert_retryable(response)
            assert "fourup worker" in response.json()["detail"]
        assert fleet.client.get(known).content == picture
        assert fleet.client.get("/healthz").is_success
    finally:
        fleet.worker.start()


@pytest.mark.parametrize("way", ["embedded", "fleet"])
def test_a_damaged_picture_is_rendered_again(ways, way):
    deployment, _ = ways[way]
    path = f"/v1/render/{BUNDLE}.png?radius=1.11"  # Large enough for the disk cache to give it a file of its own.
    picture = deployment.client.get(path).content
    deployment.api.stop()  # It has a sound copy in memory.
    if deployment.redis:
        with deployment.redis.client() as client:
            for key in client.keys(CACHE + "*"):
                client.setrange(key, 100, b"damage")
    else:
        for file in (deployment.api.options["cwd"] / "home" / "cache").rglob("*.val"):
            file.write_bytes(file.read_bytes()[:-100])
    deployment.api.start()
    assert deployment.client.get(path).content == picture
    assert "damaged" in deployment.api.log.read_text()


def test_no_acknowledged_answer_is_lost_with_redis_and_the_api(ways):
    fleet, _ = ways["fleet"]
    state = fleet.client.post("/v1/elicitations", json={"seed": 1, "prefetch": False}).json()
    url = f"/v1/elicitations/{state['id']}"
    for number in (1, 2):
        state = fleet.client.post(f"{url}/answers", json={"round": number, "pick": 0}).raise_for_status().json()
    faults.flush_redis(fleet)
    faults.kill_api(fleet)
    fleet.wait_until_ready()
    assert fleet.client.get(url).json()["round"] == state["round"]
    assert fleet.client.get(state["round"]["cards"][0]["url"]).is_success


def test_a_browser_that_dies_again_and_again_leaves_no_process(ways):
    embedded, _ = ways["embedded"]
    dead = []
    for _ in range(4):
        assert embedded.client.get(path_of(new_knobs())).is_success
        browsers = embedded.api.browsers()
        dead += [process for browser in browsers for process in (browser, *browser.children(recursive=True))]
        faults.kill_browser(embedded)
    assert embedded.client.get(path_of(new_knobs())).is_success
    wait_for(lambda: not alive(dead), "the old browsers to end")
    wait_for(lambda: all(child.status() != psutil.STATUS_ZOMBIE for child in embedded.api.descendants()), "reaping")
