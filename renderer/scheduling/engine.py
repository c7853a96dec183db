"""Runs jobs on a few slots, on warm pages, each within a deadline."""

import asyncio
import os
import random
import sys
from collections.abc import Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from cachetools import LRUCache, TTLCache

from core.errors import BrowserLostError, BundleFailedError, RenderError
from corpus.sites.opening import Opener, OpenVisit
from packs.tokens import Base
from renderer.browser.typefaces import AddedFont, added_font
from renderer.environment import Environment, environment
from renderer.job import Assets, Job
from renderer.limits import Limits
from renderer.scenes.results import Result, result_of
from renderer.scenes.warm_page import Scene, SceneAnalysis, WarmPage
from renderer.scheduling.browser_slot import BrowserSlot, PageLostError
from renderer.scheduling.scheduler import Scheduler, Ticket

_ANALYSES = 64
_FAILURE_MEMORY = 60  # Seconds for which a scene that hung fails at once, so that its other jobs hold up nobody.


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _cores_for(slots: int) -> Sequence[int | None]:
    """A core for each slot, if they have all the cores. Shuffled, or every process's first slot would share one."""
    if sys.platform == "linux" and slots == cores():
        return random.sample(sorted(os.sched_getaffinity(0)), slots)
    return [None] * slots


class Engine:
    def __init__(
        self, assets: Assets, limits: Limits, *, chromium: str | Path | None = None, slots: int | None = None
    ) -> None:
        self.slots = slots or max(cores(), 2)  # With one, a hung bundle would hold up all others.
        self.window = 12 * self.slots
        """How many jobs to hand in at once, so that there is a choice of those with a warm page."""
        self._assets = assets
        self._opener = Opener(assets)
        self._limits = limits
        self._chromium = chromium
        self._slots = [BrowserSlot(chromium, limits.deadline, core) for core in _cores_for(self.slots)]
        self._scheduler = Scheduler(self._slots)
        self._encoders = ThreadPoolExecutor(self.slots, "encoder")
        self._proven: LRUCache[str, None] = LRUCache(1024)
        self._checked: LRUCache[str, None] = LRUCache(1024)
        self._analyses: LRUCache[Scene, SceneAnalysis] = LRUCache(_ANALYSES)
        self._failures: TTLCache[Scene, str] = TTLCache(1024, _FAILURE_MEMORY)
        self._suspects: TTLCache[Scene, None] = TTLCache(1024, _FAILURE_MEMORY)
        self._bases: LRUCache[str, Base] = LRUCache(256)
        self._fonts: LRUCache[str, AddedFont] = LRUCache(32)
        self._tasks: set[asyncio.Task[Any]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @cached_property
    def environment(self) -> Environment:
        return environment(self._chromium)

    async def start(self) -> None:
        await asyncio.shield(asyncio.gather(*(self._spawn(slot.start()) for slot in self._slots)))

    async def close(self) -> None:
        for ticket in self._scheduler.waiting:
            ticket.turn.cancel()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await asyncio.gather(*(slot.close() for slot in self._slots))
        self._encoders.shutdown(wait=False)

    async def run(self, job: Job, priority: int = 0, *, fresh: bool = False) -> bytes:
        """A lower priority goes first. `fresh` uses a new page, and nothing learnt from an earlier one."""
        ticket = Ticket(job, priority, fresh, asyncio.get_running_loop().create_future())
        self._scheduler.waiting.append(ticket)
        self._dispatch()
        try:
            work = await ticket.turn
        finally:
            with suppress(ValueError):
                self._scheduler.waiting.remove(ticket)
        # A job that has started runs to its end, since a page that is left half themed would have to be closed.
        return await asyncio.shield(work)

    def lift(self, job: Job, priority: int) -> None:
        for ticket in self._scheduler.waiting:
            if ticket.job == job:
                ticket.priority = min(ticket.priority, priority)

    def _dispatch(self) -> None:
        while turn := self._scheduler.next(self._proven):
            turn[0].turn.set_result(self._spawn(self._serve(*turn)))

    def _spawn[T](self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda done: done.cancelled() or done.exception())  # Its caller may have left.
        return task

    async def _serve(self, ticket: Ticket, slot: BrowserSlot) -> bytes:
        result = await self._use(ticket, slot)
        return result if isinstance(result, bytes) else await asyncio.wrap_future(self._encoders.submit(result))

    async def _use(self, ticket: Ticket, slot: BrowserSlot) -> Result:
        try:
            if failure := self._failures.get(ticket.scene):
                raise BundleFailedError(failure)
            look = ticket.job.look
            base = await self._base(look.base) if look.base else None
            fonts = [await self._font(digest) for digest in look.fonts]
            page = None if ticket.fresh else slot.warm(ticket.scene)
            page = page or await slot.new_page(ticket.scene, await self._open(ticket.job.bundle))
            return await slot.run(page, self._perform(ticket, page, base, fonts), keep=not ticket.fresh)
        except PageLostError as error:
            raise self._verdict(ticket.scene, error) from None
        finally:
            del self._scheduler.running[slot]
            self._dispatch()

    async def _perform(self, ticket: Ticket, page: WarmPage, base: Base | None, fonts: list[AddedFont]) -> Result:
        analysis = None if ticket.fresh else self._analyses.get(ticket.scene)
        if analysis is None:
            analysis = await page.analyse()
            if not ticket.fresh:
                self._analyses[ticket.scene] = analysis
            self._proven[ticket.job.bundle] = None
            self._dispatch()
        return await result_of(ticket.job, page, analysis, base, fonts, self._limits)

    def _verdict(self, scene: Scene, error: PageLostError) -> RenderError:
        """A page may be lost through no fault of its bundle's, but hardly twice in a row."""
        self._proven.pop(scene.bundle, None)
        if error.in_script or scene in self._suspects:
            self._failures[scene] = str(error)
            return BundleFailedError(str(error))
        self._suspects[scene] = None
        return BrowserLostError(f"{error} Try again.")

    async def _open(self, digest: str) -> OpenVisit:
        opened = await self._opener.open(digest)
        if opened.visit.site not in self._checked:
            self._limits.check_styles(opened.site.bundle)
            self._checked[opened.visit.site] = None
        return opened

    async def _base(self, digest: str) -> Base:
        if digest not in self._bases:
            self._bases[digest] = Base.model_validate_json(await self._assets(digest))
        return self._bases[digest]

    async def _font(self, digest: str) -> AddedFont:
        if digest not in self._fonts:
            self._fonts[digest] = added_font(digest, await self._assets(digest))
        return self._fonts[digest]
