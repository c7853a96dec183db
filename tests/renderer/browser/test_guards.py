"""A bundle reaches no network and no file, and one that misbehaves harms no other."""

import asyncio
import select
import socket

import pytest

from core.errors import BrowserLostError, BundleFailedError
from renderer.job import Frame
from tests.renderer.camera import GREEN, KINDS, Camera, look, page

pytestmark = pytest.mark.anyio

FINE = page("<div style='height:50px;background:green'></div>")
WAYS_OUT = """
<link rel=preconnect href=SITE><link rel=prefetch href=SITE/p><link rel=stylesheet href=SITE/s.css>
<style>@import "SITE/i.css";
@font-face{font-family:Far;src:url(SITE/f.ttf)} p{font-family:Far;background:url(SITE/b.png)}</style>
<p>text</p><img src=SITE/i.png><iframe src=SITE/f></iframe>
<object data=SITE/o></object><video src=SITE/v autoplay muted></video>
<script src=SITE/s.js></script>
<form id=form action=SITE/post method=post></form><a id=link href=SITE/a ping=SITE/ping></a>
<script type=speculationrules>{"prefetch": [{"urls": ["SITE/r"]}]}</script>
<script>
const call = (Peer) => {
  const urls = ["stun:HOST", "turn:HOST?transport=tcp"];
  const peer = new Peer({ iceServers: [{ urls, username: "a", credential: "b" }] });
  peer.createDataChannel("out");
  return peer.setLocalDescription();
};
for (const way of [
  () => fetch("SITE/fetch", { keepalive: true }), () => import("SITE/m.js"), () => navigator.sendBeacon("SITE/beacon"),
  () => { const request = new XMLHttpRequest(); request.open("GET", "SITE/xhr"); request.send() },
  () => new WebSocket("ws://HOST"), () => new EventSource("SITE/events"), () => new WebTransport("https://HOST"),
  () => new Worker(URL.createObjectURL(new Blob(["fetch('SITE/worker')"]))), () => call(RTCPeerConnection),
  () => call(document.body.appendChild(document.createElement("iframe")).contentWindow.RTCPeerConnection),
  () => open("SITE/popup"), () => form.submit(), () => link.click(), () => location.assign("SITE/away"),
]) setTimeout(async () => way());
</script>"""


async def test_nothing_gets_out(camera):
    with socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams:
        datagrams.bind(stream.getsockname())
        host = "{}:{}".format(*stream.getsockname())
        ways = WAYS_OUT.replace("SITE", f"http://{host}")
        html = FINE + ways.replace("HOST", host)
        assert (await camera.pixels(html, allow_missing=("*",)))[10, 10].tolist() == list(GREEN)
        blocked = (await camera.measurements(html, allow_missing=("*",))).blocked
        assert await asyncio.to_thread(select.select, [stream, datagrams], [], [], 0.5) == ([], [], [])
    assert {f"http://{host}/{path}" for path in ("fetch", "i.png", "f.ttf", "xhr", "s.js")} <= set(blocked)


async def test_no_file_outside_the_bundle_is_read(camera, tmp_path):
    (tmp_path / "secret.css").write_text("div{background:red!important}")
    paths = (f"file://{tmp_path}/secret.css", f"{tmp_path}/secret.css", f"../../../../..{tmp_path}/secret.css")
    links = "".join(f"<link rel=stylesheet href='{path}'><iframe hidden src='{path}'></iframe>" for path in paths)
    with pytest.raises(BundleFailedError, match=r"lacks the stylesheet file://\S+/secret\.css"):
        await camera.picture(FINE + links)
    assert await camera.picture(FINE + links, allow_missing=("secret.css",)) == await camera.picture(FINE)


@pytest.mark.parametrize(
    "mischief",
    [
        "<script>alert(1); confirm(2); prompt(3); print(); onbeforeunload = () => 'stay'</script>",
        "<script>location.href = 'about:blank'</script>",
        "<script>setTimeout(() => location.reload(), 100)</script>",
        "<script>setTimeout(() => history.back(), 100)</script>",
        "<script>window.close()</script>",
        "<meta http-equiv=refresh content='0;url=/elsewhere'>",
        "<script>throw new Error('broken')</script>",
    ],
)
async def test_dialogs_navigation_and_errors_leave_the_picture(camera, mischief):
    assert await camera.picture(FINE + mischief) == await camera.picture(FINE)


async def test_a_remote_picture_is_a_neutral_placeholder_unless_it_is_stored(camera):
    html, url = page("<img src='https://pictures.test/a' width=50 height=50>"), "https://pictures.test/a"
    stored = (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="green"/></svg>'
    )
    assert (await camera.pixels(html))[25, 25].tolist() == [140] * 3
    assert (await camera.pixels(html, files={url: stored}))[25, 25].tolist() == list(GREEN)


async def test_bundles_that_hang_or_eat_memory_fail_alone():
    camera = Camera(deadline=4)
    looping = page("<script>setTimeout(() => { for (;;); })</script>")
    eating = page("<script>const heap = []; for (;;) heap.push(new Array(1e7).fill(0.5))</script>")
    async with camera.engine:
        before = await camera.picture(KINDS["v4"])
        hung = asyncio.gather(*(camera.picture(looping, look(radius=it)) for it in range(5)), return_exceptions=True)
        assert await camera.picture(KINDS["v4"]) == before
        assert not hung.done()
        with pytest.raises((BrowserLostError, BundleFailedError), match=r"memory|did not finish"):
            await camera.picture(eating)
        assert all(isinstance(error, BundleFailedError) and "FOURUP_DEADLINE" in str(error) for error in await hung)
        assert await camera.picture(KINDS["v4"], fresh=True) == before


async def test_a_page_cannot_take_unbounded_buffers(camera):
    html = page(
        "<script>const held = []; try { while (held.length < 40) held.push(new Uint8Array(2e8)) }"
        "catch { document.write('<div style=height:50px;background:green></div>') }</script>"
    )
    assert await camera.picture(html) == await camera.picture(FINE)


async def test_a_page_past_the_height_limit_is_refused(camera):
    with pytest.raises(BundleFailedError, match=r"900000 px tall.*FOURUP_MAX_PAGE_HEIGHT"):
        await camera.picture(page("<div style='height:900000px'></div>"), frame=Frame(full_page=True))


async def test_css_past_the_nesting_limit_is_refused(camera):
    with pytest.raises(BundleFailedError, match=r"100000 brackets deep.*FOURUP_MAX_CSS_NESTING"):
        await camera.picture(page(f"<style>{'& a{' * 100_000}</style>"))
    quoted = f"<style>p::after{{content:'{'(' * 99}'}}</style><script>const css = '<style>{'{' * 99}'</script>"
    assert await camera.picture(FINE + quoted) == await camera.picture(FINE)
