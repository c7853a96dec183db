from collections import Counter

import pytest

from packs.knobs import Vector
from renderer.environment import Environment
from renderer.job import Job, Look
from renderer.limits import Limits
from tests.processes import Redis
from worker.fleet.connection import QUEUE, ROSTER, open_store
from worker.fleet.roster import LAPSE, NO_WORKERS, Member, Roster, announce, choose

JOBS = [Job(bundle=f"{number:064x}") for number in range(300)]


def member(name, browser="1", **fields):
    environment = Environment(browser=browser, fonts="1", renderer="1")
    return Member(**{"id": name, "host": "here", "environment": environment, "window": 8, "started": 0, **fields})


LOW, HIGH = Limits(20, 10**6, 1000, 32), Limits(20, 10**6, 9000, 32)
THREE = [member(name) for name in "abc"]


def test_every_vector_of_a_bundle_goes_to_one_worker():
    jobs = [JOBS[0].model_copy(update={"look": Look(knobs=Vector(radius=level))}) for level in range(5)]
    assert len({choose(job, THREE, {}) for job in jobs}) == 1


def test_bundles_are_spread_over_the_workers():
    counts = Counter(choose(job, THREE, {}) for job in JOBS)
    assert min(counts[each] for each in THREE) > 70


def test_a_worker_that_leaves_moves_only_its_own_bundles():
    moved = {choose(job, THREE, {}).id for job in JOBS if choose(job, THREE, {}) != choose(job, THREE[:2], {})}
    assert moved == {"c"}


@pytest.mark.parametrize(("count", "workers"), [(4, 1), (24, 3)])
def test_a_set_stays_together_and_a_flood_spills_over(count, workers):
    loads = Counter()
    for _ in range(count):
        loads[choose(JOBS[0], THREE, loads).id] += 1
    assert len(loads) == workers
    assert max(loads.values()) <= 10


@pytest.fixture
async def store(tmp_path):
    with Redis(tmp_path) as redis:
        async with open_store(redis.url) as store:
            yield store


async def view(store, members):
    """The roster while these members are connected."""
    roster = Roster(store)
    async with store.redis.pubsub() as presence:
        for each in members:
            await presence.subscribe(QUEUE + each.id)
            await presence.get_message(timeout=None)
            await announce(store, each)
        await roster.refresh()
    return roster


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("members", "serving"),
    [
        ([member("old"), member("older"), member("new", "2", started=1)], {"old", "older"}),
        ([member("old"), member("new", "2", started=1)], {"new"}),
        ([member("a", limits=LOW), member("b", limits=LOW), member("new", limits=HIGH, started=1)], {"a", "b"}),
        ([member("staying"), member("leaving", leaving=True)], {"staying"}),
    ],
)
async def test_only_workers_of_one_kind_take_work(store, members, serving):
    assert {each.id for each in (await view(store, members)).serving} == serving


@pytest.mark.anyio
async def test_a_worker_without_a_connection_is_gone_but_its_environment_stays(store):
    await announce(store, member("killed"))
    roster = await view(store, [])
    assert (roster.members, roster.problem) == ({}, NO_WORKERS)
    assert roster.environment == member("killed").environment


@pytest.mark.anyio
async def test_a_connected_worker_that_has_gone_silent_lapses(store):
    roster = Roster(store)
    async with store.redis.pubsub() as presence:
        await presence.subscribe(QUEUE + "frozen")
        await presence.get_message(timeout=None)
        now, _ = await store.redis.time()
        await store.redis.hset(ROSTER, "frozen", f"{now - LAPSE - 1} {member('frozen').model_dump_json()}")
        await roster.refresh()
    assert not roster.members
