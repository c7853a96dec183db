"""The address that a caller knows the server by. A proxy may have changed its scheme and taken off a path prefix."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from starlette.responses import RedirectResponse, Response
from starlette.types import Scope

_PREFIX = re.compile(r"(/[\w.~%-]+)+", re.ASCII)


@dataclass(frozen=True, slots=True)
class PublicAddress:
    root: str
    """It ends without a slash."""

    @classmethod
    def of(cls, scope: Scope, headers: Mapping[str, str], public_url: str | None) -> Self:
        if public_url:
            return cls(public_url.rstrip("/"))
        # Each proxy of a chain adds to the list, so the first is what the caller used.
        secure = "https" in (scope["scheme"], headers.get("x-forwarded-proto", "").partition(",")[0].strip().lower())
        prefix = headers.get("x-forwarded-prefix", "").rstrip("/")
        origin = f"{'https' if secure else 'http'}://{headers.get('host', 'localhost')}"
        return cls(origin + prefix if _PREFIX.fullmatch(prefix) else origin)

    def location(self, target: bytes) -> bytes:
        """A path alone keeps the caller's scheme and host, but would lose a prefix."""
        return self.root.encode() + target if target.startswith(b"/") and urlsplit(self.root).path else target

    def without_slash(self, scope: Scope) -> Response:
        """The router's own redirect would lead to the address that the proxy called."""
        path, query = scope["raw_path"].decode("latin-1").rstrip("/"), scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{self.root}{path}{query and '?'}{query}", 307, {"cache-control": "no-store"})
