"""Runs jobs on one browser: a few at a time, on warm pages, each within a deadline."""

import asyncio
import os
import sys
from collections.abc import Coroutine
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Self, TypeVar

from cachetools import LRUCache, TTLCache
from playwright.async_api import Error

from corpus.bundle import Bundle
from packs.errors import InputError
from packs.tokens import Base
from renderer.browser import Browser
from renderer.environment import Environment, environment, find_chromium
from renderer.errors import BrowserLostError, BundleFailedError
from renderer.job import Assets, Job
from renderer.results import result_of
from renderer.stage import Scene, Stage, Study
from renderer.tab import Tab
from renderer.typefaces import AddedFont, added_font
from renderer.waiting import Line, Ticket

PAGES_PER_SLOT = 5
_STUDIES = 64
_GRUDGE = 60  # Seconds for which a scene that hung fails at once, so that its other jobs hold up nobody.

_T = TypeVar("_T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Engine:
    def __init__(
        self, assets: Assets, *, chromium: str | Path | None = None, slots: int | None = None, deadline: float = 20
    ) -> None:
        self.slots = slots or cores() + 1  # One more than the cores, since each job also waits on other processes.
        self.window = 8 * self.slots
        """How many jobs to hand in at once, so that there is a choice of those with a warm page."""
        self._assets = assets
        self._chromium = chromium
        self._deadline = deadline
        self._line = Line()
        self._browser: Browser | None = None
        self._launching = asyncio.Lock()
        self._idle: list[Stage] = []
        """The longest unused first."""
        self._studies: LRUCache[Scene, Study] = LRUCache(_STUDIES)
        self._failures: TTLCache[Scene, str] = TTLCache(1024, _GRUDGE)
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
        await asyncio.shield(self._spawn(self._running_browser()))

    async def close(self) -> None:
        for ticket in self._line.waiting:
            ticket.turn.cancel()
        async with self._launching:
            for task in self._tasks:
                task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._idle.clear()
        if self._browser:
            await self._browser.close()
            self._browser = None

    async def run(self, job: Job, priority: int = 0, *, fresh: bool = False) -> bytes:
        """A lower priority goes first. `fresh` uses a new page, and nothing learnt from an earlier one."""
        ticket = Ticket(job, priority, fresh, asyncio.get_running_loop().create_future())
        self._line.waiting.append(ticket)
        self._dispatch()
        try:
            work = await ticket.turn
        finally:
            with suppress(ValueError):
                self._line.waiting.remove(ticket)
        # A job that has started runs to its end, since a page that is left half dressed would have to be closed.
        return await asyncio.shield(work)

    def lift(self, job: Job, priority: int) -> None:
        for ticket in self._line.waiting:
            if ticket.job == job:
                ticket.priority = min(ticket.priority, priority)

    def _dispatch(self) -> None:
        while len(self._line.running) < self.slots and self._line.waiting:
            warm = {stage.scene: stage for stage in self._idle if stage.tab.is_sound}
            ticket = self._line.next(warm, {scene.bundle for scene in self._studies})
            if ticket is None:
                return
            stage = None if ticket.fresh else warm.get(ticket.scene)
            if stage:
                self._idle.remove(stage)
            ticket.turn.set_result(self._spawn(self._serve(ticket, stage)))

    def _spawn(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(lambda done: (self._tasks.discard(done), done.cancelled() or done.exception()))
        return task

    async def _serve(self, ticket: Ticket, stage: Stage | None) -> bytes:
        try:
            if failure := self._failures.get(ticket.scene):
                raise BundleFailedError(failure)
            look = ticket.job.look
            base = await self._base(look.base) if look.base else None
            fonts = [await self._font(digest) for digest in look.fonts]
            if stage is None:
                stage = await self._stage(ticket)
            return await self._watched(ticket, stage, self._perform(ticket, stage, base, fonts))
        except Error as error:
            raise BrowserLostError(f"The browser went away ({error.message[:120]}). Try again.") from None
        finally:
            if stage and stage.tab.is_sound and not ticket.fresh:
                self._idle.append(stage)
            elif stage:
                self._spawn(stage.tab.close())
            self._line.running.remove(ticket)
            self._dispatch()

    async def _perform(self, ticket: Ticket, stage: Stage, base: Base | None, fonts: list[AddedFont]) -> bytes:
        study = None if ticket.fresh else self._studies.get(ticket.scene)
        if study is None:
            study = await stage.study()
            if not ticket.fresh:
                self._studies[ticket.scene] = study
                self._dispatch()
        return await result_of(ticket.job, stage, study, base, fonts)

    async def _watched(self, ticket: Ticket, stage: Stage, work: Coroutine[Any, Any, bytes]) -> bytes:
        """Calls into a page have no time-out of their own, and those to a crashed page never end."""
        task, tab = self._spawn(work), stage.tab
        done, _ = await asyncio.wait((task, tab.ended), timeout=self._deadline, return_when=asyncio.FIRST_COMPLETED)
        if task.done() and isinstance(task.exception(), InputError | BundleFailedError | None):
            return task.result()
        tab.end("It failed.")
        if done == {task}:
            return task.result()
        task.cancel()
        if done:
            raise BrowserLostError(tab.ended.result())
        failure = f"The bundle did not finish within {self._deadline:g} s: mend its script, or raise FOURUP_DEADLINE."
        self._failures[ticket.scene] = failure
        raise BundleFailedError(failure)

    async def _stage(self, ticket: Ticket) -> Stage:
        """On the tab that has been idle longest once there are enough, and otherwise on a new one."""
        bundle = Bundle.unpack(await self._assets(ticket.scene.bundle))
        browser = await self._running_browser()
        for stage in [it for it in self._idle if not it.tab.is_sound]:
            self._idle.remove(stage)
            self._spawn(stage.tab.close())
        if len(self._idle) + len(self._line.running) > PAGES_PER_SLOT * self.slots:
            old = self._idle.pop(0)
            self._line.forget(old.scene)
            if old.scene.screen == ticket.scene.screen and not ticket.fresh:
                return Stage(old.tab, ticket.scene, bundle)
            self._spawn(old.tab.close())
        return Stage(await Tab.open(browser, ticket.scene.screen), ticket.scene, bundle)

    async def _running_browser(self) -> Browser:
        async with self._launching:
            if self._browser is None or not self._browser.is_alive:
                if self._browser:
                    await self._browser.close()
                self._browser = await Browser.launch(find_chromium(self._chromium))
            return self._browser

    async def _base(self, digest: str) -> Base:
        if digest not in self._bases:
            self._bases[digest] = Base.model_validate_json(await self._assets(digest))
        return self._bases[digest]

    async def _font(self, digest: str) -> AddedFont:
        if digest not in self._fonts:
            self._fonts[digest] = added_font(digest, await self._assets(digest))
        return self._fonts[digest]
