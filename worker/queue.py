"""The bounded queue in front of a backend."""

import asyncio
import math
import time
from collections import OrderedDict, deque

from core.errors import OverloadedError
from core.settings import Settings
from worker.backend import Backend, Order, Priority

MAX_RETRY_AFTER = 30  # Seconds. A longer guess rests on a rate that will have changed by then.


class Queue:
    """Hands orders to the backend by priority, a window at a time.

    An order counts only those as urgent as itself against the window. So a batch can keep the backend full, and
    interactive work still reaches it at once.
    """

    def __init__(self, backend: Backend, settings: Settings) -> None:
        self._backend = backend
        self._settings = settings
        self._waiting: dict[Priority, OrderedDict[Order, asyncio.Event]] = {p: OrderedDict() for p in Priority}
        self._running: dict[Priority, set[Order]] = {p: set() for p in Priority}
        self._finished: deque[float] = deque(maxlen=64)

    @property
    def waiting(self) -> int:
        return sum(map(len, self._waiting.values()))

    @property
    def running(self) -> int:
        return sum(map(len, self._running.values()))

    async def render(self, order: Order) -> bytes:
        self._check_room(order.priority)
        turn = self._waiting[order.priority][order] = asyncio.Event()
        try:
            self._admit()
            await turn.wait()
            data = await self._backend.render(order)
            self._finished.append(time.monotonic())
            return data
        finally:
            self._waiting[order.priority].pop(order, None)
            self._running[order.priority].discard(order)
            self._admit()

    def lift(self, order: Order, priority: Priority) -> None:
        before, order.priority = order.priority, priority
        if order in self._waiting[before]:
            self._waiting[priority][order] = self._waiting[before].pop(order)
            self._admit()
        elif order in self._running[before]:
            self._running[before].remove(order)
            self._running[priority].add(order)
            self._backend.lift(order)

    def retry_after(self) -> int:
        """Seconds until half of the interactive queue is done, at the recent rate."""
        if not self._finished:
            return 1
        each = (time.monotonic() - self._finished[0]) / len(self._finished)
        return min(MAX_RETRY_AFTER, max(1, math.ceil(each * len(self._waiting[Priority.INTERACTIVE]) / 2)))

    def _check_room(self, priority: Priority) -> None:
        name = "max_batch" if priority is Priority.BATCH else "max_queue"
        limit = getattr(self._settings, name)
        if len(self._waiting[priority]) >= limit:
            raise OverloadedError(
                f"The render queue is full: {limit} are waiting. Try again shortly, add workers, "
                f"or raise FOURUP_{name.upper()}.",
                retry_after=self.retry_after(),
            )

    def _admit(self) -> None:
        ahead = 0
        for priority in Priority:
            waiting, running = self._waiting[priority], self._running[priority]
            while waiting and ahead + len(running) < self._backend.window:
                order, turn = waiting.popitem(last=False)
                running.add(order)
                turn.set()
            ahead += len(running)
