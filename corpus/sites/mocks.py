"""Answers to a page's requests. Of a request they keep only what tells it from others."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, field
from typing import Any, Self
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from core.errors import InputError
from corpus.sites.credentials import REDACTED, is_credential

FORMAT = 1
_MAGIC = b"fourup-mocks"

# A page's clock is fixed and its random numbers are seeded, so these never come back as they were recorded.
_CACHE_BUSTER = re.compile(r"_|_?t|_?ts|cb|timestamp|nocache|cache.?bust(er)?|nonce", re.IGNORECASE)
_NOISE = re.compile(r"\d{10,}|0\.\d{8,}")
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ][\d:.+ Z-]*)?|1\d{9}(\d{3})?")


@dataclass(frozen=True)
class Asked:
    """A request. An empty method or host stands for any, and so does a query of None."""

    method: str
    host: str
    path: str
    query: str | None
    """Sorted, without credentials and cache busters."""
    content: str = ""
    """Digest of a body of JSON, without credentials."""
    is_operation: bool = False
    """The body says what is asked for, as in GraphQL, so another body's answer never does."""

    @classmethod
    def of(cls, method: str, url: str, body: str = "") -> Self:
        parts = urlsplit(url)
        pairs = [
            (name, value)
            for name, value in parse_qsl(parts.query, keep_blank_values=True)
            if not (_is_secret(name, value) or (_CACHE_BUSTER.fullmatch(name) and _NOISE.fullmatch(value)))
        ]
        query = urlencode(sorted(pairs, key=lambda pair: pair[0]), errors="replace")
        path = unquote(parts.path).partition(";jsessionid=")[0].rstrip("/")
        return cls(method.upper(), parts.hostname or "", path, query, *_content(body))


@dataclass(frozen=True)
class Mock:
    asked: Asked
    body: bytes
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


class Mocks:
    def __init__(self, mocks: Iterable[Mock] = ()) -> None:
        self._by_path: dict[str, list[Mock]] = {}
        for mock in mocks:
            self._by_path.setdefault(mock.asked.path, []).append(mock)

    @property
    def all(self) -> list[Mock]:
        return [mock for mocks in self._by_path.values() for mock in mocks]

    def answer(self, asked: Asked, *, is_own: bool) -> Mock | None:
        """A request to the page's own origin was recorded under whatever host the app ran on then."""
        fitting = [
            mock
            for mock in self._by_path.get(asked.path, ())
            if mock.asked.method in ("", asked.method)
            and (is_own or mock.asked.host in ("", asked.host))
            and (
                not (mock.asked.is_operation or (asked.is_operation and mock.asked.content)) or _same_body(mock, asked)
            )
        ]
        exact = [mock for mock in fitting if mock.asked.query == asked.query]
        fitting = exact or [mock for mock in fitting if _timeless(mock.asked.query) in (None, _timeless(asked.query))]
        if len({mock.asked.content for mock in fitting}) > 1:
            fitting = [mock for mock in fitting if _same_body(mock, asked)]
        return min(fitting, key=lambda mock: (mock.asked.query is None, not mock.asked.method), default=None)

    def pack(self) -> bytes:
        """One line with the format, one line of JSON, then the bodies end to end."""
        heads = [[astuple(mock.asked), len(mock.body), mock.status, dict(mock.headers)] for mock in self.all]
        return b"".join([b"%s %d\n%s\n" % (_MAGIC, FORMAT, json.dumps(heads).encode()), *(it.body for it in self.all)])

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        head = re.match(rb"%s (\d+)\n(.*)\n" % _MAGIC, data)
        if head is None:
            raise InputError("That is not the id of mocks: give one that POST /v1/mocks answered with.", field="mocks")
        if int(head[1]) > FORMAT:
            raise InputError(f"These mocks are stored in format {int(head[1])}, newer than {FORMAT}: upgrade fourup.")
        mocks, end = [], head.end()
        for asked, size, status, headers in json.loads(head[2]):
            mocks.append(Mock(Asked(*asked), data[end : end + size], status, headers))
            end += size
        return cls(mocks)


def _same_body(mock: Mock, asked: Asked) -> bool:
    return mock.asked.content == asked.content


def _is_secret(name: str, value: str) -> bool:
    """A page sends back the stand-in that it was given for a token."""
    return is_credential(name, value) or value == REDACTED or value.endswith(f".{REDACTED}")


def _timeless(query: str | None) -> list[tuple[str, str]] | None:
    """A page that asks for the last 30 days names other days than it did when it was recorded."""
    if query is None:
        return None
    return [(name, "" if _MOMENT.fullmatch(value) else value) for name, value in parse_qsl(query, True)]


def _content(body: str) -> tuple[str, bool]:
    try:
        data = json.loads(body)
        text = json.dumps(_essence(data, ""), sort_keys=True)
    except ValueError, RecursionError:
        return "", False
    first = data[0] if isinstance(data, list) and data else data
    is_operation = isinstance(first, dict) and not first.keys().isdisjoint(("query", "operationName", "jsonrpc"))
    return hashlib.sha256(text.encode()).hexdigest()[:16], is_operation


def _essence(data: Any, name: str) -> Any:
    if isinstance(data, dict):
        return {key: _essence(value, key) for key, value in data.items()}
    if isinstance(data, list):
        return [_essence(item, name) for item in data]
    return None if isinstance(data, str) and (_is_secret(name, data) or _MOMENT.fullmatch(data)) else data
