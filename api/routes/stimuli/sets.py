"""Sets, sweeps and their contact sheets."""

from functools import partial
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, Field

from api.dependencies import ContextDep
from api.http.disconnect import while_connected
from api.responses.cards import SHEETS, Card, SetView, card_of, sheet_url, view_of_set
from api.responses.pictures import MOVED, PICTURE, deliver_drawn, moved_to
from corpus.bundle import id_from
from service.sets.building import SetRequest, make_set
from service.sets.contact_sheets import Sheet, draw_sheet
from service.sets.sweeps import SweepRequest, plan_sweep

router = APIRouter(tags=["stimuli"])
public_router = APIRouter(tags=["stimuli"])

_SCREEN = frozendict(bundle="fourup__analytics")
_SETS = frozendict(
    {
        "One knob": {**_SCREEN, "vary": ["radius"], "knobs": {"chroma": 3}, "seed": 7},
        "Two knobs, dark, on a phone": {
            **_SCREEN,
            "vary": ["chroma", "density"],
            "mode": "dark",
            "viewport": "390x844",
        },
        "Your own four": {**_SCREEN, "vectors": [{"typography": level} for level in (0, 1, "editorial", "technical")]},
    }
)
_SWEEPS = frozendict(
    {
        "One knob": {**_SCREEN, "vary": ["shadow"]},
        "A grid of two": {**_SCREEN, "vary": ["radius", "density"], "thumbnail": 480},
        "A step down and up": {**_SCREEN, "knobs": {"chroma": 3}},
    }
)


class SweepCell(Card):
    label: str = Field(examples=["radius 4 pill"])


class SweepView(BaseModel):
    title: str = Field(examples=["fourup__analytics: radius"])
    columns: int = Field(examples=[3])
    cells: list[SweepCell | None] = Field(description="Row by row. A step beyond a knob's end is null.")
    sheet: str = Field(description="The URL of all the cells in one labelled picture.")


@router.post("/v1/sets")
async def create_set(
    request: Request,
    context: ContextDep,
    asked: Annotated[SetRequest, Body(openapi_examples={name: {"value": body} for name, body in _SETS.items()})],
) -> SetView:
    """Four cards that differ on the `vary` knobs alone. They are rendered and measured by the time this answers."""
    async with while_connected(request):
        return await view_of_set(context, await make_set(context, asked))


@router.post("/v1/sweeps")
async def create_sweep(
    context: ContextDep,
    asked: Annotated[SweepRequest, Body(openapi_examples={name: {"value": body} for name, body in _SWEEPS.items()})],
) -> SweepView:
    """Every level of one knob, a grid of two, or a step down and up for each. A picture renders when it is fetched."""
    sheet = await plan_sweep(context, asked)
    cells = [
        cell and SweepCell(label=cell.label, **vars(await card_of(context, sheet.job_of(cell)))) for cell in sheet.cells
    ]
    return SweepView(title=sheet.title, columns=sheet.columns, cells=cells, sheet=await sheet_url(context, sheet))


@public_router.get(SHEETS + "/{recipe}", response_class=Response, responses=PICTURE | MOVED)
async def sheet(request: Request, context: ContextDep, recipe: str) -> Response:
    """The `sheet` of a set or a sweep. Like a card's URL, it needs no key."""
    sheet, environment = context.urls.signer.read(Sheet, recipe)
    await context.require(sheet.job)
    if environment != (await context.renders.environment()).id:
        return moved_to(await sheet_url(context, sheet))
    response = await deliver_drawn(request, recipe.split(".")[1], "image/png", partial(draw_sheet, context, sheet))
    name = id_from("-".join(sheet.title.replace(":", "").replace(",", "").split()))
    response.headers["content-disposition"] = f"inline; filename*=UTF-8''{quote(name)}.png"
    return response
