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

import uvloop

from core.errors import InputError, UnavailableError
from core.settings import Settings
from worker.backend import end
from worker.fleet.connection import open_store
from worker.fleet.consumer import consume, stop_consuming
from worker.fleet.roster import Roster
from worker.fleet.server import BEAT, Server

log = logging.getLogger(__name__)

FAREWELL = 3  # Seconds for Celery to send its last events. It cannot while Redis is away.


async def _report(server: Server) -> None:
    await server.announced.wait()
    log.info("Worker %s is ready.", server.id[:8])


async def _work(redis_url: str, settings: Settings) -> None:
    loop, stop, deaf = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        loop.add_signal_handler(number, stop.set)

    def run_celery() -> None:
        asked = False
        try:
            asked = consume(redis_url, server, loop)
        finally:
            with contextlib.suppress(RuntimeError):  # The loop may have closed already.
                loop.call_soon_threadsafe((stop if asked else deaf).set)

    celery = threading.Thread(target=run_celery, name="celery", daemon=True)
    async with open_store(redis_url) as store, contextlib.AsyncExitStack() as stack:
        server = Server(settings, store)
        stack.push_async_callback(server.close)
        await server.start()
        celery.start()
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
        stop_consuming()
    await asyncio.to_thread(celery.join, FAREWELL)


def redis_url_of(settings: Settings) -> str:
    if not settings.redis_url:
        raise InputError(
            "A worker takes its work from Redis. Set FOURUP_REDIS_URL, as in redis://127.0.0.1:6379/0. "
            "Without it, `fourup serve` renders by itself and needs no worker.",
            field="FOURUP_REDIS_URL",
        )
    return settings.redis_url


def run(settings: Settings) -> None:
    """Work until SIGTERM or SIGINT."""
    redis_url = redis_url_of(settings)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("worker").setLevel(logging.INFO)
    uvloop.run(_work(redis_url, settings))


async def problem_here(settings: Settings) -> str | None:
    """Why no worker on this host is in the fleet, or None if one is."""
    async with open_store(redis_url_of(settings)) as store:
        roster = Roster(store)
        await roster.refresh()
    if any(member.host == socket.gethostname() for member in roster.members.values()):
        return None
    return "Only other hosts have workers." if roster.members else roster.problem
