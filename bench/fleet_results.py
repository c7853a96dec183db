"""The CPU time of passing one picture through Redis: as a Celery result, and as raw bytes, as the fleet does."""

import asyncio
import random
import tempfile
import time
from pathlib import Path

from celery import Celery, states, uuid

from tests.processes import Redis
from worker.fleet.connection import REPLIES, open_store
from worker.fleet.messages import Reply

PICTURE = random.Random(1).randbytes(170_000)  # A usual full-size card, which does not compress further.
TIMES = 300


def as_result(url: str) -> None:
    backend = Celery(backend=url).backend
    for _ in range(TIMES):
        backend.store_result(ticket := uuid(), PICTURE, states.SUCCESS)
        assert backend.get_task_meta(ticket)["result"] == PICTURE
        backend.forget(ticket)


async def as_reply(url: str) -> None:
    async with open_store(url) as store:
        for _ in range(TIMES):
            await store.push(REPLIES, Reply(ticket=uuid()).encode(PICTURE))
            assert Reply.decode(await store.pop(REPLIES) or b"")[1] == PICTURE


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Redis(Path(folder)) as redis:
        for name, way in (("Celery result", as_result), ("raw bytes", lambda url: asyncio.run(as_reply(url)))):
            way(redis.url)  # For the imports.
            started = time.process_time()
            way(redis.url)
            print(f"{name}: {(time.process_time() - started) / TIMES * 1000:.1f} ms of CPU to write and read")


if __name__ == "__main__":
    main()
