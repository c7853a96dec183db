"""What only the fleet has: Celery's messages, and more than one node or worker."""

import asyncio
import base64
import json
import pickle
import subprocess

import pytest
from celery import uuid
from redis.asyncio import Redis as Client

from core.errors import UnavailableError
from core.settings import Settings
from renderer.job import Frame
from tests.processes import FOURUP, PATIENCE, Redis, Worker, environment, free_port, wait_for
from tests.worker.jobs import assets, card, new_job
from worker.fleet.connection import QUEUE, REPLIES, open_store
from worker.fleet.messages import Call
from worker.fleet.redis_cache import CACHE
from worker.fleet.roster import Roster
from worker.fleet.tasks import RENDER, celery_app
from worker.opening import open_renders
from worker.renders import Priority

pytestmark = pytest.mark.anyio


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """A Redis with two workers."""
    folder = tmp_path_factory.mktemp("pair")
    with (
        Redis(folder) as redis,
        Worker(folder, redis.url, slots=1) as first,
        Worker(folder, redis.url, slots=1) as second,
    ):
        yield Settings(home=folder / "home", redis_url=redis.url), (first, second)


async def commands_during(redis_url, work):
    """The commands that Redis ran meanwhile, those of scripts included."""
    async with Client.from_url(redis_url, protocol=2) as client, client.monitor() as monitor:
        await work
        await client.echo("the end")
        commands = []
        while (command := (await monitor.next_command())["command"]) != "ECHO the end":
            commands.append(command)
        return commands


def celery_messages(commands):
    """(Queue, message) for each that was sent."""
    pushes = [command.split(" ", 2) for command in commands if command.startswith(f"LPUSH {QUEUE}")]
    return [(queue, json.loads(message)) for _, queue, message in pushes]


async def test_both_ways_of_running_give_the_same_bytes(pair, settings):
    job = new_job()
    async with open_renders(settings, assets) as embedded, open_renders(pair[0], assets) as fleet:
        assert await embedded.get(job) == await fleet.get(job)
    assert not any((worker.options["cwd"] / "no-home").exists() for worker in pair[1])


async def test_messages_are_small_json_with_no_picture_or_bundle(pair):
    job = new_job(card("Large " + " " * 100_000))
    async with open_renders(pair[0], assets) as renders:
        commands = await commands_during(pair[0].redis_url, renders.get(job))
    assert celery_messages(commands)
    for _, message in celery_messages(commands):
        assert message["content-type"] == "application/json"
        assert len(json.dumps(message)) < 3000
        (call,), *_ = json.loads(base64.b64decode(message["body"]))
        assert Call.model_validate_json(call).job == job
    assert not any("celery-task-meta" in command for command in commands)


async def test_a_bundle_keeps_going_to_the_worker_that_has_it_warm(pair):
    async def one_by_one(renders):
        for _ in range(8):
            await renders.get(new_job())

    async with open_renders(pair[0], assets) as one, open_renders(pair[0], assets) as other:
        commands = await commands_during(pair[0].redis_url, asyncio.gather(one_by_one(one), one_by_one(other)))
    assert len({queue for queue, _ in celery_messages(commands)}) == 1


async def test_two_nodes_and_two_workers_render_each_stimulus_once(pair):
    jobs = [new_job() for _ in range(12)]
    async with open_renders(pair[0], assets) as one, open_renders(pair[0], assets) as other:
        work = asyncio.gather(*map(one.get, jobs), *map(other.get, reversed(jobs)))
        commands = await commands_during(pair[0].redis_url, work)
    assert work.result() == work.result()[::-1]
    assert sum(command.startswith(f"SET {CACHE}") for command in commands) == len(jobs)
    assert len({queue for queue, _ in celery_messages(commands)}) == 2


async def test_a_worker_takes_json_only(pair):
    settings, workers = pair
    async with open_store(settings.redis_url) as store:
        roster = Roster(store)
        await roster.refresh()
        job, queue = new_job(), QUEUE + roster.serving[0].id
        with celery_app(settings.redis_url) as app, app.connection_for_write() as connection:

            def send(ticket, kind, encode):
                call = Call(node="test", ticket=ticket, key="", job=job, priority=Priority.BATCH, fresh=False)
                message = app.amqp.as_task_v2(uuid(), RENDER, (call.model_dump_json(),))
                app.amqp.Producer(connection, auto_declare=False).publish(
                    encode(message.body),
                    routing_key=queue,
                    headers=message.headers,
                    content_type=kind,
                    content_encoding="binary",
                )

            send("pickled", "application/x-python-serialize", pickle.dumps)
            send("broken", "application/json", lambda body: b"{")
            send("plain", "application/json", lambda body: json.dumps(body).encode())
        _, reply = await store.redis.blpop([REPLIES + "test"], 9)
        assert json.loads(reply)["ticket"] == "plain"
        assert not await store.redis.exists(REPLIES + "test")
    wait_for(lambda: any("untrusted content" in worker.log.read_text() for worker in workers), "the refusal")


async def test_workers_with_different_limits_give_one_answer(pair, tmp_path):
    """The newcomer would refuse these pages, and without the roster's check would get about a third of them."""
    settings, _ = pair
    frame = Frame(width=240, height=120, full_page=True)
    pages = [card(f"<p style='height: 400px'>Tall {number}</p>") for number in range(8)]
    with Worker(tmp_path, settings.redis_url, slots=1, max_page_height=200) as odd:
        async with open_renders(settings, assets) as renders:
            assert (await renders.health()).workers == 2
            assert all(
                await asyncio.gather(*(renders.get(new_job(it).model_copy(update={"frame": frame})) for it in pages))
            )
        assert "FOURUP_MAX_PAGE_HEIGHT is 200 here and 30000 there" in odd.log.read_text()


async def test_without_redis_the_error_names_it_and_hides_its_password():
    address = f"127.0.0.1:{free_port()}"
    async with open_renders(Settings(redis_url=f"redis://:hunter2@{address}/0"), assets) as renders:
        with pytest.raises(UnavailableError, match=f"Redis at {address}.*FOURUP_REDIS_URL") as raised:
            await renders.get(new_job(), Priority.BATCH)
        assert "hunter2" not in str(raised.value)
        assert not (await renders.health()).ready


def worker_command(*arguments, **settings):
    command = [FOURUP, "worker", *arguments]
    return subprocess.run(command, env=environment(**settings), capture_output=True, text=True, timeout=PATIENCE)


def test_the_health_check_fails_where_no_worker_runs(tmp_path):
    with Redis(tmp_path) as empty:
        done = worker_command("--check", redis_url=empty.url)
    assert done.returncode == 1
    assert "No worker is running" in done.stderr


def test_a_worker_says_what_it_lacks(pair, tmp_path):
    for done, setting in (
        (worker_command(), "FOURUP_REDIS_URL"),
        (worker_command(redis_url=pair[0].redis_url, chromium=tmp_path / "none"), "FOURUP_CHROMIUM"),
    ):
        assert done.returncode == 2
        assert setting in done.stderr
        assert "Traceback" not in done.stderr
