"""The fleet's picture cache."""

import contextlib
from collections.abc import Callable

from redis import RedisError

from worker.cache import seal, unseal
from worker.fleet.connection import Store

CACHE = "fourup:cache:"
AGES = "fourup:cache-ages"
SIZES = "fourup:cache-sizes"

# Entries expire so that a Redis under a `volatile-*` policy may evict them, and never the queues.
CACHE_LIFETIME = 30 * 24 * 3600


class RedisCache:
    """It evicts its own entries, so that Redis never has to choose between them and the queues."""

    def __init__(self, store: Store, limit: int) -> None:
        self._store = store
        self._most = self._limit = limit

    async def get(self, key: str) -> bytes | None:
        try:
            return unseal(key, await self._store.run("cache_get", [CACHE + key, AGES]))
        except RedisError:
            return None

    async def put(self, key: str, data: bytes) -> None:
        if len(data) < self._limit:
            with contextlib.suppress(RedisError):
                await self._store.run(
                    "cache_put", [AGES, SIZES, CACHE + key], self._limit, CACHE_LIFETIME, seal(key, data)
                )

    async def erase(self, doomed: Callable[[str], bool]) -> bool:
        """The entries' places in the ages and the sizes go as those of expired ones do."""
        try:
            async for name in self._store.redis.scan_iter(f"{CACHE}*", count=1000):
                if doomed(name.decode()):
                    await self._store.redis.delete(name)
        except RedisError:
            return False
        return True

    async def size(self) -> int:
        try:
            return int(await self._store.redis.hget(SIZES, "total") or 0)
        except RedisError:
            return 0

    async def fit(self) -> None:
        """Shrink to half of what other data leaves of Redis's `maxmemory`. The rest is for work in transit."""
        with contextlib.suppress(RedisError):
            memory = await self._store.redis.info("memory")
            if most := memory.get("maxmemory"):
                others = memory["used_memory"] - await self.size()
                self._limit = min(self._most, max(0, most - others) // 2)
            else:
                self._limit = self._most
            await self._store.run("cache_put", [AGES, SIZES], self._limit)
