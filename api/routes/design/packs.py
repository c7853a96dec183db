"""Packs: the catalogue, exports, gate results and the nearest to a vector."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body, Path, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from api.dependencies import ContextDep
from api.http.disconnect import while_connected
from api.responses.exports import EXPORTED, FormatName, exported
from packs.catalogue.nearest import Shortlist, nearest, weights_with
from packs.gates import Report
from packs.limits import Limits
from service.packs.gating import gate
from service.packs.views import PackEntry, listing
from service.stimuli.looks.held import held_of
from service.stimuli.requests import Knobs

router = APIRouter(tags=["packs"])

Name = Annotated[str, Path(description="A pack's id or name.", examples=["graphite"])]

_WISH = frozendict(knobs={"radius": 3, "chroma": "rich"}, weights={"radius": 2}, limits={"must": {"shadow": [0, 1]}})


class Wish(BaseModel):
    model_config = ConfigDict(extra="forbid")

    knobs: Knobs = Field(description="A knob that is left out is ignored.")
    weights: dict[str, float] = Field({}, description="How much each knob matters. Unset is 1.")
    limits: Limits = Limits()
    font: str | None = Field(None, description="A held font, with which a pack's own typography does not count.")


@router.get("/v1/packs")
def list_packs(
    context: ContextDep, drafts: Annotated[bool, Query(description="Also imported themes that failed a gate.")] = False
) -> list[PackEntry]:
    """The packs that have passed all ten gates."""
    return listing(context.catalogue, drafts=drafts)


@router.post("/v1/packs/nearest")
def nearest_packs(
    context: ContextDep, wish: Annotated[Wish, Body(openapi_examples={"Round and rich": {"value": _WISH}})]
) -> Shortlist:
    """The best three packs for a vector, each with how it differs."""
    weights = weights_with(wish.weights, held_of(context, None, wish.font).font)
    return nearest(context.catalogue.packs(), wish.knobs, weights, wish.limits)


@router.get("/v1/packs/{name}", response_class=Response, responses=EXPORTED)
async def export_pack(context: ContextDep, name: Name, format: FormatName = "dtcg") -> Response:
    """A pack for use in a project."""
    return await exported(context, await asyncio.to_thread(context.catalogue.get, name), format)


@router.get("/v1/packs/{name}/gates")
async def gate_pack(
    request: Request,
    context: ContextDep,
    name: Name,
    browser: Annotated[bool, Query(description="Also measure H and J on the built-in screens.")] = True,
) -> Report:
    """The result of each gate, with every failure."""
    pack = await asyncio.to_thread(context.catalogue.get, name)
    async with while_connected(request):
        return await gate(context, pack, browser=browser)
