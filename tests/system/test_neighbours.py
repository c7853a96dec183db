"""A harmful bundle or a flood of requests costs other callers nothing but time."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.system.deployment import Deployment
from tests.system.load import Load, assert_retryable, new_knobs, path_of

HARMFUL = {
    "loops": "setTimeout(() => { for (;;); })",
    "eats-memory": "const kept = []; for (;;) kept.push(new Array(1e6).fill(kept.length / 3))",
}
DIALOGS = "alert(1); confirm(2); prompt(3); print(); onbeforeunload = (event) => event.preventDefault()"


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("fleet"), fleet=True, deadline=6, max_queue=4) as deployment:
        yield deployment


def render(fleet, name, script):
    page = f"<!doctype html><p>{name}</p><script>{script}</script>"
    fleet.client.put(f"/v1/bundles/{name}", content=page, headers={"Content-Type": "text/html"}).raise_for_status()
    return fleet.client.get(path_of({}, name))


def test_a_bundle_that_loops_eats_memory_or_opens_dialogs_harms_no_other(fleet):
    with Load(fleet.api.url, callers=1) as load, ThreadPoolExecutor() as threads:
        load.wait_for_pictures(1)
        refusals = [threads.submit(render, fleet, name, script) for name, script in HARMFUL.items()]
        assert render(fleet, "dialogs", DIALOGS).is_success
        for refusal in refusals:
            assert re.search("script did not finish|memory", refusal.result().json()["detail"])
        load.wait_for_pictures(1)
    assert [outcome.response.text for outcome in load.outcomes if not outcome.ok] == []


def test_a_flood_is_refused_in_part_and_the_rest_is_served(fleet):
    paths = [path_of(new_knobs()) for _ in range(80)]
    with ThreadPoolExecutor(len(paths)) as threads:
        responses = list(threads.map(fleet.client.get, paths))
    assert {response.status_code for response in responses} == {200, 429}
    refused = next(response for response in responses if response.status_code == 429)
    assert_retryable(refused)
    assert "FOURUP_MAX_QUEUE" in refused.json()["detail"]
    assert fleet.client.get(refused.url).is_success
