"""What the embedded and the fleet way of running have in common, as `Renders` sees them."""

import asyncio
from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, Protocol

from renderer.environment import Environment
from renderer.job import Job


class Priority(IntEnum):
    INTERACTIVE = 0
    """Somebody is looking at a spinner."""
    PREFETCH = 1
    BATCH = 2


@dataclass(eq=False)
class Order:
    """One job on its way to a browser. Its priority rises when somebody more urgent asks for the same job."""

    job: Job
    key: str
    priority: Priority
    fresh: bool = False
    """Render on a newly loaded page, and neither read nor write the cache."""


@dataclass(frozen=True)
class Capacity:
    mode: Literal["embedded", "fleet"]
    problem: str | None
    """Why nothing can render now, and the way out."""
    workers: int
    cache_bytes: int


class Cache(Protocol):
    """Bounded, and free to lose anything."""

    async def get(self, key: str) -> bytes | None: ...
    async def put(self, key: str, data: bytes) -> None: ...
    async def size(self) -> int: ...

    async def erase(self, doomed: Callable[[str], bool]) -> bool:
        """Drop each entry whose key passes the test. Gives whether the cache could be reached."""


class Backend(Protocol):
    @property
    def cache(self) -> Cache: ...

    @property
    def window(self) -> int:
        """How many orders it takes at once."""

    @property
    def recovering(self) -> bool:
        """Whether a failure now is likely to pass by itself."""

    async def start(self) -> None: ...
    async def environment(self) -> Environment: ...
    async def capacity(self) -> Capacity: ...

    async def render(self, order: Order) -> bytes:
        """Render, and put the result in the cache. Cancelling drops an order that has not started."""

    def lift(self, order: Order) -> None:
        """Take note that the priority of an order inside `render` has risen."""


async def end(tasks: Collection[asyncio.Task[object]]) -> None:
    """Cancel tasks and wait for them."""
    if running := [task for task in tasks if task.cancel()]:
        await asyncio.wait(running)
