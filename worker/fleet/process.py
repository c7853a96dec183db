"""The worker process: the browsers and the event loop on the main thread, and Celery's consumer on a second.

Nothing forks, and the browser is up before the worker offers itself, so none of Celery's limits on the start of a
pool's children apply.
"""

import asyncio
import contextlib
import logging
import signal
import socket
import threading
from typing import Any

import uvloop
from celery.worker import state
from celery.worker.consumer import Consumer

from core.errors import InputError, UnavailableError
from core.settings import Settings
from worker.backend import end
from worker.fleet.connection import open_store
from worker.fleet.messages import Call
from worker.fleet.roster import Roster
from worker.fleet.server import BEAT, Server
from worker.fleet.tasks import DROP, RENDER, celery_app, queue_of

log = logging.getLogger(__name__)


class _Consumer(Consumer):  # type: ignore[misc]
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to half a minute, for which the worker would be deaf after Redis is back."""
        return conn.ensure_connection(interval_start=BEAT, interval_step=0, callback=state.maybe_shutdown)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """The server reports an outage in one line, where Celery would print a traceback."""
        with contextlib.suppress(Exception):
            self.connection.collect()


def _consume(redis_url: str, server: Server, loop: asyncio.AbstractEventLoop, ended: asyncio.Event) -> None:
    """Each task only passes its message to the event loop, so a slow render never holds up an urgent one."""

    def render(call: str) -> None:
        loop.call_soon_threadsafe(server.take, Call.model_validate_json(call))

    def drop(ticket: str) -> None:
        loop.call_soon_threadsafe(server.drop, ticket)

    try:
        app = celery_app(redis_url)
        app.conf.task_queues = [queue_of(server.id)]
        app.task(render, name=RENDER)
        app.task(drop, name=DROP)
        app.WorkController(
            hostname=f"fourup-{server.id[:8]}@{socket.gethostname()}",
            pool_cls="solo",
            consumer_cls=_Consumer,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
    finally:
        with contextlib.suppress(RuntimeError):  # The loop has closed already if this is a stop that was asked for.
            loop.call_soon_threadsafe(ended.set)


async def _report(server: Server) -> None:
    await server.announced.wait()
    log.info("Worker %s is ready.", server.id[:8])


async def _work(redis_url: str, settings: Settings) -> None:
    loop, stop, deaf = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)
    async with open_store(redis_url) as store, contextlib.AsyncExitStack() as stack:
        server = Server(settings, store)
        stack.push_async_callback(server.close)
        await server.start()
        threading.Thread(target=_consume, args=(redis_url, server, loop, deaf), name="celery", daemon=True).start()
        vital = [asyncio.create_task(duty) for duty in (stop.wait(), deaf.wait(), server.beat())]
        stack.push_async_callback(end, [*vital, asyncio.create_task(_report(server))])
        for task in (await asyncio.wait(vital, return_when=asyncio.FIRST_COMPLETED))[0]:
            task.result()
        if not stop.is_set():
            raise UnavailableError(
                "Celery's consumer has stopped, for the reason logged above. Start the worker again."
            )
        log.info("Finishing the renders in hand, then stopping.")
        with contextlib.suppress(TimeoutError):  # The nodes send what is left to another worker.
            await asyncio.wait_for(server.drain(), settings.deadline + BEAT)
        state.should_stop = 0


def _redis_url(settings: Settings) -> str:
    if not settings.redis_url:
        raise InputError(
            "A worker takes its work from Redis. Set FOURUP_REDIS_URL, as in redis://127.0.0.1:6379/0. "
            "Without it, `fourup serve` renders by itself and needs no worker.",
            field="FOURUP_REDIS_URL",
        )
    return settings.redis_url


def run(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT."""
    redis_url = _redis_url(settings)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("worker").setLevel(logging.INFO)
    uvloop.run(_work(redis_url, settings))


async def problem_here(settings: Settings) -> str | None:
    """Why no worker on this host is in the fleet, or None if one is."""
    async with open_store(_redis_url(settings)) as store:
        roster = Roster(store)
        await roster.refresh()
    if any(member.host == socket.gethostname() for member in roster.members.values()):
        return None
    return "Only other hosts have workers." if roster.members else roster.problem
