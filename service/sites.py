"""The pages of a site that is in the corpus: listing them, and adding some as bundles of their own."""

import asyncio
from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from corpus.entry import Entry
from corpus.intake.recordings import load_mocks
from corpus.sites.pages import Choice, likely_pages, page_at
from corpus.sites.site import Site
from corpus.sites.steps import read_steps
from corpus.sites.visit import Visit
from corpus.storage.store import Corpus
from service.context import Context
from service.files import path_of
from service.stimuli.requests import Patterns, Request, Steps
from service.stimuli.visits import mocks_for, visit_of

MAX_PAGES = 10_000  # Of one request: five times a large Storybook.


@dataclass(frozen=True)
class ListedPage:
    id: Annotated[str, Field(description="The id that it asks for when it is added.")]
    path: Annotated[str, Field(description="Give it as `path` with any bundle of this site.")]
    name: str
    tags: tuple[str, ...]


class PagesRequest(Request):
    paths: list[str] = Field(
        [],
        max_length=MAX_PAGES,
        description="Routes or stories. Unset is all that have a file.",
        examples=[["/orders"]],
    )
    steps: Steps = Field((), description="What to do on each, such as `click #more`.")
    state: str = Field("", max_length=60, description="A name for what the steps lead to. It ends each id.")
    mocks: str | None = Field(None, description="The id of stored answers. Unset keeps those of this bundle.")
    allow_missing: Patterns = Field((), description="What the pages may lack, besides what this bundle may.")


def choice_of(corpus: Corpus, request: PagesRequest) -> Choice:
    """For the command, whose `mocks` is a path."""
    mocks = (corpus.keep(load_mocks(path_of(request.mocks), corpus.max_bytes).pack()),) if request.mocks else ()
    return Choice(tuple(request.paths), read_steps(request.steps), request.state, mocks, request.allow_missing)


async def list_pages(context: Context, id: str) -> list[ListedPage]:
    site, _ = await _site_of(context, id)
    pages = await asyncio.to_thread(likely_pages, site)
    return [ListedPage(page.id, page.path, page.meta.name or page.id, page.meta.tags) for page in pages]


async def add_pages(context: Context, id: str, request: PagesRequest) -> list[Entry]:
    """A different bundle that has a page's id stays, and the page gets another."""
    site, visit = await _site_of(context, id)
    mocks = await mocks_for(context, request.mocks, None)
    allowed = (*visit.allow_missing, *request.allow_missing)
    choice = Choice(
        tuple(request.paths), read_steps(request.steps), request.state, (mocks,) if mocks else visit.mocks, allowed
    )

    def add() -> list[Entry]:
        ids = [outcome.id for outcome in context.corpus.put_pages(site, visit.site, choice)]
        entries = {entry.id: entry for entry in context.corpus.entries(ids)}
        return [entries[id] for id in ids]

    return await asyncio.to_thread(add)


async def _site_of(context: Context, id: str) -> tuple[Site, Visit]:
    """The site under its own id, which the ids of its pages start with."""
    entry = await asyncio.to_thread(context.corpus.entry, id)
    visit = await visit_of(context, entry.digest)
    content = (await context.opener.site(visit.site)).bundle
    own = page_at(Site(replace(content, id="_")), visit.path).id.removeprefix("_")
    return Site(replace(content, id=(id.rpartition(own)[0] if own else "") or id)), visit
