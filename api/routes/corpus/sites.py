"""The pages of a built site, and the mocks that answer their requests."""

import asyncio

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from api.dependencies import ContextDep
from api.routes.corpus.bundles import Id
from corpus.entry import Entry
from service import sites
from service.sites import ListedPage, PagesRequest
from service.stimuli.visits import store_mocks

router = APIRouter(tags=["bundles"])

_FILE = frozendict(schema={"type": "string", "format": "binary"})
_RAW_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}}


class StoredMocks(BaseModel):
    id: str = Field(description="Give it as `mocks` wherever a stimulus is asked for.")
    answers: int


@router.get("/v1/bundles/{id}/pages")
async def list_pages(context: ContextDep, id: Id) -> list[ListedPage]:
    """The routes or stories of this bundle's site. Those of a single-page app are guessed from its script."""
    return await sites.list_pages(context, id)


@router.post("/v1/bundles/{id}/pages")
async def add_pages(context: ContextDep, id: Id, asked: PagesRequest) -> list[Entry]:
    """Add routes, stories or states of this bundle's site as bundles of their own. The site is not stored again."""
    return await sites.add_pages(context, id, asked)


@router.post("/v1/mocks", status_code=201, openapi_extra=_RAW_BODY)
async def add_mocks(context: ContextDep, request: Request) -> StoredMocks:
    """Store the answers in a HAR file, or in a ZIP archive of one or of JSON files. No cookie or token is kept."""
    id, answers = await asyncio.to_thread(store_mocks, context, await request.body())
    return StoredMocks(id=id, answers=answers)
