"""All the network that a page has: its bundle's own files, its mocks, and a placeholder for each remote picture."""

import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from corpus.intake.charsets import UTF8, as_utf8, encoding_of_page
from corpus.intake.loading import decode
from corpus.sites.mocks import Asked
from corpus.sites.opening import OpenVisit
from corpus.sites.site import INDEX, Place
from packs.tokens import Mode
from renderer.runtime import source

ORIGIN = "http://bundle.localhost"  # A secure context, in which pictures from http:// are not mixed content.
HOST = f"{ORIGIN}/.fourup"
MAX_BLOCKED = 1000

# Requests that the policy lets through come to `Network.answer`. It stops the kinds that would not: sockets, workers.
_POLICY = (
    "default-src http: https: data: blob: 'unsafe-inline' 'unsafe-eval'; worker-src 'none'; frame-src 'self'; "
    "object-src 'none'; media-src 'none'; form-action 'none'; sandbox allow-scripts allow-same-origin allow-forms"
)
_TYPES = mimetypes.MimeTypes()  # Python's own table, not the machine's.
_TYPES.add_type("image/webp", ".webp")
_INHERITING = ("text/css", "text/javascript")  # The page's encoding.
_FRAMED = ("text/html", "text/plain", "image/")  # A frame would download the others.
_DATA = ("Fetch", "XHR", "EventSource", "Preflight")
_CODE = (".js", ".mjs", ".css")


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sent:
    """What came with a request's URL."""

    method: str = "GET"
    body: str = ""
    headers: Mapping[str, str] = field(default_factory=dict)
    frame: str = ""
    """The browser's id of the frame that asks."""


class Network:
    """Answers the requests of one load of one bundle."""

    def __init__(self, opened: OpenVisit) -> None:
        self.blocked: dict[str, str] = {}
        """The resource type of each request that had no answer."""
        self.fonts: dict[str, bytes] = {}
        self._site, self._mocks = opened.site, opened.mocks
        self._place = Place("/", INDEX)
        self._opened = False
        self._main_frame = ""
        self._encoding = UTF8
        self._requests = 0

    @property
    def has_code(self) -> bool:
        """Whether script may load more script or styles."""
        return bool(self._mocks) or any(name.lower().endswith(_CODE) for name in self._site.bundle.files)

    def open(self, place: Place) -> None:
        """Say which document comes next. What earlier ones asked for is forgotten."""
        self._place, self._opened = place, False
        self.blocked.clear()

    def url(self, mode: Mode | None) -> str:
        """Harvested bundles read their mode from the query."""
        return (
            f"{ORIGIN}{self._site.base}{self._place.path}{f'?theme={mode}' if mode and self._place.path == '/' else ''}"
        )

    def answer(self, url: str, kind: str, sent: Sent) -> Answer | None:
        """`kind` is Chromium's resource type. None refuses the request."""
        if url.startswith(f"{HOST}/"):
            return self._for_runtime(*url.removeprefix(f"{HOST}/").partition("?")[::2])
        self._requests += 1
        if kind == "Document" and not self._opened:
            self._opened, self._main_frame = True, sent.frame
            file, bundle = self._place.file, self._site.bundle
            html = bundle.html if file == INDEX else decode(as_utf8(bundle.files[file], "text/html"), file)
            self._encoding = encoding_of_page(html)
            return _document(_file(html.encode(), "text/html"))
        is_framed = kind == "Document" and sent.frame != self._main_frame
        if is_framed and (found := self._stored(url)) and found.headers["Content-Type"].startswith(_FRAMED):
            return _document(found)
        if kind in _DATA and (found := self._mocked(url, sent)):
            return found
        if kind != "Document" and (found := self._stored(url) or self._mocked(url, sent)):
            return found
        # Pictures must leave room for what the page cannot do without.
        if len(self.blocked) < MAX_BLOCKED * (1 if kind == "Image" else 2) and url != f"{ORIGIN}/favicon.ico":
            self.blocked.setdefault(url.removeprefix(ORIGIN), kind)
        if is_framed:
            return _document(_file(b"", "text/html"))
        if kind == "Document":
            return Answer(204)  # The page stays as it is.
        return _placeholder() if kind == "Image" else None

    def _stored(self, url: str) -> Answer | None:
        path, is_own = unquote(urlsplit(url).path), url.startswith(f"{ORIGIN}/")
        name = self._site.file_at(path) if is_own else url
        if name is None or (data := self._site.read(name)) is None:
            return None
        if not is_own and b"<svg" in data[:1024]:
            return _file(data, "image/svg+xml")
        media_type = _TYPES.guess_type(f"/{name}" if is_own else path)[0] or "application/octet-stream"
        if media_type in _INHERITING or (media_type == "text/html" and name != INDEX):
            data = as_utf8(data, media_type, self._encoding)
        return _file(data, media_type)

    def _mocked(self, url: str, sent: Sent) -> Answer | None:
        if not self._mocks:
            return None
        headers = {name.lower(): value for name, value in sent.headers.items()}
        allowed = {"Access-Control-Allow-Origin": ORIGIN, "Access-Control-Allow-Credentials": "true"}
        if method := headers.get("access-control-request-method"):
            names = headers.get("access-control-request-headers", "*")
            return Answer(
                204, b"", {**allowed, "Access-Control-Allow-Methods": method, "Access-Control-Allow-Headers": names}
            )
        asked = Asked.of(sent.method, url, sent.body)
        for mocks in self._mocks:
            if mock := mocks.answer(asked, is_own=url.startswith(f"{ORIGIN}/")):
                shown = {"Access-Control-Expose-Headers": ", ".join(mock.headers), "Cache-Control": "no-store"}
                return Answer(mock.status, mock.body, {**mock.headers, **allowed, **shown})
        return None

    def _for_runtime(self, what: str, query: str) -> Answer | None:
        if what == "requests":
            return Answer(204, headers={"count": str(self._requests)})
        if what == "font" and query in self.fonts:
            return _file(self.fonts[query], "font/ttf")
        if what == "file":
            return self._stored(unquote(query)) or self._mocked(unquote(query), Sent()) or _placeholder()
        return None


def _file(data: bytes, media_type: str) -> Answer:
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    headers = {"Content-Type": media_type + charset, "Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
    return Answer(200, data, headers)


def _document(file: Answer) -> Answer:
    return Answer(200, file.body, {**file.headers, "Content-Security-Policy": _POLICY})


def _placeholder() -> Answer:
    return _file(source("placeholder.svg").encode(), "image/svg+xml")
