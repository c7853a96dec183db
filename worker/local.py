"""Renders on this process's own browsers: all of the embedded way, and the inside of a fleet's worker."""

import asyncio
import logging

from core.errors import BrowserLostError, BrowserMissingError
from core.settings import Settings
from renderer.environment import Environment, environment
from renderer.job import Assets
from worker.backend import Cache, Capacity, Order
lazy from renderer.limits import Limits
lazy from renderer.scheduling.engine import Engine

log = logging.getLogger(__name__)

PAUSE = 0.25  # Seconds for news of a lost browser to reach its other pages, so that a repeat does not get one.
RETRIES = 2  # A job that sees three browsers die is more likely the cause than a bystander.


def limits_of(settings: Settings) -> Limits:
    return Limits(settings.deadline, settings.max_pixels, settings.max_page_height, settings.max_css_nesting)


class Local:
    recovering = False

    def __init__(self, settings: Settings, assets: Assets, cache: Cache) -> None:
        self.cache = cache
        self._settings = settings
        self._assets = assets
        self._engine: Engine | None = None
        self._environment: Environment | None = None

    @property
    def engine(self) -> Engine:
        if self._engine is None:
            settings = self._settings
            self._engine = Engine(self._assets, limits_of(settings), chromium=settings.chromium, slots=settings.slots)
        return self._engine

    @property
    def window(self) -> int:
        return self.engine.window

    async def start(self) -> None:
        await self.engine.start()

    async def close(self) -> None:
        if self._engine is not None:
            await self._engine.close()

    async def environment(self) -> Environment:
        if self._engine is not None:
            return self._engine.environment
        if self._environment is None:
            self._environment = environment(self._settings.chromium)
        return self._environment

    async def capacity(self) -> Capacity:
        size = await self.cache.size()
        try:
            await self.environment()
            if self._engine is not None:
                await self._engine.start()  # A browser can tell its version and still fail to start.
        except BrowserMissingError as error:
            return Capacity("embedded", str(error), 0, size)
        return Capacity("embedded", None, 1, size)

    async def render(self, order: Order) -> bytes:
        data = await self._run(order, RETRIES)
        if not order.fresh:
            await self.cache.put(order.key, data)
        return data

    def lift(self, order: Order) -> None:
        self.engine.lift(order.job, order.priority)

    async def _run(self, order: Order, retries: int) -> bytes:
        try:
            return await self.engine.run(order.job, order.priority, fresh=order.fresh)
        except BrowserLostError as error:
            if not retries:
                raise
            log.warning("A render of the bundle %s will be repeated: %s", order.job.bundle[:12], error)
        await asyncio.sleep(PAUSE)
        return await self._run(order, retries - 1)
