"""For live previews: a script-free snapshot, the skin that themes it, its fonts, and differences between cards."""

import asyncio
import hashlib
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import Field

from api.dependencies import BundleId, ContextDep
from api.http.disconnect import while_connected
from api.http.queries import DOCUMENTED, stimulus_of
from api.responses.fonts import AddedFont, added_css, shipped_css
from api.responses.pictures import FOREVER, MOVED, PICTURE, REVALIDATE, deliver, deliver_drawn, moved_to
from core.errors import InputError, NotFoundError
from packs.fonts import FONT_DIR, shipped_faces
from renderer.job import Job
from renderer.pictures.diff import Diff, Difference, diff
from service.context import Context
from service.signed_urls import read_card
from service.stimuli.inspection import unthemed
from service.stimuli.jobs import job_for
from service.stimuli.previews import Preview, preview_of

router = APIRouter(prefix="/v1", tags=["previews"])
public_router = APIRouter(prefix="/v1", tags=["previews"])

_A_DAY = frozendict({"cache-control": "public, max-age=86400"})
_FONT: dict[int | str, dict[str, Any]] = {200: {"content": {"font/sfnt": {}}}}
_PAGE: dict[int | str, dict[str, Any]] = PICTURE | {200: {"content": {"text/html": {}}}}

CardUrl = Annotated[str, Query(description="A card's `url`.")]


class Skin(Preview):
    url: str = Field(description="The card of this stimulus, which is rendered when it is fetched.")
    snapshot: str = Field(description="A URL of the snapshot that needs no key. It is the same for every look.")


class DifferenceView(Difference):
    map: str = Field(description="The URL of a PNG to lay over either card: clear where nothing changed.")


@router.get("/skin/{bundle}", openapi_extra=DOCUMENTED)
async def skin(request: Request, context: ContextDep, bundle: BundleId) -> Skin:
    """The CSS, tokens and contrast figures of a look. It renders nothing, so it can follow a dragged slider."""
    asked = stimulus_of(bundle, request.scope["query_string"])
    job = await job_for(context, asked)
    preview = await preview_of(context, job, asked.pack)
    preview.css += await added_css(context, job.look.fonts)
    snapshot = await context.urls.card(unthemed(job, "snapshot"))
    return Skin(**vars(preview), url=await context.urls.card(job), snapshot=snapshot)


@router.get("/snapshot/{bundle}.html", response_class=Response, responses=_PAGE, openapi_extra=DOCUMENTED)
async def snapshot(request: Request, context: ContextDep, bundle: BundleId) -> Response:
    """The settled page under a look, as HTML in which no script can run and from which nothing can be fetched."""
    job = await job_for(context, stimulus_of(bundle, request.scope["query_string"]))
    return await deliver(context, request, unthemed(job, "snapshot").model_copy(update={"look": job.look}), REVALIDATE)


@public_router.get("/diff")
async def compare(request: Request, context: ContextDep, before: CardUrl, after: CardUrl) -> DifferenceView:
    """Which pixels differ between two cards, where and by how much."""
    jobs = await _cards(context, before, after)
    async with while_connected(request):
        found = await _diff(context, jobs)
    return DifferenceView(**vars(found.difference), map=await _map_url(context, jobs))


@public_router.get("/diff.png", response_class=Response, responses=PICTURE | MOVED)
async def difference_map(request: Request, context: ContextDep, before: CardUrl, after: CardUrl) -> Response:
    """A picture to lay over either card: clear where nothing changed, solid where much did."""
    jobs = await _cards(context, before, after)
    environment = (await context.renders.environment()).id
    if any(read_card(context.urls.signer, _name(url)).environment != environment for url in (before, after)):
        return moved_to(await _map_url(context, jobs))

    async def draw() -> bytes:
        return await asyncio.to_thread((await _diff(context, jobs)).overlay)

    etag = hashlib.sha256("".join(job.key(environment) for job in jobs).encode()).hexdigest()[:32]
    return await deliver_drawn(request, etag, "image/png", draw)


@public_router.get("/fonts/all.css", response_class=Response, responses={200: {"content": {"text/css": {}}}})
def font_faces() -> Response:
    """`@font-face` for every shipped font. A browser fetches only the files that a page uses."""
    return Response(shipped_css(), headers=_A_DAY, media_type="text/css")


@public_router.get("/fonts/added/{recipe}", response_class=Response, responses=_FONT)
async def added_font(context: ContextDep, recipe: str) -> Response:
    """A font that the operator added, at the address that a skin gives."""
    data = await context.asset(context.urls.signer.read(AddedFont, recipe).subject.digest)
    return Response(data, headers={"cache-control": FOREVER}, media_type="font/sfnt")


@public_router.get("/fonts/{family}/{file}", response_class=Response, responses=_FONT)
def shipped_font(family: str, file: str) -> Response:
    """A shipped font file. Its licence is `OFL.txt` beside it."""
    path = FONT_DIR / family / file
    if not any(face.path and path in (face.path, face.path.with_name("OFL.txt")) for face in shipped_faces()):
        raise NotFoundError("There is no such font file: /v1/fonts/all.css lists them.", field="file")
    return FileResponse(path, headers=_A_DAY, media_type="text/plain" if file == "OFL.txt" else "font/sfnt")


def _name(url: str) -> str:
    return url.rpartition("/")[2]


async def _cards(context: Context, before: str, after: str) -> list[Job]:
    jobs = [read_card(context.urls.signer, _name(url)).subject for url in (before, after)]
    if any(job.kind != "picture" for job in jobs):
        raise InputError("Only pictures can be compared: give two cards' URLs.", field="before")
    for job in jobs:
        await context.require(job)
    return jobs


async def _diff(context: Context, jobs: list[Job]) -> Diff:
    before, after = await asyncio.gather(*map(context.renders.get, jobs))
    return await asyncio.to_thread(diff, before, after)


async def _map_url(context: Context, jobs: list[Job]) -> str:
    before, after = [_name(await context.urls.card(job)) for job in jobs]
    return context.urls.absolute(f"/v1/diff.png?before={before}&after={after}")
