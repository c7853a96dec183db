"""The Celery application. Its tasks carry calls to one worker's own queue, as JSON and without pictures."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from celery import Celery, uuid
from kombu.entity import Exchange, Queue

from core.redis_url import RedisUrl
from worker.fleet.connection import QUEUE

RENDER = "fourup.render"
DROP = "fourup.drop"


def celery_app(redis_url: str) -> Any:
    target = RedisUrl.read(redis_url)
    app = Celery("fourup", set_as_current=False, fixups=[])
    app.set_default()  # Otherwise Celery makes a default of its own, which runs a `celeryconfig` in the working folder.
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
        worker_enable_remote_control=False,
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

    def send(self, worker: str, task: str, argument: str) -> Future[None]:
        return self._thread.submit(self._send, worker, task, argument)

    def close(self) -> Future[None]:
        closed = self._thread.submit(self._disconnect)
        self._thread.shutdown(wait=False)
        return closed

    def _send(self, worker: str, task: str, argument: str) -> None:
        try:
            if self._producer is None:
                self._producer = self._app.amqp.Producer(self._app.connection_for_write(), auto_declare=False)
            # This is `app.send_task` without its routing and its result object, which take half of its time.
            message = self._app.amqp.as_task_v2(uuid(), task, (argument,), ignore_result=True, argsrepr="")
            self._producer.publish(message.body, routing_key=QUEUE + worker, serializer="json", headers=message.headers)
        except Exception:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        if self._producer is not None:
            self._producer.connection.collect()
            self._producer = None
