"""One picture: by its bundle and knobs, or by its signed recipe."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from api.dependencies import BundleId, ContextDep
from api.http.queries import DOCUMENTED, stimulus_of
from api.responses.pictures import FOREVER, MOVED, PICTURE, REVALIDATE, deliver, moved_to
from service.signed_urls import CARDS, read_card
from service.stimuli.jobs import job_for
from service.stimuli.requests import FORMATS

router = APIRouter(tags=["stimuli"])
public_router = APIRouter(tags=["stimuli"])


@router.get("/v1/render/{bundle}.{extension}", response_class=Response, responses=PICTURE, openapi_extra=DOCUMENTED)
async def render(
    request: Request,
    context: ContextDep,
    bundle: BundleId,
    extension: Annotated[str, Path(json_schema_extra={"enum": list(FORMATS)}, examples=["png"])],
) -> Response:
    """The picture of a bundle. With no knob, it is the bundle as its author drew it."""
    job = await job_for(context, stimulus_of(bundle, request.scope["query_string"], extension))
    return await deliver(context, request, job, REVALIDATE)


@public_router.get(CARDS + "/{recipe}", response_class=Response, responses=PICTURE | MOVED)
async def card(request: Request, context: ContextDep, recipe: str) -> Response:
    """A card's `url`. It needs no key, renders again if the cache has dropped it, and never gives other bytes."""
    job, environment = read_card(context.urls.signer, recipe)
    await context.require(job)
    if environment != (await context.renders.environment()).id:
        return moved_to(await context.urls.card(job))
    return await deliver(context, request, job, FOREVER)
