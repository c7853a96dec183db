"""What a request must pass before its body is read: the key or the id, and a bound on its size.

FastAPI parses a body before it runs a route's dependencies, so these checks come ahead of it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from api.http.access import Access
from core.settings import Settings
from service.services import Services

KEYLESS_BYTES = 32_000  # An answer is under 100 bytes, and limits on every knob about 1,000.
SCORES_BYTES = 2_500_000  # The most candidates, with all seven knobs by name and indented.
_SMALL_BYTES = 1000  # Reading so few costs less than looking up the id, which the route does anyway.
_MULTIPART_FRAMING = 64 * 1024  # Lets a file of exactly the limit through, with its form fields.


@dataclass(frozen=True)
class _Bound:
    limit: int
    way_out: str = "send less"
    slack: int = 0

    def check(self, size: int) -> None:
        if size > self.limit + self.slack:
            raise HTTPException(413, f"The body is over the limit of {self.limit:,} bytes: {self.way_out}.")


class Admission:
    def __init__(self, settings: Settings, access: Access, open_routes: Iterable[tuple[str, re.Pattern[str]]]) -> None:
        """`open_routes` are the methods and paths that need no key, and that a page on any origin may call."""
        self._settings = settings
        self._access = access
        paths: defaultdict[str, list[str]] = defaultdict(list)
        for method, pattern in open_routes:
            paths[method].append(re.sub(r"\?P<\w+>", "?:", pattern.pattern))
        self._open_paths = {method: re.compile("|".join(patterns)) for method, patterns in paths.items()}

    def is_open(self, method: str, path: str) -> bool:
        return method in self._open_paths and bool(self._open_paths[method].match(path))

    async def admit(
        self, method: str, path: str, headers: Mapping[str, str], receive: Receive, services: Services
    ) -> Receive:
        """Raises for a caller who is refused. Gives a `receive` that raises once the body passes its bound."""
        declared, received = int(headers.get("content-length", 0)), 0
        if not self.is_open(method, path):
            self._access.admit(headers, method)
            bound = self._bound_with_key(headers)
        else:
            bound = _Bound(SCORES_BYTES if path.endswith("/scores") else KEYLESS_BYTES)
            if declared > _SMALL_BYTES or "transfer-encoding" in headers:
                _, _, kind, id, *_ = path.split("/")
                await (services.studies.find(id) if kind == "studies" else services.elicitations.history(id))
        bound.check(declared)

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            bound.check(received)
            return message

        return counted

    def _bound_with_key(self, headers: Mapping[str, str]) -> _Bound:
        if "json" in headers.get("content-type", "json").partition(";")[0].lower():
            return _Bound(self._settings.max_request_bytes, "send less or raise FOURUP_MAX_REQUEST_BYTES")
        return _Bound(self._settings.max_bundle_bytes, "send less or raise FOURUP_MAX_BUNDLE_BYTES", _MULTIPART_FRAMING)
