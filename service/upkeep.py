"""What a server does by itself, so that nothing is kept for longer than it should be."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from core.errors import StoreError
from service.batches.store import BatchStore
from service.context import Context
from worker.backend import end

PERIOD = 2  # Seconds.


@asynccontextmanager
async def keeping_up(context: Context) -> AsyncIterator[None]:
    task = asyncio.create_task(_keep_up(context))
    try:
        yield
    finally:
        await end([task])


async def _keep_up(context: Context) -> None:
    batches = BatchStore(context.settings)
    while True:
        with suppress(StoreError):  # `/readyz` and each request say what is wrong.
            await asyncio.to_thread(batches.expire)
        await asyncio.sleep(PERIOD)
