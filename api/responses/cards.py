"""Cards and sets as callers see them, with URLs in place of jobs."""

from pydantic import BaseModel, Field

from renderer.job import Job
from service.context import Context
from service.sets.building import CardSet
from service.sets.contact_sheets import Sheet
from service.sets.control import Control

SHEETS = "/v1/sheets"


class Card(BaseModel):
    knobs: dict[str, float] = Field(description="The levels that are set.", examples=[{"radius": 4, "chroma": 3}])
    url: str = Field(description="Needs no key.", examples=["http://127.0.0.1:8000/v1/cards/dY1BCsIw.Jq0nC2xk.png"])


class SetView(BaseModel):
    id: str = Field(description="The same for the same cards in the same order.", examples=["5f1c0a9be27d4c3381aa"])
    bundle: str = Field(examples=["fourup__analytics"])
    vary: tuple[str, ...] = Field(examples=[["radius"]])
    seed: int | None = Field(examples=[7])
    cards: list[Card] = Field(
        description="Four, in the order to show them. Each has all seven knobs, those left as drawn as an estimate."
    )
    sheet: str = Field(description="The URL of a labelled contact sheet.")
    control: Control | None = Field(description="What was measured on the cards.")


async def card_of(context: Context, job: Job) -> Card:
    return Card(knobs=job.look.knobs.levels(), url=await context.urls.card(job))


async def view_of_set(context: Context, made: CardSet) -> SetView:
    return SetView(
        id=made.id,
        bundle=made.bundle,
        vary=made.vary,
        seed=made.seed,
        cards=[Card(knobs=made.levels_of(job), url=await context.urls.card(job)) for job in made.jobs],
        sheet=await sheet_url(context, made.sheet()),
        control=made.control,
    )


async def sheet_url(context: Context, sheet: Sheet) -> str:
    return await context.urls.signed(SHEETS, sheet, "png")
