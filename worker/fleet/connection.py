"""The fleet's Redis: the connection, and the names of the keys that work passes through."""

import contextlib
from collections.abc import AsyncIterator
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from core.errors import UnavailableError

ROSTER = "fourup:roster"
ENVIRONMENT = "fourup:environment"
QUEUE = "fourup:queue:"
REPLIES = "fourup:replies:"
CLAIM = "fourup:claim:"
ASSET = "fourup:asset:"
PROBE = "fourup:probe"

TIMEOUT = 10  # Seconds of silence after which Redis counts as away. Only a swamped host comes near it.
TRANSIT = 60  # Seconds that a claim, a reply or an asset stays in Redis for a reader that may have died.


class Store:
    def __init__(self, url: str) -> None:
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=64,
            timeout=TIMEOUT,
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
            retry=Retry(NoBackoff(), 0),  # Callers know better whether to wait or to fail.
            protocol=2,
        )
        self.redis: Any = Redis.from_pool(pool)
        self._address = urlsplit(url).netloc.rpartition("@")[2]
        self._scripts = {
            file.name.removesuffix(".lua"): self.redis.register_script(file.read_text())
            for file in (files("worker.fleet") / "lua").iterdir()
        }

    async def run(self, script: str, keys: list[str], *arguments: str | bytes | int) -> Any:
        return await self._scripts[script](keys, arguments)

    async def push(self, key: str, value: bytes) -> None:
        await self.run("push", [key], TRANSIT, value)

    async def pop(self, key: str) -> bytes | None:
        """The next value of a list, or None if none comes for a while."""
        popped = await self.redis.blpop([key], TIMEOUT // 2)
        return popped[1] if popped else None

    async def problem(self) -> str | None:
        """Why a call could not be queued now. A Redis that is full or read-only still answers every read."""
        try:
            await self.redis.set(PROBE, b"", ex=1)
        except RedisError as error:
            return str(self.unavailable(error))
        return None

    def unavailable(self, error: BaseException) -> UnavailableError:
        if "maxmemory" in str(error):
            return UnavailableError(
                f"Redis at {self._address} is full. Free some of its memory or raise its maxmemory."
            )
        return UnavailableError(
            f"Redis at {self._address} cannot be used ({str(error).rstrip('.')}). "
            "Start it, or correct FOURUP_REDIS_URL."
        )


@contextlib.asynccontextmanager
async def open_store(url: str) -> AsyncIterator[Store]:
    store = Store(url)
    try:
        yield store
    finally:
        with contextlib.suppress(RedisError):
            await store.redis.aclose()
