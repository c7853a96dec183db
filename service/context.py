"""What every use of fourup needs: the settings, the corpus, the packs and somewhere to render."""

import asyncio
import hashlib
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import cached_property

from core.errors import NotFoundError
from core.settings import Settings
from corpus.storage.store import Corpus
from renderer.job import Job
from worker.opening import open_renders
from worker.renders import Renders
lazy from corpus.sites.opening import Opener
lazy from packs.catalogue.store import Catalogue
lazy from service.signed_urls import Urls


class Context:
    """Made by `open_context`. Parts that a command may not need are imported and built on first use."""

    renders: Renders

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.corpus = Corpus.of(settings)
        self.database = self.corpus.database
        self.derived: dict[tuple[str, str], str] = {}
        """(What was made, the digest that it was made from) -> the result, or its digest."""
        self._held: dict[str, bytes] = {}

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.database)

    @cached_property
    def opener(self) -> Opener:
        return Opener(self.asset)

    @cached_property
    def urls(self) -> Urls:
        return Urls(self.settings, self.renders)

    def keep(self, data: bytes, source: str | None = None) -> str:
        """Make bytes available to renders for good, since a card's URL may name them. Returns their digest.

        What is made from a bundle names its digest as the `source`, so that it is erased with it.
        """
        return self.corpus.keep(data, source)

    def hold(self, data: bytes) -> str:
        """Make bytes available to renders while this context is open, and store nothing. Returns their digest."""
        digest = hashlib.sha256(data).hexdigest()
        self._held[digest] = data
        return digest

    async def has(self, digest: str) -> bool:
        """Whether `asset` can give it. Content goes when its bundle is removed."""
        return digest in self._held or await self.database.promptly(self.corpus.has, digest)

    async def require(self, job: Job) -> None:
        """For a job from a signed URL, which a cache may hold for a moment after its bundle is erased."""
        if not await self.has(job.bundle):
            raise NotFoundError("The bundle that this URL showed has been removed.", field="recipe")

    async def asset(self, digest: str) -> bytes:
        """The packed bundle, base or font that has this digest."""
        if digest in self._held:
            return self._held[digest]
        return await asyncio.to_thread(self.corpus.packed, digest)


@asynccontextmanager
async def open_context(settings: Settings) -> AsyncIterator[Context]:
    """Starts no browser: the first render does."""
    context = Context(settings)
    async with AsyncExitStack() as stack:
        context.renders = await stack.enter_async_context(open_renders(settings, context.asset))
        yield context
