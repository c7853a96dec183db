"""One picture: by its bundle and knobs, or by its signed recipe."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from api.delivery import FOREVER, MOVED, PICTURE, REVALIDATE, deliver, moved_to
from api.dependencies import BundleId, ContextDep
from api.queries import DOCUMENTED, stimulus_of
from service.recipes import CARDS, card_url, read_card
from service.requests import FORMATS
from service.stimuli import job_for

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
    job, environment = read_card(context.signer, recipe)
    if environment != (await context.renders.environment()).id:
        return moved_to(await card_url(context, job))
    return await deliver(context, request, job, FOREVER)
