"""A server behind a proxy that takes off a path prefix."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import sync_playwright

from renderer.environment import find_chromium
from tests.processes import PATIENCE, Api

PREFIX = "/taste/four"
FORWARDED = {"x-forwarded-proto": "https, http", "x-forwarded-prefix": f"{PREFIX}/", "host": "localhost"}
START = {"seed": 7, "prefetch": False, "viewport": "640x400", "bundles": ["fourup__analytics"]}


class Proxy(BaseHTTPRequestHandler):
    """It adds no header, as nginx by default."""

    def do_GET(self):
        if not self.path.startswith(f"{PREFIX}/"):
            self.server.strays.append(self.path)
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        kind = {"content-type": self.headers.get("content-type", "application/json")}
        answer = self.server.client.request(self.command, self.path.removeprefix(PREFIX), content=body, headers=kind)
        self.send_response(answer.status_code)
        self.send_header("content-type", answer.headers.get("content-type", ""))
        self.end_headers()
        self.wfile.write(answer.content)

    do_POST = do_GET

    def log_message(self, *_):
        pass


def assert_public(client, root):
    started = client.post("/v1/elicitations", json=START)
    assert started.headers["location"] == f"{root}/v1/elicitations/{started.json()['id']}"
    assert started.json()["round"]["cards"][0]["url"].startswith(f"{root}/v1/cards/")
    moved = client.get("/v1/bundles/?limit=1")
    assert (moved.status_code, moved.headers["location"]) == (307, f"{root}/v1/bundles?limit=1")


def test_addresses_follow_the_proxys_headers(server):
    with httpx.Client(base_url=server, headers=FORWARDED, timeout=PATIENCE, trust_env=False) as client:
        assert_public(client, f"https://localhost{PREFIX}")
        moved = client.get("/v1/knobs/", headers={"x-forwarded-prefix": "@elsewhere.example"})
        assert moved.headers["location"] == "https://localhost/v1/knobs"


def test_addresses_follow_the_setting(tmp_path, server_home):
    with (
        Api(tmp_path, home=server_home, public_url=f"https://example.com{PREFIX}/", slots=1) as api,
        httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False) as client,
    ):
        assert_public(client, f"https://example.com{PREFIX}")


@pytest.fixture
def proxy(client):
    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.client, proxy.strays = client, []
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        yield proxy
        proxy.shutdown()


def test_the_reference_and_the_studio_stay_under_the_prefix(proxy, client):
    root = f"http://127.0.0.1:{proxy.server_port}{PREFIX}"
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(None)).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(f"{root}/docs")
        page.locator('[data-path="/healthz"]').click()
        page.get_by_role("button", name="Try it out").click()
        with page.expect_response(lambda response: "healthz" in response.url) as tried:
            page.get_by_role("button", name="Execute").click()
        assert tried.value.url == f"{root}/healthz"
        with page.expect_response(lambda response: "/v1/cards/" in response.url) as card:
            page.goto(f"{root}/pick/{client.post('/v1/elicitations', json=START).json()['id']}")
        assert card.value.ok and card.value.url.startswith(root)
    assert proxy.strays == []
