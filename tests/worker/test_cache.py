import random

import pytest

from tests.processes import Redis
from worker.cache import DiskCache, Recent, seal, unseal
from worker.fleet.connection import QUEUE, open_store
from worker.fleet.redis_cache import CACHE, RedisCache

pytestmark = pytest.mark.anyio

LIMIT = 1_000_000


def picture(number):
    return random.Random(number).randbytes(50_000)


@pytest.fixture(params=["disk", "redis"])
async def cache(request, tmp_path):
    if request.param == "disk":
        cache = DiskCache(tmp_path, LIMIT)
        yield cache
        await cache.close()
    else:
        with Redis(tmp_path) as redis:
            async with open_store(redis.url) as store:
                yield RedisCache(store, LIMIT)


async def test_it_stays_within_its_bound_and_keeps_the_newest(cache):
    for number in range(40):
        await cache.put(str(number), picture(number))
        assert await cache.size() <= LIMIT
        assert await cache.get(str(number)) == picture(number)
    assert await cache.get("0") is None


async def test_an_entry_larger_than_the_cache_evicts_nothing(cache):
    await cache.put("small", picture(1))
    await cache.put("large", bytes(LIMIT + 1))
    assert (await cache.get("small"), await cache.get("large")) == (picture(1), None)


async def test_erasing_drops_only_the_chosen_entries(cache):
    for key in ("a-gone", "b-kept"):
        await cache.put(key, picture(1))
    assert await cache.erase(lambda key: key.endswith("gone"))
    assert (await cache.get("a-gone"), await cache.get("b-kept")) == (None, picture(1))


async def test_writing_an_entry_again_counts_it_once(cache):
    for _ in range(5):
        await cache.put("same", picture(1))
    assert 50_000 <= await cache.size() < 100_000


@pytest.mark.parametrize(
    "entry",
    [b"", seal("key", b"picture")[:-1], b"P" + seal("key", b"picture")[1:], seal("other", b"picture"), "text", None],
)
def test_a_damaged_entry_counts_as_missing(entry):
    assert unseal("key", entry) is None


async def test_a_damaged_database_is_replaced(tmp_path):
    (tmp_path / "cache.db").write_bytes(picture(1))
    cache = DiskCache(tmp_path, LIMIT)
    assert await cache.get("key") is None
    await cache.put("key", b"picture")
    assert await cache.get("key") == b"picture"
    await cache.close()


async def test_a_folder_that_cannot_be_made_only_costs_the_cache(tmp_path):
    (tmp_path / "file").touch()
    cache = DiskCache(tmp_path / "file" / "cache", LIMIT)
    await cache.put("key", b"picture")
    assert (await cache.get("key"), await cache.size()) == (None, 0)
    await cache.close()


async def test_redis_keeps_what_is_used(tmp_path):
    with Redis(tmp_path) as redis:
        async with open_store(redis.url) as store:
            cache = RedisCache(store, LIMIT)
            for number in range(30):
                await cache.put(str(number), picture(number))
                assert await cache.get("0") == picture(0)
            assert len(await store.redis.keys(CACHE + "*")) == 19


@pytest.mark.parametrize("policy", ["allkeys-lru", "noeviction"])
async def test_a_full_cache_never_evicts_or_blocks_the_queue(tmp_path, policy):
    with Redis(tmp_path, "--maxmemory", "6mb", "--maxmemory-policy", policy) as redis:
        async with open_store(redis.url) as store:
            await store.redis.lpush(QUEUE + "worker", "first call")
            cache = RedisCache(store, 1000 * LIMIT)
            await cache.fit()
            for number in range(400):
                await cache.put(str(number), picture(number))
            assert await cache.get("399") == picture(399)
            assert await store.redis.lpush(QUEUE + "worker", "second call") == 2
            assert (await store.redis.info("stats"))["evicted_keys"] == 0


def test_memory_keeps_the_most_recently_used():
    recent = Recent(40)
    for key in "abcd":
        recent.put(key, bytes(10))
    recent.get("a")
    recent.put("e", bytes(10))
    recent.put("too large", bytes(11))
    assert [key for key in [*"abcde", "too large"] if recent.get(key)] == list("acde")
