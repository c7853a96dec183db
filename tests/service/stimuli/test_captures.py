"""A page behind a login, on a server of the test's own."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

from core.errors import InputError, NotFoundError
from renderer.live import copying
from service.context import Context, open_context
from service.stimuli.captures import capture, url_in, with_capture
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest
from tests.pictures import opened

pytestmark = pytest.mark.anyio

SESSION = "cookie-0123456789abcdef"
FILES = {
    "/orders": ("text/html", Path(__file__).with_name("live_app.html").read_text().replace("SESSION", SESSION)),
    "/styles/app.css": (
        "text/css",
        '@import "more.css"; .theme-quiet-default { --primary: #2563eb; font: 1em Inter }',
    ),
    "/styles/more.css": (
        "text/css",
        "@import url(app.css?v=2); :not(:defined) { display: none } input { caret-color: transparent }"
        ".scroller { height: 30px; overflow: hidden } .scroller div { height: 90px; background: url(../square.svg) }",
    ),
    "/square.svg": (
        "image/svg+xml",
        '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path d="M0 0h20v20H0" fill="red"/>'
        '<path d="M20 20h20v20H20" fill="green"/></svg>',
    ),
    "/api/me": ("text/plain", "Seven orders"),
    "/blank": ("text/html", "<!doctype html><div id=root></div><script>mount()</script>"),
}


class App(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.partition("?")[0]
        if path == "/login":
            return self.reply(200, "text/html", "<input type=password>")
        if SESSION not in self.headers.get("Cookie", ""):
            return self.reply(302, "text/html", "", Location="/login")
        self.reply(200 if path in FILES else 404, *FILES.get(path, ("text/html", "Not here")))

    def reply(self, status, media_type, text, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": media_type, **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def origin():
    with ThreadingHTTPServer(("127.0.0.1", 0), App) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def login(tmp_path):
    cookies = [
        {"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}
        for name, value in (("id", SESSION), ("look", "quiet-default"))
    ]
    (path := tmp_path / "login.json").write_text(json.dumps({"cookies": cookies}), encoding="utf-8-sig")
    return path


async def test_a_copy_looks_like_the_live_page_and_holds_no_secret(settings, origin, login, tmp_path, monkeypatch):
    shots, copy = [], copying._Session.copy

    async def shoot_then_copy(session):
        shots.append(await session._page.screenshot())
        return await copy(session)

    monkeypatch.setattr(copying._Session, "copy", shoot_then_copy)
    monkeypatch.setattr("renderer.visits.stepping.PAUSE", 50)
    steps = ("fill #name Ada", "fill #pin hunter22", "click #agreed", "select #country Chad", "click #open")
    request = StimulusRequest(bundle=origin, path="/orders", steps=steps, viewport="500x400")
    async with open_context(settings) as context:
        stored = await with_capture(context, request, login, tmp_path / "page")
        picture = await context.renders.get(await job_for(context, stored, tmp_path))
    live, copied = (np.asarray(opened(it).convert("RGB"), int) for it in (shots[0], picture))
    assert (np.abs(live - copied).max(axis=2) > 8).sum() == 0
    written = "".join(path.read_text() for path in (tmp_path / "page").iterdir())
    assert "Seven orders" in written
    assert "0123456789abcdef" not in written and "hunter22" not in written


@pytest.mark.parametrize(
    ("path", "logged_in", "cause"),
    [
        ("/orders", False, r"leads to .*/login, which asks for a password.*--storage-state"),
        ("/gone?token=link-0123456789abcdef", True, r"/gone answers with status 404"),
        ("/blank", True, "stays blank.*mount is not defined"),
    ],
)
async def test_a_page_that_was_not_reached_is_refused(settings, origin, login, tmp_path, path, logged_in, cause):
    request = StimulusRequest(bundle=origin + path)
    with pytest.raises(InputError, match=cause):
        await capture(Context(settings), request, login if logged_in else None, tmp_path / "page")
    assert not (tmp_path / "page").exists()


async def test_only_an_earlier_capture_is_written_over(settings, origin, login, tmp_path):
    with pytest.raises(InputError, match="holds other files"):
        await capture(Context(settings), StimulusRequest(bundle=origin), login, tmp_path)


async def test_a_request_as_a_server_takes_it_opens_no_address(settings, origin):
    async with open_context(settings) as context:
        with pytest.raises(NotFoundError):
            await job_for(context, StimulusRequest(bundle=f"{origin}/login"))


def test_what_counts_as_an_address():
    names = ("localhost:5173/orders", " HTTPS://example.com", "localhost", "dist/index.html")
    assert [url_in(name) for name in names] == ["http://localhost:5173/orders", "HTTPS://example.com", None, None]
