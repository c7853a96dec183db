"""All that is stored about one person, and deleting that or a study."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path, Query

from api.dependencies import ContextDep
from api.routes.taste.elicitations import never_cached
from learner.log import Log
from service.erasure import Erased, erase_respondent, erase_study, logs_of

router = APIRouter(prefix="/v1", tags=["erasure"], dependencies=[Depends(never_cached)])

Respondent = Annotated[str, Path(description="Your own id for the person.", examples=["k3v9x2"])]
Study = Annotated[str | None, Query(description="A study's id, for their sittings in that study alone.")]


@router.get("/respondents/{respondent:path}")
def export_respondent(context: ContextDep, respondent: Respondent, study: Study = None) -> list[Log]:
    """The log of each of their elicitations, and of each sitting that they took in a study under this id."""
    return logs_of(context, respondent, study)


@router.delete("/respondents/{respondent:path}")
def delete_respondent(context: ContextDep, respondent: Respondent, study: Study = None) -> Erased:
    """Delete for good all that a GET of this address gives, with the packs that were made for this person alone."""
    return erase_respondent(context, respondent, study)


@router.delete("/studies/{id}")
def delete_study(context: ContextDep, id: str) -> Erased:
    """Delete a study for good, with every sitting in it. Its link stops working."""
    return erase_study(context, id)
