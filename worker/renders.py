"""The one way to get a render, embedded or through the fleet: from the cache, or rendered once for all who ask."""

import asyncio
import uuid
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from core.errors import OverloadedError, UnavailableError
from core.settings import MIB, Settings
from renderer.environment import Environment
from renderer.job import Job, tag_of
from worker.backend import Backend, Order, Priority, end
from worker.cache import Recent
from worker.queue import Queue

__all__ = ["Health", "Priority", "Renders"]

MEMORY_BYTES = 64 * MIB  # About 400 pictures: the rounds on screen and their prefetch.
BATCH_PAUSE = 0.5  # Seconds between a batch's tries while the fleet recovers.
BATCH_TRIES = 120  # With the pause, as long as a fleet counts as recovering.


@dataclass(frozen=True)
class Health:
    """The state of rendering. The counts are this process's, since it started."""

    ready: bool
    problem: str | None
    """Why it is not ready, and the way out."""
    mode: Literal["embedded", "fleet"]
    workers: int
    queued: int
    running: int
    cache_bytes: int
    hits: int
    rendered: int
    failed: int
    refused: int


@dataclass
class _Flight:
    """An order, and how many wait for it."""

    order: Order
    task: asyncio.Task[bytes] = field(init=False)
    waiters: int = 0


class Renders:
    def __init__(self, backend: Backend, settings: Settings, memory_bytes: int = MEMORY_BYTES) -> None:
        self._backend = backend
        self._patience = settings.max_wait + settings.deadline
        self._queue = Queue(backend, settings)
        self._recent = Recent(min(memory_bytes, settings.cache_bytes))
        self._flights: dict[str, _Flight] = {}
        self._counts: Counter[str] = Counter()
        self._closed = False

    @property
    def window(self) -> int:
        """How many jobs to ask for at once to keep every browser busy."""
        return self._backend.window

    async def start(self) -> None:
        """Start the browser now, so that the first render does not wait for it."""
        await self._backend.start()

    async def environment(self) -> Environment:
        return await self._backend.environment()

    async def get(self, job: Job, priority: Priority = Priority.INTERACTIVE) -> bytes:
        """The job's result. Cancelling drops the job, unless somebody else waits for it too.

        Batch work waits out a restart of Redis or of the workers. Other work fails at once with a retryable error.
        """
        for _ in range(BATCH_TRIES if priority is Priority.BATCH else 0):
            try:
                return await self._get(job, priority)
            except UnavailableError:
                if self._closed or not self._backend.recovering:
                    raise
            await asyncio.sleep(BATCH_PAUSE)
        return await self._get(job, priority)

    async def cached(self, job: Job) -> bytes | None:
        key = await self._key(job)
        return self._remembered(key) or await self._stored(key)

    async def fresh(self, job: Job, priority: Priority = Priority.BATCH) -> bytes:
        """The job's result from a newly loaded page, whatever the cache holds."""
        return await self._join(uuid.uuid4().hex, Order(job, await self._key(job), priority, fresh=True))

    async def erase(self, bundles: Collection[str]) -> bool:
        """Drop all that is cached of these digests. Gives whether the cache could be reached."""
        tags = set(map(tag_of, bundles))

        def doomed(key: str) -> bool:
            return tag_of(key) in tags

        self._recent.erase(doomed)
        return not tags or await self._backend.cache.erase(doomed)

    async def health(self) -> Health:
        capacity = await self._backend.capacity()
        return Health(
            ready=capacity.problem is None,
            problem=capacity.problem,
            mode=capacity.mode,
            workers=capacity.workers,
            queued=self._queue.waiting,
            running=self._queue.running,
            cache_bytes=capacity.cache_bytes,
            **{name: self._counts[name] for name in ("hits", "rendered", "failed", "refused")},
        )

    async def close(self) -> None:
        self._closed = True
        await end([flight.task for flight in self._flights.values()])

    async def _key(self, job: Job) -> str:
        return job.key((await self._backend.environment()).id)

    async def _get(self, job: Job, priority: Priority) -> bytes:
        key = await self._key(job)
        return self._remembered(key) or await self._join(key, Order(job, key, priority))

    def _remembered(self, key: str) -> bytes | None:
        if data := self._recent.get(key):
            self._counts["hits"] += 1
        return data

    async def _stored(self, key: str) -> bytes | None:
        if data := await self._backend.cache.get(key):
            self._counts["hits"] += 1
            self._recent.put(key, data)
        return data

    async def _join(self, name: str, order: Order) -> bytes:
        if self._closed:
            raise _stopping()
        flight = self._flights.get(name)
        if flight is None:
            flight = self._flights[name] = _Flight(order)
            flight.task = asyncio.create_task(self._produce(order))
        elif order.priority < flight.order.priority:
            self._queue.lift(flight.order, order.priority)
        flight.waiters += 1
        try:
            await asyncio.wait(
                [flight.task], timeout=self._patience if order.priority is Priority.INTERACTIVE else None
            )
            return self._outcome(flight.task)
        finally:
            flight.waiters -= 1
            if (flight.task.done() or not flight.waiters) and self._flights.get(name) is flight:
                del self._flights[name]
                if not flight.task.cancel() and not flight.task.cancelled():
                    flight.task.exception()  # Seen, so that asyncio does not log a failure that nobody waited for.

    def _outcome(self, task: asyncio.Task[bytes]) -> bytes:
        if task.cancelled():
            raise _stopping()
        if not task.done():
            self._counts["refused"] += 1
            raise OverloadedError(
                f"The render did not end within {self._patience:g} s, because of the work ahead of it. "
                "Try again shortly, add workers, or raise FOURUP_MAX_WAIT.",
                retry_after=self._queue.retry_after(),
            )
        return task.result()

    async def _produce(self, order: Order) -> bytes:
        if not order.fresh and (data := await self._stored(order.key)):
            return data
        try:
            data = await self._queue.render(order)
        except Exception as error:
            self._counts["refused" if isinstance(error, OverloadedError) else "failed"] += 1
            raise
        self._counts["rendered"] += 1
        if not order.fresh:
            self._recent.put(order.key, data)
        return data


def _stopping() -> UnavailableError:
    return UnavailableError("This fourup process is stopping. Try again shortly.")
