"""One browser and its warm pages. A slot runs one job at a time.

Chromium cannot pace the frames of two pages at once, its compositor is one thread, and a hung page takes down all
that share its process. A browser for each slot answers all three.
"""

import asyncio
from collections import OrderedDict
from collections.abc import Coroutine
from math import prod
from pathlib import Path
from typing import Any

from playwright.async_api import Error

from core.errors import BrowserLostError, BundleFailedError, InputError
from corpus.sites.opening import OpenVisit
from renderer.browser.chromium import MAX_MEMORY, Browser
from renderer.browser.tab import Screen, Tab
from renderer.environment import find_chromium
from renderer.scenes.results import Result
from renderer.scenes.warm_page import Scene, WarmPage

PAGES = 6  # Each holds about 40 MB, and a slot must stay under 1 GB.
PIXELS = 1 << 24  # Of all pages together, since each keeps its frame: three at 1440x900 and scale 2.
SCENES = 150  # In a browser's life. Each leaves about a megabyte behind, in Chromium and in Playwright's driver.

_GONE = "The browser went away. Try again."


class PageLostError(Exception):
    """A page hung or crashed while its browser lived on."""

    def __init__(self, message: str, *, in_script: bool) -> None:
        super().__init__(message)
        self.in_script = in_script
        """The bundle's own script was running."""


class BrowserSlot:
    def __init__(self, chromium: str | Path | None, deadline: float, core: int | None) -> None:
        self.pages: OrderedDict[Scene, WarmPage] = OrderedDict()
        """The longest unused first."""
        self._chromium = chromium
        self._deadline = deadline
        self._core = core
        self._browser: Browser | None = None
        self._scenes = 0
        self._launching = asyncio.Lock()

    @property
    def is_started(self) -> bool:
        return self._browser is not None

    def warm(self, scene: Scene) -> WarmPage | None:
        page = self.pages.get(scene)
        return page if page and page.tab.is_sound else None

    async def start(self) -> Browser:
        async with self._launching:
            if self._browser and not await self._browser.is_alive():
                await self._close()
            if self._browser is None:
                launch = asyncio.ensure_future(Browser.launch(find_chromium(self._chromium)))
                try:
                    await asyncio.shield(launch)
                finally:
                    self._browser = await launch  # A launch that is cut short would leave its processes behind.
                if self._core is not None:
                    self._browser.confine(self._core)
            return self._browser

    async def close(self) -> None:
        async with self._launching:
            await self._close()

    async def new_page(self, scene: Scene, opened: OpenVisit) -> WarmPage:
        if self._scenes >= SCENES:
            await self.close()
        await self._shed(MAX_MEMORY / 3)  # The next bundle must not run short of what an earlier one took.
        browser = await self.start()
        self._scenes += 1
        try:
            async with asyncio.timeout(self._deadline):
                return WarmPage(await self._tab(browser, scene.screen), scene, opened)
        except Error, TimeoutError:
            await self.close()
            raise BrowserLostError(_GONE) from None

    async def run(self, page: WarmPage, work: Coroutine[Any, Any, Result], *, keep: bool) -> Result:
        """Calls into a page have no time-out of their own, and those to a crashed page never end."""
        task, tab = asyncio.create_task(work), page.tab
        try:
            await asyncio.wait((task, tab.ended), timeout=self._deadline, return_when=asyncio.FIRST_COMPLETED)
        finally:
            timed_out = task.cancel() and tab.is_sound
        error = task.exception() if task.done() else None
        if task.done() and isinstance(error, InputError | BundleFailedError | None):
            await (self._keep(page) if keep else tab.close())
            return task.result()
        survived = self._browser is not None and await self._browser.is_alive()
        await self.close()
        if survived and timed_out:
            part = "The bundle's script" if page.is_loading else "The render"
            late = f"{part} did not finish within {self._deadline:g} s: mend the bundle, or raise FOURUP_DEADLINE."
            raise PageLostError(late, in_script=page.is_loading)
        if survived and not tab.is_sound:
            raise PageLostError("The bundle's page crashed, most likely for want of memory.", in_script=False)
        raise BrowserLostError(_GONE) if error is None or isinstance(error, Error) else error

    async def _tab(self, browser: Browser, screen: Screen) -> Tab:
        """A new one, or once there are enough the one that has been idle longest."""

        def is_full() -> bool:
            screens = [screen, *(scene.screen for scene in self.pages)]
            return len(screens) > PAGES or sum(prod(it.pixels) for it in screens) > PIXELS

        while self.pages and is_full():
            tab = self.pages.popitem(last=False)[1].tab
            if tab.screen == screen and tab.is_sound:
                return tab
            await tab.close()
        return await Tab.open(browser, screen)

    async def _keep(self, page: WarmPage) -> None:
        self.pages[page.scene] = page
        self.pages.move_to_end(page.scene)
        await self._shed(MAX_MEMORY * 2 / 3)

    async def _shed(self, memory: float) -> None:
        if self._browser and self._browser.memory() > memory:
            await self.close()

    async def _close(self) -> None:
        browser, self._browser = self._browser, None
        self.pages.clear()
        self._scenes = 0
        if browser:
            await browser.close()
