"""A look as a file for a project."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from api.dependencies import ContextDep
from api.responses.exports import EXPORTED, FormatName, exported
from service.packs.theme_export import pack_of
from service.stimuli.requests import StimulusRequest

router = APIRouter(tags=["previews"])

_EXAMPLES = frozendict(
    {"Round and teal": {"value": {"bundle": "fourup__analytics", "knobs": {"radius": 3}, "brand": "teal"}}}
)


@router.post("/v1/exports", response_class=Response, responses=EXPORTED)
async def export_look(
    context: ContextDep,
    asked: Annotated[StimulusRequest, Body(openapi_examples=_EXAMPLES)],
    format: FormatName = "css",
) -> Response:
    """The light and dark tokens of a stimulus, in a pack's formats. They have been through no gate."""
    return await exported(context, await pack_of(context, asked), format)
