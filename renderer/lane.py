"""One browser and its warm pages. A lane runs one job at a time.

Chromium cannot pace the frames of two pages at once, its compositor is one thread, and a hung page takes down all
that share its process. A browser for each lane answers all three.
"""

import asyncio
from collections import OrderedDict
from pathlib import Path

from corpus.bundle import Bundle
from renderer.browser import MAX_MEMORY, Browser
from renderer.environment import find_chromium
from renderer.stage import Scene, Stage
from renderer.tab import Tab

PAGES = 14  # Each holds about 35 MB.


class Lane:
    def __init__(self, chromium: str | Path | None) -> None:
        self.stages: OrderedDict[Scene, Stage] = OrderedDict()
        """The longest unused first."""
        self._chromium = chromium
        self._browser: Browser | None = None
        self._launching = asyncio.Lock()

    @property
    def is_started(self) -> bool:
        return self._browser is not None

    def warm(self, scene: Scene) -> Stage | None:
        stage = self.stages.get(scene)
        return stage if stage and stage.tab.is_sound else None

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
            return self._browser

    async def close(self) -> None:
        async with self._launching:
            await self._close()

    async def new_stage(self, scene: Scene, bundle: Bundle) -> Stage:
        """On a new tab, or once there are enough on the one that has been idle longest."""
        browser = await self.start()
        if len(self.stages) >= PAGES:
            _, old = self.stages.popitem(last=False)
            if old.scene.screen == scene.screen and old.tab.is_sound:
                return Stage(old.tab, scene, bundle)
            await old.tab.close()
        return Stage(await Tab.open(browser, scene.screen), scene, bundle)

    async def keep(self, stage: Stage) -> None:
        self.stages[stage.scene] = stage
        self.stages.move_to_end(stage.scene)
        if self._browser and self._browser.memory() > MAX_MEMORY / 2:
            await self.close()  # The next bundle must not run short of what an earlier one took.

    async def _close(self) -> None:
        browser, self._browser = self._browser, None
        self.stages.clear()
        if browser:
            await browser.close()
