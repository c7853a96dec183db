"""Elicitations. Starting and listing take the API key. Otherwise an id is the key, to that elicitation alone."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Query, Request, Response

from api.dependencies import ContextDep, ElicitationsDep
from api.responses.exports import EXPORTED, FormatName, exported
from api.responses.paging import paged
from learner.log import Log
from service.clients.listing import ClientSearch, ElicitationSummary, page_of
from service.elicitations.fitting import FittedCards, Space, fitted_cards
from service.elicitations.running import AnswerRequest
from service.elicitations.starting import GivenLimits, StartRequest
from service.elicitations.views import PATH, ElicitationView


async def never_cached(response: Response) -> None:
    response.headers["Cache-Control"] = "no-store"


router = APIRouter(prefix=PATH, tags=["elicitations"], dependencies=[Depends(never_cached)])
public_router = APIRouter(prefix=PATH, tags=["elicitations"], dependencies=[Depends(never_cached)])


@router.post("", status_code=201)
async def start_elicitation(
    elicitations: ElicitationsDep, response: Response, request: StartRequest | None = None
) -> ElicitationView:
    """Start learning one person's taste. The reply holds the first round."""
    view = await elicitations.start(request or StartRequest())
    response.headers["Location"] = f"{PATH}/{view.id}"
    return view


@router.get("")
def list_elicitations(
    elicitations: ElicitationsDep, request: Request, response: Response, search: Annotated[ClientSearch, Query()]
) -> list[ElicitationSummary]:
    """Newest first, but for a study's sittings. `X-Total-Count` has the number of matches, and `Link` the next page."""
    page = page_of(elicitations, search)
    paged(request, response, total=page.total, next_offset=search.offset + search.limit)
    return page.summaries


@public_router.get("/{id}")
async def get_elicitation(
    elicitations: ElicitationsDep,
    id: str,
    wait: Annotated[
        Literal["recommended"] | bool | None,
        Query(description="Wait for the gates of all packs, or of the recommended one. Unset follows `prefetch`."),
    ] = None,
) -> ElicitationView:
    """The open round and the profile so far, with the packs once it is finished."""
    return await elicitations.get(id, wait=wait)


@public_router.get("/{id}/cards")
async def fit_cards(elicitations: ElicitationsDep, id: str, space: Annotated[Space, Query()]) -> FittedCards:
    """The open round's cards for a phone or a tablet, with the crop that shows their difference in so small a space."""
    return await fitted_cards(elicitations, id, space)


@public_router.post("/{id}/answers")
async def answer_round(elicitations: ElicitationsDep, id: str, request: AnswerRequest) -> ElicitationView:
    """Answer the open round. Repeating the latest answer counts once, and a stale or conflicting one gets 409."""
    return await elicitations.answer(id, request)


@public_router.post("/{id}/undo")
async def undo_answer(
    elicitations: ElicitationsDep,
    id: str,
    round: Annotated[int | None, Body(embed=True, description="The answered round. A repeat then counts once.")] = None,
    answer_id: Annotated[int | None, Body(description="The reply's `answer_id`. No other is then withdrawn.")] = None,
) -> ElicitationView:
    """Withdraw the latest answer, and show its round again."""
    return await elicitations.undo(id, round, answer_id)


@public_router.post("/{id}/limits")
async def add_limits(elicitations: ElicitationsDep, id: str, limits: GivenLimits) -> ElicitationView:
    """Add limits to those that hold. An open round that breaks them is replaced."""
    return await elicitations.limit(id, limits)


@public_router.put("/{id}/limits")
async def replace_limits(elicitations: ElicitationsDep, id: str, limits: GivenLimits) -> ElicitationView:
    """Replace all limits. `{}` lifts them."""
    return await elicitations.limit(id, limits, replace=True)


@public_router.get("/{id}/packs/{pack}", response_class=Response, responses=EXPORTED)
async def export_offered_pack(
    context: ContextDep, elicitations: ElicitationsDep, id: str, pack: str, format: FormatName = "css"
) -> Response:
    """A pack on offer, as a file. It waits for the pack's gates."""
    return await exported(context, await elicitations.pack(id, pack), format)


@public_router.get("/{id}/export")
async def export_elicitation(elicitations: ElicitationsDep, id: str) -> Log:
    """All that is stored: the setup, and each round, answer, undo and limit with its time."""
    return await elicitations.export(id)


@public_router.delete("/{id}", status_code=204)
async def delete_elicitation(elicitations: ElicitationsDep, id: str) -> None:
    """Remove the elicitation and its log for good."""
    await elicitations.delete(id)
