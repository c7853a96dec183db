"""What a bundle does under the knobs."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request

from api.dependencies import ContextDep
from api.http.disconnect import while_connected
from api.http.queries import DOCUMENTED, stimulus_of
from core.errors import NotFoundError
from service.audits.findings import Audit
from service.audits.runs import Scene, audit_one, stored_audit
from service.sets.control import visible_knobs
from service.stimuli.jobs import job_for
from worker.renders import Priority

router = APIRouter(prefix="/v1/bundles/{id}", tags=["bundles"])

Id = Annotated[str, Path(examples=["acme__sign-in"])]


@router.get("/audit")
def get_audit(context: ContextDep, id: Id) -> Audit:
    """The stored audit of the bundle's present content."""
    if (audit := stored_audit(context, context.corpus.entry(id).digest)) is None:
        raise NotFoundError(f"{id} has not been audited: POST to this path, or run `fourup corpus audit`.", field="id")
    return audit.model_copy(update={"id": id})


@router.post("/audit")
async def run_audit(request: Request, context: ContextDep, id: Id, scene: Annotated[Scene, Query()]) -> Audit:
    """Audit the bundle now at one viewport and in one mode, and store the result."""
    entry = await asyncio.to_thread(context.corpus.entry, id)
    async with while_connected(request):
        return await audit_one(context, entry.id, entry.digest, scene=scene)


@router.get("/knobs", openapi_extra=DOCUMENTED)
async def list_visible_knobs(request: Request, context: ContextDep, id: Id) -> list[str]:
    """The knobs that visibly change the bundle in this look. It renders both ends of each, behind interactive work."""
    job = await job_for(context, stimulus_of(id, request.scope["query_string"]))
    async with while_connected(request):
        return list(await visible_knobs(context, job, Priority.PREFETCH))
