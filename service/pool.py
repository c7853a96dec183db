"""Many pieces of work, a few at a time."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from itertools import islice
from typing import Any

from worker.backend import end

type Progress = Callable[[int, int], None]
"""Is told how many pieces are done, and how many there are."""


async def finished[T, R](
    items: Iterable[T], work: Callable[[T], Coroutine[Any, Any, R]], width: int
) -> AsyncIterator[R]:
    """The results as they come. Items start in order, which keeps a bundle's pages warm. A failure ends the rest."""
    waiting = iter(items)
    running: set[asyncio.Task[R]] = set()
    try:
        while True:
            running.update(asyncio.create_task(work(item)) for item in islice(waiting, width - len(running)))
            if not running:
                return
            done, _ = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                running.remove(task)
                yield task.result()
    finally:
        await end(running)
        await asyncio.gather(*running, return_exceptions=True)  # Seen, so that asyncio logs no second failure.
