"""Chooses where renders run."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from core.settings import Settings
from renderer.job import Assets
from worker.backend import Backend
from worker.cache import DiskCache
from worker.local import Local
from worker.renders import Renders
lazy from worker.fleet.client import open_fleet  # Celery and the Redis client take 0.3 s to import.


@asynccontextmanager
async def open_renders(settings: Settings, assets: Assets) -> AsyncIterator[Renders]:
    """Renders through the fleet when FOURUP_REDIS_URL is set, and in this process otherwise."""
    backend: Backend
    async with AsyncExitStack() as stack:
        if settings.redis_url:
            backend = await stack.enter_async_context(open_fleet(settings.redis_url, settings, assets))
        else:
            cache = DiskCache(settings.home / "cache", settings.cache_bytes)
            stack.push_async_callback(cache.close)
            backend = local = Local(settings, assets, cache)
            stack.push_async_callback(local.close)
        renders = Renders(backend, settings)
        stack.push_async_callback(renders.close)
        yield renders
