"""A job's result as an HTTP answer that caches can keep."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from api.http.disconnect import while_connected
from api.responses.fonts import with_fonts
from renderer.job import Job
from service.context import Context

FOREVER = "public, max-age=31536000, immutable"
REVALIDATE = "private, no-cache"  # The id in the URL may come to name other content.

PICTURE: dict[int | str, dict[str, Any]] = {
    200: {"description": "The picture.", "content": {f"image/{format}": {} for format in ("png", "webp", "jpeg")}},
    304: {"description": "`If-None-Match` has its ETag."},
}
MOVED: dict[int | str, dict[str, Any]] = {307: {"description": "The render environment has changed."}}

# Two locks, each enough alone: a sandbox without `allow-scripts`, and no source for script. Nothing else can be
# fetched either. `allow-same-origin` lets the page that frames a snapshot swap its skin.
_INERT = (
    "sandbox allow-same-origin; default-src 'none'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "font-src 'self' data:; media-src data:; base-uri 'none'; form-action 'none'"
)


async def deliver(context: Context, request: Request, job: Job, caching: str) -> Response:
    """A key stands for its bytes, so a caller who has them is answered without a render."""
    headers = {"etag": f'"{job.key((await context.renders.environment()).id)[:32]}"', "cache-control": caching}
    if _has(request, headers):
        return Response(status_code=304, headers=headers)
    if (data := await context.renders.cached(job)) is None:
        async with while_connected(request):
            data = await context.renders.get(job)
    if job.kind == "snapshot":
        headers |= {"content-security-policy": _INERT, "x-dns-prefetch-control": "off"}
        return Response(with_fonts(data), headers=headers, media_type="text/html")
    return Response(data, headers=headers, media_type=f"image/{job.frame.format}")


async def deliver_drawn(request: Request, etag: str, media_type: str, draw: Callable[[], Awaitable[bytes]]) -> Response:
    """For what is drawn from stimuli on each request, and is not itself in the picture cache."""
    headers = {"etag": f'"{etag}"', "cache-control": FOREVER}
    if _has(request, headers):
        return Response(status_code=304, headers=headers)
    async with while_connected(request):
        return Response(await draw(), headers=headers, media_type=media_type)


def moved_to(url: str) -> Response:
    """Not permanent, since an upgrade can be rolled back."""
    return RedirectResponse(url, 307, {"cache-control": "no-store"})


def _has(request: Request, headers: Mapping[str, str]) -> bool:
    """The weak comparison of https://www.rfc-editor.org/rfc/rfc9110#name-if-none-match."""
    known = request.headers.get("if-none-match", "")
    return headers["etag"] in known or known == "*"
