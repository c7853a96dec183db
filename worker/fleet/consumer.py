"""The Celery worker inside `fourup worker`. A task lasts as long as its render, so Celery's tools show renders."""

import asyncio
import contextlib
import logging
import socket
from collections.abc import Callable
from concurrent.futures import wait
from typing import Any

from cachetools import LRUCache
from celery import signals
from celery.concurrency.thread import TaskPool
from celery.exceptions import Ignore
from celery.worker import state, strategy
from celery.worker.consumer import Consumer

from core.errors import FourupError, UnavailableError
from worker.fleet.messages import Call, Reply
from worker.fleet.server import BEAT, Server
from worker.fleet.tasks import RENDER, celery_app, queue_of

# Each call in hand has a thread that only waits, made when it is first needed. With one free for every call, priority
# decides next to the browser, and an urgent render never waits for a thread behind a batch.
THREADS = 4096


class _Pool(TaskPool):  # type: ignore[misc]
    def terminate_job(self, pid: int, signal: int | None = None) -> None:
        """A revoked task's thread ends by itself, once the server has dropped its call."""


class _Consumer(Consumer):  # type: ignore[misc]
    def ensure_connected(self, conn: Any) -> Any:
        """Celery's own pauses grow to half a minute, for which the worker would be deaf after Redis is back."""
        return conn.ensure_connection(interval_start=BEAT, interval_step=0, callback=state.maybe_shutdown)

    def on_connection_error_after_connected(self, exc: Exception) -> None:
        """The server reports an outage in one line, where Celery would print a traceback."""
        with contextlib.suppress(Exception):
            self.connection.collect()


def consume(redis_url: str, server: Server, loop: asyncio.AbstractEventLoop) -> bool:
    """Run tasks on the server's loop until Celery stops. Gives whether it was asked to."""

    started: LRUCache[str, None] = LRUCache(4 * THREADS)

    async def answer(call: Call) -> Reply | None:
        return None if call.ticket in state.revoked else await server.take(call)

    def render(text: str) -> str:
        call = Call.model_validate_json(text)
        answered = asyncio.run_coroutine_threadsafe(answer(call), loop)
        while not wait([answered], BEAT).done and not loop.is_closed():  # Python waits for this thread at its exit.
            pass
        reply = answered.result() if answered.done() and not answered.cancelled() else None
        if call.ticket in state.revoked:
            raise Ignore
        if reply is None:
            raise UnavailableError("The worker or the API node stopped before the render ended.")
        if reply.failure:
            raise reply.failure.error()
        return call.key

    def revoked(request: Any, **_: object) -> None:
        asyncio.run_coroutine_threadsafe(server.revoke(Call.model_validate_json(request.args[0])), loop)

    def once_each(task: Any, app: Any, consumer: Any) -> Callable[..., None]:
        """A call that comes again, for a higher priority or a lost reply, is not another render."""
        start = strategy.default(task, app, consumer)

        def receive(message: Any, body: Any, acknowledge: Callable[..., None], *more: Any) -> None:
            ticket = message.headers["id"]
            if ticket in started and ticket not in state.revoked:
                (text,), *_ = message.payload
                loop.call_soon_threadsafe(server.take, Call.model_validate_json(text))
                acknowledge(logging.getLogger(__name__), consumer.connection_errors)
            else:
                started[ticket] = None
                start(message, body, acknowledge, *more)

        return receive

    # It would warn of each revoked task that it has no result backend to mark it in.
    logging.getLogger("celery.worker.control").setLevel(logging.ERROR)
    app = celery_app(redis_url)
    app.conf.task_queues = [queue_of(server.id)]
    app.task(render, name=RENDER, throws=(FourupError,), Strategy=staticmethod(once_each))
    signals.task_revoked.connect(revoked, weak=False)
    controller = app.WorkController(
        hostname=f"fourup-{server.id[:8]}@{socket.gethostname()}",
        pool_cls=_Pool,
        concurrency=THREADS,
        consumer_cls=_Consumer,
        without_gossip=True,
        without_mingle=True,
    )
    controller.start()
    return bool(controller.exitcode == 0)


def stop_consuming() -> None:
    state.should_stop = 0
