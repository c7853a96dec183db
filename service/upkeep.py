"""What a server does by itself, so that nothing is kept for longer than it should be."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from core.database.transactions import TRUST
from core.errors import StoreError
from corpus.storage.erasure import erased_since
from service.batches.store import BatchStore
from service.context import Context
from worker.backend import end

PERIOD = 2  # Seconds.


@asynccontextmanager
async def keeping_up(context: Context) -> AsyncIterator[None]:
    tasks = [asyncio.create_task(chore(context)) for chore in (_refresh, _expire_batches, _drop_erased_pictures)]
    try:
        yield
    finally:
        await end(tasks)


async def _refresh(context: Context) -> None:
    while True:
        with suppress(StoreError):
            await asyncio.to_thread(context.database.refresh)
        await asyncio.sleep(TRUST * 0.7)


async def _expire_batches(context: Context) -> None:
    batches = BatchStore(context.settings)
    while True:
        with suppress(StoreError):  # `/readyz` and each request say what is wrong.
            await asyncio.to_thread(batches.expire)
        await asyncio.sleep(PERIOD)


async def _drop_erased_pictures(context: Context) -> None:
    """Whichever process removed a bundle, each node has a cache of its own."""

    async def again(digests: set[str]) -> None:
        await asyncio.sleep(context.settings.max_wait + context.settings.deadline)  # Renders under way have ended.
        await context.renders.erase(digests)

    seen = 0
    async with asyncio.TaskGroup() as later:
        while True:
            with suppress(StoreError):
                digests, latest = await asyncio.to_thread(erased_since, context.database, seen)
                if latest > seen and await context.renders.erase(digests):
                    seen = latest
                    later.create_task(again(digests))
            await asyncio.sleep(PERIOD)
