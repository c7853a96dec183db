"""The Celery application. Its tasks carry calls to one worker's own queue, as JSON and without pictures."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from celery import Celery
from kombu.entity import Exchange, Queue

from core.redis_url import RedisUrl
from worker.fleet.connection import QUEUE
from worker.fleet.messages import Call

RENDER = "fourup.render"


def celery_app(redis_url: str) -> Any:
    target = RedisUrl.read(redis_url)
    app = Celery("fourup", set_as_current=False, fixups=[])
    app.set_default()  # Otherwise Celery makes a default of its own, which runs a `celeryconfig` in the working folder.
    app.backend_cls = "disabled"  # Whatever a CELERY_RESULT_BACKEND for another program says.
    app.conf.update(
        # Unlike broker_url, these two are not overridden by a CELERY_BROKER_URL that is meant for another program.
        broker_read_url=target.without_options,
        broker_write_url=target.without_options,
        broker_use_ssl=target.tls.keywords() if target.tls else False,
        accept_content=["json"],
        task_serializer="json",
        task_ignore_result=True,
        task_publish_retry=False,
        broker_channel_error_retry=True,
        broker_connection_retry_on_startup=True,
        broker_transport_options={
            # The node that waits for a call sends it again, within seconds. Redelivery by the broker would come only
            # after the visibility time-out.
            "ack_emulation": False,
            "priority_steps": [0],  # Messages are taken at once, and sorted by priority next to the browser.
            "max_retries": 0,
            "health_check_interval": 10,
            **target.socket.keywords(),
        },
        worker_prefetch_multiplier=0,  # No limit: each node limits what it sends.
        worker_send_task_events=True,
        worker_disable_rate_limits=True,
    )
    return app


def queue_of(worker: str) -> Any:
    """Redis needs no declaration, and one would leave a key behind for every worker that ever ran."""
    return Queue(QUEUE + worker, Exchange(""), QUEUE + worker, no_declare=True)  # type: ignore[no-untyped-call]


class Sender:
    """Sends tasks in order from a thread of its own, because Celery's client blocks."""

    def __init__(self, redis_url: str) -> None:
        self._app = celery_app(redis_url)
        self._thread = ThreadPoolExecutor(1, "celery-sender")
        self._producer: Any = None

    def send(self, worker: str, call: Call) -> Future[None]:
        """The call's ticket is its task's id."""
        return self._thread.submit(
            self._publish,
            lambda producer: self._app.send_task(
                RENDER,
                [call.model_dump_json()],
                task_id=call.ticket,
                queue=queue_of(worker),
                argsrepr=f"({call.job.kind} of {call.job.bundle[:12]}, {call.priority.name.lower()})",
                ignore_result=True,
                producer=producer,
            ),
        )

    def revoke(self, ticket: str) -> None:
        """This is `app.control.revoke` without its retries, which would hold this thread while Redis is away."""
        command = {"method": "revoke", "arguments": {"task_id": ticket, "terminate": True}}
        exchange = self._app.control.mailbox.exchange
        self._thread.submit(
            self._publish,
            lambda producer: producer.publish(command, exchange=exchange.name, declare=[exchange], serializer="json"),
        )

    def close(self) -> Future[None]:
        closed = self._thread.submit(self._disconnect)
        self._thread.shutdown(wait=False)
        return closed

    def _publish(self, write: Callable[[Any], object]) -> None:
        try:
            if self._producer is None:
                self._producer = self._app.amqp.Producer(self._app.connection_for_write(), auto_declare=False)
            write(self._producer)
        except Exception:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        if self._producer is not None:
            self._producer.connection.collect()
            self._producer = None
