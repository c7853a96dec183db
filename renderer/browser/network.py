"""All the network that a page has: its bundle's own files, and a placeholder for each remote picture."""

import mimetypes
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from corpus.bundle import Bundle
from renderer.runtime import source

ORIGIN = "http://bundle.localhost"  # A secure context, in which pictures from http:// are not mixed content.
HOST = f"{ORIGIN}/.fourup"
MAX_BLOCKED = 1000

# Requests that the policy lets through come to `Network.answer`. It stops the kinds that would not: sockets, workers.
_POLICY = (
    "default-src http: https: data: blob: 'unsafe-inline' 'unsafe-eval'; worker-src 'none'; frame-src 'none'; "
    "object-src 'none'; media-src 'none'; form-action 'none'; sandbox allow-scripts allow-same-origin"
)
_TYPES = mimetypes.MimeTypes()  # Python's own table, not the machine's.
_TYPES.add_type("image/webp", ".webp")
_CODE = (".js", ".mjs", ".css")


@dataclass(frozen=True)
class Answer:
    status: int
    body: bytes = b""
    headers: Mapping[str, str] = field(default_factory=dict)


class Network:
    """Answers the requests of one load of one bundle."""

    def __init__(self, bundle: Bundle) -> None:
        self.blocked: set[str] = set()
        self.fonts: dict[str, bytes] = {}
        self._bundle = bundle
        self._opened = False
        self._requests = 0

    @property
    def has_code(self) -> bool:
        """Whether script may load more script or styles."""
        return any(name.lower().endswith(_CODE) for name in self._bundle.files)

    def answer(self, url: str, kind: str) -> Answer | None:
        """`kind` is Chromium's resource type. None refuses the request."""
        if url.startswith(f"{HOST}/"):
            return self._for_runtime(*url.removeprefix(f"{HOST}/").partition("?")[::2])
        self._requests += 1
        if kind == "Document" and not self._opened:
            self._opened = True
            page = _file(self._bundle.html.encode(), "text/html")
            return Answer(200, page.body, {**page.headers, "Content-Security-Policy": _POLICY})
        if kind != "Document" and (found := self._stored(url)):
            return found
        if len(self.blocked) < MAX_BLOCKED and url != f"{ORIGIN}/favicon.ico":
            self.blocked.add(url.removeprefix(ORIGIN))
        if kind == "Document":
            return Answer(204)  # The page stays as it is.
        return _placeholder() if kind == "Image" else None

    def _stored(self, url: str) -> Answer | None:
        path = unquote(urlsplit(url).path)
        data = self._bundle.files.get(path[1:] if url.startswith(f"{ORIGIN}/") else url)
        if data is None:
            return None
        is_svg = b"<svg" in data[:1024] and not url.startswith(f"{ORIGIN}/")
        return _file(data, "image/svg+xml" if is_svg else _TYPES.guess_type(path)[0] or "application/octet-stream")

    def _for_runtime(self, what: str, query: str) -> Answer | None:
        if what == "requests":
            return Answer(204, headers={"count": str(self._requests)})
        if what == "font" and query in self.fonts:
            return _file(self.fonts[query], "font/ttf")
        return self._stored(unquote(query)) or _placeholder() if what == "file" else None


def _file(data: bytes, media_type: str) -> Answer:
    charset = "; charset=utf-8" if media_type.startswith("text/") else ""
    headers = {"Content-Type": media_type + charset, "Cache-Control": "no-store", "Access-Control-Allow-Origin": "*"}
    return Answer(200, data, headers)


def _placeholder() -> Answer:
    return _file(source("placeholder.svg").encode(), "image/svg+xml")
