import os
import socket
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
from PIL import Image

from core.errors import BundleFailedError, PictureHostError
from core.settings import Settings
from service.context import open_context
from service.stimuli.jobs import job_for
from service.stimuli.remote_pictures import is_allowed
from service.stimuli.requests import StimulusRequest
from tests.pictures import opened

GREEN = (0, 160, 0)
PAGE = """<body style="margin:0"><img style="width:200px;height:200px">
<script>document.images[0].src = "http://" + "{}"</script>"""


class Host(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        Image.new("RGB", (8, 8), GREEN).save(picture := BytesIO(), "png")
        self.send_response({"/gone": 404, "/busy": 503, "/moved": 302, "/away": 302}.get(self.path, 200))
        self.send_header("Location", "/green" if self.path == "/moved" else f"http://{self.server.other}/green")
        self.send_header("Content-Type", "image/png")
        self.end_headers()
        self.wfile.write(bytes(5000) if self.path == "/huge" else picture.getvalue())

    def log_message(self, *_):
        pass


class Socks(StreamRequestHandler):
    """A SOCKS5 proxy (RFC 1928) for one GET, which leads to the test's own host whatever is asked."""

    def handle(self):
        self.request.recv(257)
        self.wfile.write(b"\5\0")
        self.request.recv(262)
        self.wfile.write(b"\5\0\0\1" + bytes(6))
        with socket.create_connection(self.server.target) as host:
            host.sendall(request := self.request.recv(65536))
            self.server.carried.append(request)
            while data := host.recv(65536):
                self.wfile.write(data)


@pytest.fixture(scope="module")
def hosts():
    """An allowed listener and one that is not."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Host) as allowed, ThreadingHTTPServer(("127.0.0.1", 0), Host) as other:
        for server in (allowed, other):
            server.asked, server.name = [], f"127.0.0.1:{server.server_port}"
            server.other = f"127.0.0.1:{other.server_port}"
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield allowed, other
        allowed.shutdown()
        other.shutdown()


@pytest.fixture(scope="module")
async def context(hosts, tmp_path_factory):
    settings = Settings(home=tmp_path_factory.mktemp("home"), picture_hosts=[hosts[0].name], max_picture_bytes=4000)
    async with open_context(settings) as context:
        yield context


async def colour(context, folder, address, **fields):
    (folder / "page.html").write_text(PAGE.format(address))
    job = await job_for(context, StimulusRequest(bundle="page.html", **{"viewport": "200x200"} | fields), folder)
    return opened(await context.renders.get(job)).convert("RGB").getpixel((100, 100))


@pytest.mark.parametrize(
    ("url", "allowed"),
    [
        ("https://Images.example/a.jpg?w=1", True),
        ("https://images.example:443/a.jpg", True),
        ("https://a.cdn.example/a.jpg", True),
        ("https://images.example:8443/a.jpg", False),
        ("https://images.example.other.example/a.jpg", False),
        ("https://images.example@other.example/a.jpg", False),
        ("https://notcdn.example/a.jpg", False),
        ("ws://images.example/", False),
        ("http://[", False),
    ],
)
def test_a_host_is_matched_whole(url, allowed):
    assert is_allowed(url, ["https://images.example/", "*.CDN.example"]) is allowed


@pytest.mark.anyio
async def test_a_picture_is_fetched_once_and_kept(context, hosts, tmp_path):
    address = f"{hosts[0].name}/once"
    assert await colour(context, tmp_path, address) == GREEN
    assert await colour(context, tmp_path, address, viewport="300x200") == GREEN
    async with open_context(context.settings) as later:
        assert await colour(later, tmp_path, address) == GREEN
    assert hosts[0].asked.count("/once") == 1


@pytest.mark.anyio
async def test_redirects_are_followed_on_allowed_hosts_alone(context, hosts, tmp_path):
    allowed, other = hosts
    assert await colour(context, tmp_path, f"{allowed.name}/moved") == GREEN
    with pytest.raises(BundleFailedError, match="FOURUP_PICTURE_HOSTS"):
        await colour(context, tmp_path, f"{allowed.name}/away")
    assert await colour(context, tmp_path, f"{other.name}/green") != GREEN
    assert other.asked == []


@pytest.mark.anyio
async def test_a_missing_picture_is_a_placeholder_but_a_failing_host_is_an_error(context, hosts, tmp_path):
    assert await colour(context, tmp_path, f"{hosts[0].name}/gone") != GREEN
    with pytest.raises(PictureHostError, match="503"):
        await colour(context, tmp_path, f"{hosts[0].name}/busy")
    with pytest.raises(BundleFailedError, match="FOURUP_MAX_PICTURE_BYTES"):
        await colour(context, tmp_path, f"{hosts[0].name}/huge")


@pytest.mark.anyio
async def test_a_socks_proxy_is_used_and_an_unknown_kind_is_named(context, hosts, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with ThreadingTCPServer(("127.0.0.1", 0), Socks) as proxy:
        proxy.target, proxy.carried = hosts[0].server_address, []
        threading.Thread(target=proxy.serve_forever, args=[0.05], daemon=True).start()
        monkeypatch.setenv("ALL_PROXY", f"socks4://127.0.0.1:{proxy.server_address[1]}")
        with pytest.raises(PictureHostError, match="ALL_PROXY"):
            await colour(context, tmp_path, f"{hosts[0].name}/proxied")
        monkeypatch.setenv("ALL_PROXY", f"socks5://127.0.0.1:{proxy.server_address[1]}")
        assert await colour(context, tmp_path, f"{hosts[0].name}/proxied") == GREEN
        proxy.shutdown()
    assert [request.split()[1] for request in proxy.carried] == [b"/proxied"]
