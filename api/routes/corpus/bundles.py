"""The corpus: listing, uploading, renaming and removing bundles."""

import asyncio
from typing import Annotated, Any

from fastapi import APIRouter, Form, Path, Query, Request, Response, UploadFile
from pydantic import BaseModel, ConfigDict, Field

from api.dependencies import ContextDep
from api.responses.paging import paged
from corpus.entry import Entry
from service.bundles import Search, Uploaded, upload
from service.erasure import remove_bundles

router = APIRouter(prefix="/v1/bundles", tags=["bundles"])

Id = Annotated[str, Path(examples=["acme__sign-in"])]

_NEW: dict[int | str, dict[str, Any]] = {201: {"model": Uploaded, "description": "The id is new."}}
_FILE = frozendict(schema={"type": "string", "format": "binary"})
_RAW_BODY = {"requestBody": {"required": True, "content": {"text/html": _FILE, "application/zip": _FILE}}}
_ID = (
    "It replaces the bundle that has it. Unset is the name of the file, or of the archive's folder, "
    "with a suffix if a different bundle has that."
)


class Renaming(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(examples=["Sign in, second draft"])


class Listing(Search):
    limit: int = Field(100, ge=1, le=1000)


@router.get("")
def list_bundles(
    context: ContextDep, request: Request, response: Response, asked: Annotated[Listing, Query()]
) -> tuple[Entry, ...]:
    """Built-ins first, then by id. `X-Total-Count` has the number of matches, and `Link` the next page."""
    page = asked.of(context.corpus)
    paged(request, response, total=page.total, next_offset=asked.offset + asked.limit)
    return page.entries


@router.post("", responses=_NEW)
def upload_bundle(
    context: ContextDep,
    response: Response,
    file: UploadFile,
    id: Annotated[str | None, Form(description=_ID)] = None,
    meta: UploadFile | None = None,
) -> Uploaded:
    """Add an HTML file or a ZIP archive of a bundle's folder, with its `meta.json` if that comes apart."""
    described = meta.file.read() if meta else None
    return _answer(response, upload(context.corpus, file.file.read(), file.filename or "", id, described))


@router.put("/{id}", responses=_NEW, openapi_extra=_RAW_BODY)
async def put_bundle(context: ContextDep, request: Request, response: Response, id: Id) -> Uploaded:
    """Add or replace a bundle, with its HTML or ZIP archive as the body."""
    return _answer(response, await asyncio.to_thread(upload, context.corpus, await request.body(), "", id))


@router.get("/{id}")
def get_bundle(context: ContextDep, id: Id) -> Entry:
    """One bundle, as the listing describes it."""
    return context.corpus.entry(id)


@router.patch("/{id}")
def rename_bundle(context: ContextDep, id: Id, asked: Renaming) -> Entry:
    """Give an imported bundle another name. Its id stays."""
    return context.corpus.rename(id, asked.name)


@router.delete("/{id}", status_code=204)
async def remove_bundle(
    context: ContextDep, id: Id, force: Annotated[bool, Query(description="Even if unfinished work uses it.")] = False
) -> None:
    """Erase an imported bundle, its earlier versions and their pictures. Card URLs that showed it answer 404.

    409 if a running batch, an open elicitation or a study uses it.
    """
    await remove_bundles(context, [id], force=force)


def _answer(response: Response, uploaded: Uploaded) -> Uploaded:
    response.status_code = 201 if uploaded.status == "added" else 200
    return uploaded
