import contextlib
import http.client
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.pictures import SCREEN, SMALL
from tests.processes import PATIENCE, Api, wait_for

ELSEWHERE = {"origin": "https://elsewhere.example", "sec-fetch-site": "cross-site"}
KEY = {"authorization": "Bearer open-sesame"}
RENDER = f"/v1/render/{SCREEN}.png?viewport=800x500"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    """A server with a key, one listed origin and small limits."""
    settings = {"cors_origins": "https://app.example", "max_queue": 2, "slots": 1, "max_request_bytes": 2000}
    with (
        Api(tmp_path_factory.mktemp("guarded"), api_key="open-sesame", **settings) as api,
        httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False) as client,
    ):
        yield client


def preflight(client, method, path, origin):
    headers = {"origin": origin, "access-control-request-method": method}
    return client.options(path, headers=headers | {"access-control-request-headers": "content-type"})


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/v1/sets", ELSEWHERE),
        ("POST", "/v1/batches", {"origin": "null"}),
        ("POST", "/v1/bundles", ELSEWHERE),
        ("GET", "/v1/bundles", {"origin": "http://127.0.0.1:1", "sec-fetch-site": "same-site"}),
        ("GET", RENDER, {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"}),
        ("GET", RENDER, {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"}),
        ("GET", "/v1/knobs", {"host": "rebound.example:8000"}),
    ],
)
def test_another_site_cannot_drive_a_local_server(client, method, path, headers):
    answer = client.request(method, path, headers=headers)
    assert answer.status_code == 403
    assert "FOURUP_" in answer.json()["detail"]


def test_the_servers_own_pages_and_a_clicked_link_are_admitted(client, server):
    clicked = {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document", "sec-fetch-user": "?1"}
    for headers in ({"origin": server}, {"sec-fetch-site": "same-origin"}, clicked):
        assert client.get(RENDER, headers=headers).status_code == 200


def test_a_page_elsewhere_drives_an_elicitation_by_its_id_without_the_key(guarded):
    assert guarded.post("/v1/elicitations", json={"prefetch": False}, headers=ELSEWHERE).status_code == 401
    started = guarded.post("/v1/elicitations", json={"prefetch": False}, headers=KEY).json()
    answers = f"/v1/elicitations/{started['id']}/answers"
    assert preflight(guarded, "POST", answers, ELSEWHERE["origin"]).status_code == 204
    answer = guarded.post(answers, json={"round": 1, "pick": 0}, headers=ELSEWHERE)
    card = guarded.get(answer.json()["round"]["cards"][0]["url"], headers=ELSEWHERE)
    assert card.headers["content-type"].startswith("image/")
    assert answer.headers["access-control-allow-origin"] == card.headers["access-control-allow-origin"] == "*"


def test_only_the_right_key_lifts_a_studys_blinding(guarded):
    study = guarded.post("/v1/studies", json={"kind": "holdout", "elicitation": {"prefetch": False}}, headers=KEY)
    sitting = guarded.post(f"/v1/studies/{study.json()['id']}/participants").json()
    url = f"/v1/elicitations/{sitting['id']}"
    callers = KEY, {}, {"authorization": "Bearer wrong"}
    assert [guarded.get(f"{url}/export", headers=it).status_code for it in callers] == [200, 409, 409]


@pytest.mark.parametrize(
    "path", [RENDER, "/v1/bundles", "/v1/elicitations", "/metrics", f"/v1/skin/{SCREEN}?viewport=800x500"]
)
def test_the_key_is_needed(guarded, path):
    for headers in ({}, {"authorization": "Bearer wrong"}):
        assert guarded.get(path, headers=headers).status_code == 401
    assert guarded.head(path).status_code == 401
    assert guarded.get(path, headers=KEY).status_code == 200


def test_urls_name_the_address_that_the_caller_used(client):
    proxied = {"host": "fourup.localhost", "x-forwarded-proto": "https"}
    sweep = client.post("/v1/sweeps", json=SMALL | {"vary": ["radius"]}, headers=proxied).json()
    assert sweep["cells"][0]["url"].startswith("https://fourup.localhost/v1/cards/")


def test_only_a_listed_origin_may_read_the_operators_routes(guarded):
    assert preflight(guarded, "POST", "/v1/sets", "https://elsewhere.example").status_code == 403
    allowed = preflight(guarded, "POST", "/v1/sets", "https://app.example")
    assert (allowed.status_code, allowed.headers["access-control-allow-origin"]) == (204, "https://app.example")


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(guarded):
    for body in (b" " * 3000, iter([b" " * 1500] * 2)):
        answer = guarded.post("/v1/sets", content=body, headers=KEY | {"content-type": "application/json"})
        assert answer.status_code == 413
        assert "FOURUP_MAX_REQUEST_BYTES" in answer.json()["detail"]


def test_overload_is_a_429_that_says_when_to_come_back(guarded):
    with ThreadPoolExecutor(40) as pool:
        answers = list(pool.map(lambda step: guarded.get(f"{RENDER}&radius={step / 10}", headers=KEY), range(40)))
    assert {answer.status_code for answer in answers} == {200, 429}
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert int(refused.headers["retry-after"]) >= 1
    assert refused.json()["retryable"]
    assert guarded.get(refused.url, headers=KEY).status_code == 200


def test_the_renders_of_a_caller_who_left_are_dropped(client):
    def metric(name):
        return float(client.get("/metrics").text.partition(f"\n{name} ")[2].split()[0])

    grid = client.post("/v1/sweeps", json=SMALL | {"vary": ["typography", "radius"], "brand": "#7c2d12"}).json()
    url, before = httpx.URL(grid["sheet"]), metric("fourup_renders_total")
    with socket.create_connection((url.host, url.port)) as caller:
        caller.sendall(f"GET {url.path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
        wait_for(lambda: metric("fourup_renders_queued"), "the renders to queue")
    wait_for(lambda: not metric("fourup_renders_running"), "the renders to stop")
    assert metric("fourup_renders_total") - before < len(grid["cells"])


@pytest.mark.parametrize(
    ("path", "status"),
    [("/v1/sets", 401), ("/v1/elicitations/unknown/limits", 404), ("/v1/studies/unknown/participants", 404)],
)
def test_the_key_or_the_id_is_checked_before_the_body_is_read(guarded, path, status):
    connection = http.client.HTTPConnection(guarded.base_url.host, guarded.base_url.port, timeout=PATIENCE)
    with contextlib.closing(connection):
        connection.request("POST", path, headers={"content-type": "application/json", "content-length": "1500"})
        assert connection.getresponse().status == status


def test_a_route_without_a_key_takes_a_body_of_its_own_size(guarded):
    started = guarded.post("/v1/elicitations", json={"prefetch": False}, headers=KEY).json()
    path, candidates = f"/v1/elicitations/{started['id']}", [{"radius": 1}] * 5000
    for media_type in ("application/json", "text/plain"):
        refused = guarded.post(f"{path}/answers", content=b" " * 40_000, headers={"content-type": media_type})
        assert refused.status_code == 413
    assert len(guarded.post(f"{path}/scores", json={"candidates": candidates}).json()["scores"]) == 5000
