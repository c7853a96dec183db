"""The open round's cards for a small display: a phone's layout of the screen, cropped to where they differ."""

import asyncio
from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from core.errors import BundleFailedError, ConflictError
from learner.history import History
from learner.log import Value
from renderer.job import Frame, Job
from renderer.pictures.cropping import Crop, View, best_view
from renderer.pictures.distance import VISIBLE
from service.context import Context
from service.elicitations.prefetch import jobs_of
from service.elicitations.running import Elicitations
from service.elicitations.views import CardView
from service.elicitations.visibility import audited_knobs

PHONE = Frame(width=390, height=844, scale=2)
WIDEST_PHONE = 480  # CSS pixels.

_Side = Annotated[int, Field(ge=32, le=1400, description="In CSS pixels.")]


class Space(BaseModel):
    """What the display has for each card."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    width: _Side
    height: _Side


class FittedCards(Value):
    round_id: int
    cards: tuple[CardView, ...] = Field(description="The round's, in its order. Show `crop` of each.")
    crop: Crop
    distance: float | None = Field(description="Of the two that are most alike as shown. From 1, they are told apart.")


async def fitted_cards(elicitations: Elicitations, id: str, space: Space) -> FittedCards:
    context, history = elicitations.context, await elicitations.history(id)
    if not history.round:
        raise ConflictError("No round is open: fetch the elicitation to carry on from there.")
    if history.setup.study:  # All its participants judge the same pictures, whatever their devices.
        return await _fitted(context, history, jobs_of(history), View(Crop(0, 0, 1, 1), None))
    frames = await asyncio.to_thread(_frames, context, history, space)
    elicitations.prefetch.follow(history, frames[0])
    tried: list[tuple[list[Job], View]] = []
    for frame in frames:
        jobs = jobs_of(history, frame)
        try:
            pictures = await asyncio.gather(*map(context.renders.get, jobs))
        except BundleFailedError:  # As where a step presses a button that a phone's layout hides.
            if frame == frames[-1] and not tried:
                raise
            continue
        view = await asyncio.to_thread(best_view, pictures, frame.width, (space.width, space.height))
        tried.append((jobs, view))
        if view.distance is None or view.distance >= VISIBLE:
            break
    return await _fitted(context, history, *max(tried, key=lambda it: it[1].distance or 0))


def _frames(context: Context, history: History, space: Space) -> list[Frame]:
    """The layouts to try, in turn. A phone's is left out where an audit found that it hides what the round varies."""
    assert history.round
    own = jobs_of(history)[0].frame
    if own.width <= WIDEST_PHONE or space.width > WIDEST_PHONE:
        return [own]
    shown = audited_knobs(context, jobs_of(history, PHONE)[0])
    return [PHONE, own] if shown is None or set(history.round.vary) <= set(shown) else [own]


async def _fitted(context: Context, history: History, jobs: Sequence[Job], view: View) -> FittedCards:
    cards = [CardView(knobs=job.look.knobs, url=await context.urls.card(job)) for job in jobs]
    return FittedCards(round_id=history.shown, cards=cards, crop=view.crop, distance=view.distance)
