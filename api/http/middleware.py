"""The one middleware: host check, CORS, admission and timing. It is plain ASGI, since every picture passes it."""

import asyncio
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
from api.http.proxy import PublicAddress
from core.errors import FourupError, UnavailableError
from service.signed_urls import ORIGIN

_METHODS = frozenset(HTTPMethod)
_REPEATABLE = ("GET", "HEAD", "PUT", "DELETE")
_EXPOSED = (b"access-control-expose-headers", b"ETag, Location, Retry-After, Content-Disposition, Link, X-Total-Count")


class Middleware:
    def __init__(self, app: ASGIApp, state: State, admission: Admission, public_url: str | None) -> None:
        """`state` is the application's, which has its `access`, and its `services` once it has started."""
        self._app = app
        self._state = state
        self._access: Access = state.access
        self._admission = admission
        self._public_url = public_url

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = time.perf_counter()
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        preflight = scope["method"] == "OPTIONS" and "access-control-request-method" in headers
        method = headers["access-control-request-method"] if preflight else scope["method"]
        cors = self._cors("GET" if method == "HEAD" else method, scope["path"], headers.get("origin"))
        public = PublicAddress.of(scope, headers, self._public_url)
        answered = False

        async def answer(message: Message) -> None:
            nonlocal answered
            if message["type"] == "http.response.start":
                answered = True
                own = [(k, public.location(v) if k == b"location" else v) for k, v in message.get("headers", ())]
                message["headers"] = [*own, *cors, (b"x-content-type-options", b"nosniff")]
                # Labels come from a closed set, or a caller could grow the metrics without bound.
                route = getattr(scope.get("route"), "path", "other")
                verb = scope["method"] if scope["method"] in _METHODS else "other"
                request_times(verb, route, message["status"]).observe(time.perf_counter() - started)
            await send(message)

        app = self._app
        try:
            self._access.check_host(headers.get("host", "localhost"))
            if preflight:
                app = _preflight(headers, allowed=_EXPOSED in cors)
            elif scope["path"].endswith("/") and scope["path"] != "/":
                app = public.without_slash(scope)
            elif method not in ("GET", "HEAD"):
                receive = await self._admission.admit(method, scope["path"], headers, receive, self._state.services)
        except (HTTPException, FourupError) as refusal:
            app = response_for(refusal)
        ORIGIN.set(public.root)
        try:
            await app(scope, receive, answer)
        except asyncio.CancelledError:  # Only a server that is stopping cancels a request, once its time is up.
            if answered:
                raise
            await response_for(_stopped(method))(scope, receive, answer)

    def _cors(self, method: str, path: str, origin: str | None) -> list[tuple[bytes, bytes]]:
        # Sent also where there is no Origin, so that a CDN's one copy serves every caller.
        if self._admission.is_open(method, path):
            return [(b"access-control-allow-origin", b"*"), _EXPOSED]
        vary = (b"vary", b"Origin")
        if origin and self._access.lists(origin):
            return [(b"access-control-allow-origin", origin.encode("latin-1")), _EXPOSED, vary]
        return [vary]


def _stopped(method: str) -> Exception:
    cause = "The server stopped before the answer was ready."
    if method in _REPEATABLE:
        return UnavailableError(f"{cause} Try again shortly.")
    return HTTPException(503, f"{cause} If the request changes something, see whether it has before you repeat it.")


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
