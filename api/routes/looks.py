"""A look as a file for a project."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from api.dependencies import ContextDep
from packs.exporting import FORMATS, export
from service.looks import pack_of
from service.requests import StimulusRequest

router = APIRouter(tags=["previews"])

_EXAMPLES = {"Round and teal": {"value": {"bundle": "fourup__analytics", "knobs": {"radius": 3}, "brand": "teal"}}}


@router.post(
    "/v1/exports",
    response_class=Response,
    responses={200: {"content": {kind.media_type: {} for kind in FORMATS.values()}}},
)
async def export_look(
    context: ContextDep,
    asked: Annotated[StimulusRequest, Body(openapi_examples=_EXAMPLES)],
    format: Annotated[str, Query(json_schema_extra={"enum": list(FORMATS)})] = "css",
) -> Response:
    """The light and dark tokens of a stimulus, in a pack's formats. They have been through no gate."""
    text = export(await pack_of(context, asked), format)
    return Response(text, media_type=FORMATS[format.strip().lower()].media_type)
