"""The fleet's Redis: the connection, and the names of the keys that work passes through."""

import contextlib
from collections.abc import AsyncIterator
from importlib.resources import files
from typing import Any

from redis import RedisError
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from core.errors import UnavailableError
from core.redis_url import RedisUrl

ROSTER = "fourup:roster"
ENVIRONMENT = "fourup:environment"
QUEUE = "fourup:queue:"
REPLIES = "fourup:replies:"
CLAIM = "fourup:claim:"
ASSET = "fourup:asset:"
PROBE = "fourup:probe"

PATIENCE = 5  # Seconds for which `pop` waits.
TRANSIT = 60  # Seconds that a claim, a reply or an asset stays in Redis for a reader that may have died.


class Store:
    def __init__(self, url: str) -> None:
        target = RedisUrl.read(url)
        pool = BlockingConnectionPool.from_url(
            target.without_options,
            **target.socket.keywords(),
            **(target.tls.keywords() if target.tls else {}),
            max_connections=64,
            timeout=target.socket.socket_timeout,
            retry=Retry(NoBackoff(), 0),  # Callers know better whether to wait or to fail.
            protocol=2,
        )
        self.redis: Any = Redis.from_pool(pool)
        self._address = target.address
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
        for _ in range(PATIENCE):  # A second at a time, which is within any socket_timeout.
            if popped := await self.redis.blpop([key], 1):
                return bytes(popped[1])
        return None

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
        if "CERTIFICATE_VERIFY_FAILED" in str(error):
            return UnavailableError(
                f"Redis at {self._address} has a certificate that is not trusted ({str(error).rstrip('.')}). "
                "Use the host name that it is for, and add ?ssl_ca_certs=FILE to FOURUP_REDIS_URL for an authority "
                "of your own."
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
