"""The one middleware: host check, CORS, admission and timing. It is plain ASGI, since every picture passes it."""

import time
from collections.abc import Mapping
from http import HTTPMethod

from starlette.datastructures import State
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api.http.access import Access
from api.http.admission import Admission
from api.http.metrics import request_times
from api.http.problems import response_for
from core.errors import FourupError
from service.signed_urls import ORIGIN

_METHODS = frozenset(HTTPMethod)
_EXPOSED = (b"access-control-expose-headers", b"ETag, Location, Retry-After, Content-Disposition, Link, X-Total-Count")


class Middleware:
    def __init__(self, app: ASGIApp, state: State, admission: Admission) -> None:
        """`state` is the application's, which has its `access`, and its `services` once it has started."""
        self._app = app
        self._state = state
        self._access: Access = state.access
        self._admission = admission

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = time.perf_counter()
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        preflight = scope["method"] == "OPTIONS" and "access-control-request-method" in headers
        method = headers["access-control-request-method"] if preflight else scope["method"]
        cors = self._cors("GET" if method == "HEAD" else method, scope["path"], headers.get("origin"))

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *cors, (b"x-content-type-options", b"nosniff")]
                # Labels come from a closed set, or a caller could grow the metrics without bound.
                route = getattr(scope.get("route"), "path", "other")
                verb = scope["method"] if scope["method"] in _METHODS else "other"
                request_times(verb, route, message["status"]).observe(time.perf_counter() - started)
            await send(message)

        app = self._app
        try:
            self._access.check_host(host := headers.get("host", "localhost"))
            if preflight:
                app = _preflight(headers, allowed=_EXPOSED in cors)
            elif method not in ("GET", "HEAD"):
                receive = await self._admission.admit(method, scope["path"], headers, receive, self._state.services)
        except (HTTPException, FourupError) as refusal:
            app = response_for(refusal)
        else:
            secure = scope["scheme"] == "https" or headers.get("x-forwarded-proto") == "https"
            ORIGIN.set(f"{'https' if secure else 'http'}://{host}")
        await app(scope, receive, answer)

    def _cors(self, method: str, path: str, origin: str | None) -> list[tuple[bytes, bytes]]:
        # Sent also where there is no Origin, so that a CDN's one copy serves every caller.
        if self._admission.is_open(method, path):
            return [(b"access-control-allow-origin", b"*"), _EXPOSED]
        vary = (b"vary", b"Origin")
        if origin and self._access.lists(origin):
            return [(b"access-control-allow-origin", origin.encode("latin-1")), _EXPOSED, vary]
        return [vary]


def _preflight(headers: Mapping[str, str], *, allowed: bool) -> Response:
    if not allowed:
        raise HTTPException(
            403, f"A page on {headers.get('origin')} may not call this route: add its origin to FOURUP_CORS_ORIGINS."
        )
    return Response(
        status_code=204,
        headers={
            "Access-Control-Allow-Methods": headers["access-control-request-method"],
            "Access-Control-Allow-Headers": headers.get("access-control-request-headers", ""),
            "Access-Control-Allow-Private-Network": "true",
            "Access-Control-Max-Age": "7200",  # The longest that Chromium honours.
        },
    )
