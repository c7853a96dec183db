"""What Celery's own tools see of a worker, and what they can do to it."""

import asyncio
import contextlib
import json
import subprocess
import threading
from collections import Counter
from pathlib import Path

import pytest

from core.errors import UnavailableError, UnknownBundleError
from core.settings import Settings
from renderer.job import Job
from tests.processes import FOURUP, PATIENCE, Redis, Worker, environment, wait_for
from tests.worker.jobs import assets, card, new_job
from worker.fleet import client
from worker.fleet.tasks import RENDER, celery_app
from worker.opening import open_renders

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def worker(redis, tmp_path_factory):
    with Worker(tmp_path_factory.mktemp("worker"), redis.url, slots=1, deadline=PATIENCE) as worker:
        yield worker
    assert "Traceback" not in worker.log.read_text()


@pytest.fixture
def app(redis, worker):
    with celery_app(redis.url) as app:
        yield app


@pytest.fixture
def events(app):
    """Those that come during the test, as Flower receives them. It starts at a heartbeat."""
    seen = []
    with app.connection_for_read() as connection:
        receiver = app.events.Receiver(connection, handlers={"*": seen.append})
        listening = threading.Thread(target=receiver.capture, kwargs={"wakeup": False})
        listening.start()
        wait_for(lambda: any(event["type"] == "worker-heartbeat" for event in seen), "a heartbeat")
        yield seen
        receiver.should_stop = True
        listening.join()


async def until(events, kind, count=1):
    """The last of this kind of event, once there are so many."""

    def found():
        return [event for event in events if event["type"] == kind][count - 1 :]

    return (await asyncio.to_thread(wait_for, found, kind))[-1]


async def test_inspect_and_events_count_each_render_once_though_its_call_is_repeated(redis, events, monkeypatch):
    monkeypatch.setattr(client, "RESEND", 0)
    monkeypatch.setattr(client, "POLL", 0.05)
    async with open_renders(Settings(redis_url=redis.url), assets) as renders:
        await asyncio.gather(*(renders.get(new_job(card("Counted"))) for _ in range(5)))
        with pytest.raises(UnknownBundleError):
            await renders.get(Job(bundle="0" * 64))
    await until(events, "task-succeeded", 5)
    await until(events, "task-failed")
    command = [Path(FOURUP).with_name("celery"), "-A", "worker.fleet.monitor", "inspect", "stats", "--json", "-t", "5"]
    done = subprocess.run(command, env=environment(redis_url=redis.url), capture_output=True, check=True)
    (stats,) = json.loads(done.stdout).values()
    counts = Counter(event["type"] for event in events)
    assert (counts["task-succeeded"], counts["task-failed"]) == (5, 1)
    assert stats["total"] == {RENDER: 6}


@contextlib.asynccontextmanager
async def stuck_render(redis, events):
    """A render that waits for its bundle, and its task's id."""

    async def never(digest):
        await asyncio.Future()

    async with open_renders(Settings(redis_url=redis.url), never) as renders:
        render = asyncio.create_task(renders.get(new_job(card("Stuck"))))
        yield render, (await until(events, "task-started"))["uuid"]


async def test_a_render_that_nobody_waits_for_is_revoked(redis, events):
    async with stuck_render(redis, events) as (render, ticket):
        render.cancel()
        assert (await until(events, "task-revoked"))["uuid"] == ticket


async def test_a_caller_is_told_when_an_operator_ends_a_render(redis, app, events):
    async with stuck_render(redis, events) as (render, ticket):
        app.control.terminate(ticket)
        with pytest.raises(UnavailableError, match="revoked"):
            await render


async def test_shutdown_stops_the_worker_cleanly(app, worker, events):
    app.control.shutdown()
    await until(events, "worker-offline")
    assert worker.popen.wait(PATIENCE) == 0
