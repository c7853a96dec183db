"""Using and renewing the profile of an elicitation. Its id is the key, except to compare several."""

from fastapi import APIRouter, Depends

from api.dependencies import ElicitationsDep
from api.routes.taste.elicitations import never_cached
from learner.inference.audiences import Comparison
from learner.scoring import Scores
from service.elicitations import profiles
from service.elicitations.profiles import ComparisonRequest, DeliveryRequest, ScoresRequest, TopUpRequest
from service.elicitations.views import PATH, ElicitationView

router = APIRouter(tags=["elicitations"], dependencies=[Depends(never_cached)])
public_router = APIRouter(prefix=PATH, tags=["elicitations"], dependencies=[Depends(never_cached)])


@public_router.post("/{id}/scores")
async def score_candidates(elicitations: ElicitationsDep, id: str, request: ScoresRequest) -> Scores:
    """The chance that the person likes each candidate, and those within their limits in order."""
    return await profiles.scores_for(elicitations, id, request)


@public_router.post("/{id}/top-up")
async def top_up(elicitations: ElicitationsDep, id: str, request: TopUpRequest | None = None) -> ElicitationView:
    """Reopen a finished elicitation for a few rounds. Its earlier answers count for less the older they are."""
    return await profiles.top_up(elicitations, id, request or TopUpRequest())


@public_router.post("/{id}/deliveries")
async def record_delivery(elicitations: ElicitationsDep, id: str, request: DeliveryRequest) -> ElicitationView:
    """Record that delivered work was approved or rejected. That counts for three clicks."""
    return await profiles.record_delivery(elicitations, id, request)


@router.post("/v1/comparisons")
async def compare_audiences(elicitations: ElicitationsDep, request: ComparisonRequest) -> Comparison:
    """Operators beside end users by knob, and the pack that is least bad for the worse-served of them."""
    return await profiles.comparison_of(elicitations, request)
