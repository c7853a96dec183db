"""One suite over both ways of running."""

import asyncio
import io
import json

import pytest
from PIL import Image

from core.errors import BrowserMissingError, OverloadedError, UnavailableError, UnknownBundleError
from core.settings import Settings
from renderer.job import Job, Look
from tests.worker.jobs import FRAME, assets, card, digest_of, new_job
from worker.opening import open_renders
from worker.renders import Priority

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module", params=["embedded", "fleet"])
def either_settings(request, tmp_path_factory):
    if request.param == "fleet":
        return request.getfixturevalue("fleet_settings")
    return Settings(home=tmp_path_factory.mktemp("home"))


@pytest.fixture(scope="module")
async def renders(either_settings):
    async with open_renders(either_settings, assets) as renders:
        yield renders


async def rendered(renders):
    return (await renders.health()).rendered


async def test_a_job_gives_its_picture(renders):
    picture = Image.open(io.BytesIO(await renders.get(Job(bundle=digest_of(card(colour="#123456")), frame=FRAME))))
    assert (picture.format, picture.size) == ("PNG", (240, 120))
    assert picture.convert("RGB").getpixel((2, 2)) == (0x12, 0x34, 0x56)


async def test_other_kinds_of_result_take_the_same_way(renders):
    survey = json.loads(await renders.get(new_job().model_copy(update={"kind": "survey"})))
    assert "position" in survey


async def test_a_result_is_cached(renders):
    job = new_job()
    assert await renders.cached(job) is None
    picture = await renders.get(job)
    before = await renders.health()
    assert await renders.get(job) == await renders.cached(job) == picture
    after = await renders.health()
    assert (after.rendered, after.hits) == (before.rendered, before.hits + 2)
    assert after.cache_bytes >= len(picture)


async def test_the_cache_outlives_the_process(renders, either_settings):
    job = new_job()
    picture = await renders.get(job)
    async with open_renders(either_settings, assets) as later:
        assert await later.get(job) == picture
        assert await rendered(later) == 0


async def test_the_key_covers_content_theme_viewport_format_and_environment(renders):
    job = new_job()
    others = [
        job.model_copy(update=change)
        for change in (
            {"bundle": digest_of(card("Another card"))},
            {"look": Look(knobs=job.look.knobs, mode="dark")},
            {"frame": FRAME.model_copy(update={"width": 241})},
            {"frame": FRAME.model_copy(update={"format": "jpeg"})},
        )
    ]
    assert len({await renders.get(each) for each in (job, *others)}) == 5
    here = await renders.environment()
    elsewhere = [type(here)(**{**here.model_dump(), part: "other"}) for part in ("browser", "fonts", "renderer")]
    assert len({job.key(environment.id) for environment in (here, *elsewhere)}) == 4


async def test_simultaneous_requests_render_once(renders):
    job, before = new_job(), await rendered(renders)
    assert len(set(await asyncio.gather(*(renders.get(job) for _ in range(20))))) == 1
    assert await rendered(renders) == before + 1


async def test_each_of_many_requests_gets_its_own_picture(renders):
    jobs = [new_job() for _ in range(6)]
    together = await asyncio.gather(*map(renders.get, jobs))
    assert len(set(together)) > 2
    assert together == [await renders.fresh(job) for job in jobs]


async def test_a_fresh_render_is_not_cached(renders):
    job = new_job()
    assert await renders.fresh(job)
    assert await renders.cached(job) is None


@pytest.mark.parametrize("lifted", [False, True], ids=["new", "already in the batch"])
async def test_interactive_work_goes_ahead_of_a_batch(renders, lifted):
    jobs = [new_job() for _ in range(renders.window + 40)]
    batch = [asyncio.create_task(renders.get(job, Priority.BATCH)) for job in jobs]
    await asyncio.wait(batch, return_when=asyncio.FIRST_COMPLETED)
    await renders.get(jobs[-1] if lifted else new_job())
    left = sum(task.cancel() for task in batch)
    await asyncio.gather(*batch, return_exceptions=True)
    assert left > 40


async def test_work_that_nobody_waits_for_is_dropped(renders):
    jobs = [new_job() for _ in range(renders.window + 40)]
    tasks = [asyncio.create_task(renders.get(job)) for job in jobs]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in tasks:
        task.cancel()
    await renders.get(new_job())
    assert [await renders.cached(job) for job in jobs].count(None) > 40
    health = await renders.health()
    assert (health.queued, health.running) == (0, 0)


async def test_one_caller_leaving_does_not_fail_another(renders):
    job = new_job()
    leaving, staying = asyncio.create_task(renders.get(job)), asyncio.create_task(renders.get(job))
    await asyncio.sleep(0)
    leaving.cancel()
    assert await staying == await renders.cached(job)


async def test_a_missing_asset_is_reported(renders):
    with pytest.raises(UnknownBundleError, match="0" * 64):
        await renders.get(Job(bundle="0" * 64))


async def test_health_names_the_way_of_running(renders, either_settings):
    health = await renders.health()
    assert (health.ready, health.problem, health.workers) == (True, None, 1)
    assert health.mode == ("fleet" if either_settings.redis_url else "embedded")


async def test_a_full_queue_refuses_and_a_stop_answers_those_who_wait(either_settings):
    async def never(digest):
        await asyncio.Event().wait()

    async with open_renders(either_settings.model_copy(update={"max_queue": 3}), never) as renders:
        html = card("Never arrives")
        tasks = [asyncio.create_task(renders.get(new_job(html))) for _ in range(renders.window + 4)]
        (refused,), accepted = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        with pytest.raises(OverloadedError, match="FOURUP_MAX_QUEUE") as raised:
            refused.result()
        assert raised.value.retry_after >= 1
        health = await renders.health()
        assert (health.queued, health.running, health.refused) == (3, renders.window, 1)
    assert {type(error) for error in await asyncio.gather(*accepted, return_exceptions=True)} == {UnavailableError}


async def test_a_wait_that_is_too_long_ends_in_a_retryable_error(either_settings):
    async def never(digest):
        await asyncio.Event().wait()

    hurried = either_settings.model_copy(update={"max_wait": 0.01, "deadline": 0.01})
    async with open_renders(hurried, never) as renders:
        with pytest.raises(OverloadedError, match="FOURUP_MAX_WAIT"):
            await renders.get(new_job(card("Arrives too late")))


async def test_a_browser_that_does_not_start_is_not_ready(settings, tmp_path):
    broken = tmp_path / "chromium"
    broken.write_text('#!/bin/sh\n[ "$1" = --version ] && echo Chromium 1\n')
    broken.chmod(0o755)
    async with open_renders(settings.model_copy(update={"chromium": str(broken)}), assets) as renders:
        with pytest.raises(BrowserMissingError):
            await renders.get(new_job())
        health = await renders.health()
    assert not health.ready
    assert "does not start" in health.problem
