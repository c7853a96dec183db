"""Many sets or stimuli at once."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Query, Response
from pydantic import BaseModel, Field, SkipValidation

from api.dependencies import BatchesDep, ContextDep
from api.responses.cards import Card, SetView, card_of, view_of_set
from service.batches.items import BatchRequest, ItemError, Progress, Result
from service.context import Context

router = APIRouter(prefix="/v1/batches", tags=["batches"])

_PAGE = 1000  # Items: a few MB of sets with their reports.
_EXAMPLE = frozendict(
    sets=[{"bundle": "fourup__analytics", "vary": [knob]} for knob in ("radius", "chroma")],
    stimuli=[{"bundle": "fourup__analytics", "knobs": {"density": "compact"}, "mode": "dark"}],
)


class Item(BaseModel):
    number: int
    state: Literal["pending", "done", "failed"]
    set: SetView | None = None
    card: Card | None = None
    error: ItemError | None = None


class Batch(Progress):
    url: str = Field(description="Where to ask again.")
    items: list[Item] = Field([], description="From `offset`.")
    next: str | None = Field(None, description="The URL of the items after these.")


@router.post("", status_code=202)
async def create_batch(
    context: ContextDep,
    batches: BatchesDep,
    response: Response,
    asked: Annotated[BatchRequest, SkipValidation, Body(examples=[_EXAMPLE])],
) -> Batch:
    """Stores the batch and answers at once. It renders behind interactive work, and goes on after a restart."""
    batch = _view(context, await batches.submit(asked))
    response.headers["location"] = batch.url
    return batch


@router.get("/{id}")
async def get_batch(
    context: ContextDep,
    batches: BatchesDep,
    id: str,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=0, le=_PAGE, description="0 gives the progress alone.")] = 200,
) -> Batch:
    """Progress, and a page of items in the order asked. An item that fails does not stop the others."""
    progress, results = await asyncio.to_thread(batches.store.read, id, offset, limit)
    batch = _view(context, progress)
    batch.items = [await _item(context, number, result) for number, result in enumerate(results, offset)]
    if limit and offset + limit < batch.total:
        batch.next = f"{batch.url}?offset={offset + limit}&limit={limit}"
    return batch


@router.delete("/{id}")
async def cancel_batch(context: ContextDep, batches: BatchesDep, id: str) -> Batch:
    """Stops the batch. Items that are done can still be read."""
    return _view(context, await asyncio.to_thread(batches.store.cancel, id))


def _view(context: Context, progress: Progress) -> Batch:
    return Batch(**vars(progress), url=context.urls.absolute(f"{router.prefix}/{progress.id}"))


async def _item(context: Context, number: int, result: Result | None) -> Item:
    if result is None:
        return Item(number=number, state="pending")
    return Item(
        number=number,
        state="failed" if result.error else "done",
        set=await view_of_set(context, result.set) if result.set else None,
        card=await card_of(context, result.job) if result.job else None,
        error=result.error,
    )
