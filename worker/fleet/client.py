"""The API node's side of the fleet: it sends each order to a worker and sees it through.

Redis holds nothing that cannot be lost. The node sends a call again until it is answered, to another worker if the
first has gone.
"""

import asyncio
import contextlib
import logging
import time
import uuid
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import Future
from dataclasses import dataclass, field

from redis import RedisError

from core.errors import BrowserLostError, UnavailableError
from core.settings import Settings
from corpus.sites.visit import Visit
from renderer.environment import Environment
from renderer.job import Assets
from worker.backend import Capacity, Order, end
from worker.fleet.connection import ASSET, CLAIM, REPLIES, TRANSIT, Store, open_store
from worker.fleet.messages import Call, Reply
from worker.fleet.redis_cache import RedisCache
from worker.fleet.roster import Roster, choose
from worker.fleet.tasks import Sender

log = logging.getLogger(__name__)

POLL = 0.5  # Seconds between looks at the roster: how long a killed worker's jobs wait.
RESEND = 3.0  # Seconds without a reply after which a call may be lost. A full window takes about one.
WORKERS_PER_JOB = 3  # A job that sees three workers die is more likely the cause than a bystander.


@dataclass
class _Pending:
    order: Order
    worker: str
    ticket: str = field(default_factory=lambda: uuid.uuid4().hex)
    sent: float = field(default_factory=time.monotonic)
    answer: asyncio.Future[bytes | None] = field(default_factory=asyncio.Future)
    """None says that the worker has gone."""

    def settle(self, outcome: bytes | Exception | None) -> None:
        if self.answer.done():
            return
        if isinstance(outcome, Exception):
            self.answer.set_exception(outcome)
        else:
            self.answer.set_result(outcome)


class Fleet:
    def __init__(self, settings: Settings, assets: Assets, store: Store, sender: Sender) -> None:
        self.cache = RedisCache(store, settings.cache_bytes)
        self._assets = assets
        self._store = store
        self._sender = sender
        self._roster = Roster(store)
        self._node = uuid.uuid4().hex
        self._pending: dict[str, _Pending] = {}
        self._loads: Counter[str] = Counter()

    @property
    def window(self) -> int:
        return sum(member.window for member in self._roster.serving) or 1

    @property
    def recovering(self) -> bool:
        return self._roster.recovering

    async def start(self) -> None:
        await self._roster.refresh()

    async def environment(self) -> Environment:
        if self._roster.environment is None:
            await self._roster.refresh()
        if self._roster.environment is None:
            raise UnavailableError(self._roster.problem)
        return self._roster.environment

    async def capacity(self) -> Capacity:
        await self._roster.refresh()
        workers = len(self._roster.serving)
        problem = await self._store.problem() if workers else self._roster.problem
        return Capacity("fleet", problem, workers, await self.cache.size())

    async def render(self, order: Order) -> bytes:
        for _ in range(WORKERS_PER_JOB):
            if (data := await self._attempt(order)) is not None:
                return data
        raise BrowserLostError(f"{WORKERS_PER_JOB} workers stopped under this render. See their logs, and try again.")

    def lift(self, order: Order) -> None:
        for pending in self._pending.values():
            if pending.order is order:
                self._send(pending)

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(POLL)
            await self._roster.refresh()
            for pending in self._pending.values():
                if pending.worker not in self._roster.members:
                    pending.settle(None)
                elif time.monotonic() - pending.sent > RESEND:
                    self._send(pending)

    async def listen(self) -> None:
        async with asyncio.TaskGroup() as supplies:  # Reading an asset must not hold up the replies behind it.
            while True:
                if received := await self._next_reply():
                    reply, data = received
                    pending = self._pending.get(reply.ticket)
                    if reply.needs:
                        supplies.create_task(self._supply(reply.needs, reply.ticket, pending))
                    elif pending:
                        pending.settle(reply.failure.error() if reply.failure else data)

    async def _attempt(self, order: Order) -> bytes | None:
        if not self._roster.serving:
            await self._roster.refresh()
        serving = self._roster.serving
        if not serving:
            raise UnavailableError(self._roster.problem)
        chosen = choose(order.job, serving, self._loads).id
        self._loads[chosen] += 1  # Before any wait, so that the orders of one burst see each other.
        try:
            worker = await self._claim(order, chosen, [member.id for member in serving])
            return await self._call(_Pending(order, worker))
        finally:
            self._loads -= Counter([chosen])

    async def _claim(self, order: Order, chosen: str, live: list[str]) -> str:
        """Agree with the other nodes on one worker, which then renders once for all of them."""
        if len(live) == 1 or order.fresh:
            return chosen
        try:
            claimed: bytes = await self._store.run("claim", [CLAIM + order.key], TRANSIT, chosen, *live)
        except RedisError as error:
            raise self._store.unavailable(error) from error
        return claimed.decode()

    async def _call(self, pending: _Pending) -> bytes | None:
        self._pending[pending.ticket] = pending
        try:
            self._send(pending)
            return await pending.answer
        except BaseException:
            if not pending.answer.done() or pending.answer.cancelled():
                self._sender.revoke(pending.ticket)
            raise
        finally:
            del self._pending[pending.ticket]

    def _send(self, pending: _Pending) -> None:
        order, loop = pending.order, asyncio.get_running_loop()
        pending.sent = time.monotonic()
        call = Call(
            node=self._node,
            ticket=pending.ticket,
            key=order.key,
            job=order.job,
            priority=order.priority,
            fresh=order.fresh,
        )

        def check(sent: Future[None]) -> None:
            if error := sent.exception():
                loop.call_soon_threadsafe(pending.settle, self._store.unavailable(error))

        self._sender.send(pending.worker, call).add_done_callback(check)

    async def _next_reply(self) -> tuple[Reply, bytes] | None:
        try:
            if message := await self._store.pop(REPLIES + self._node):
                return Reply.decode(message)
        except RedisError:
            await asyncio.sleep(POLL)
        except ValueError:
            log.warning("A worker's reply is damaged. Its call will be sent again.")
        return None

    async def _supply(self, digest: str, ticket: str, pending: _Pending | None) -> None:
        """Answer a worker's request for an asset. No bytes say that this node cannot give it."""
        data = b""
        if pending:
            job = pending.order.job
            try:
                if digest in job.assets() or digest in Visit.of(job.bundle, await self._assets(job.bundle)).parts():
                    data = await self._assets(digest)
            except Exception as error:
                pending.settle(error)
        with contextlib.suppress(RedisError):  # The call will be sent again, and the worker will ask again.
            await self._store.push(f"{ASSET}{ticket}:{digest}", data)


@contextlib.asynccontextmanager
async def open_fleet(redis_url: str, settings: Settings, assets: Assets) -> AsyncIterator[Fleet]:
    async with open_store(redis_url) as store:
        sender = Sender(redis_url)
        fleet = Fleet(settings, assets, store, sender)
        duties = [asyncio.create_task(fleet.watch()), asyncio.create_task(fleet.listen())]
        try:
            await fleet.start()
            yield fleet
        finally:
            await end(duties)
            await asyncio.wrap_future(sender.close())
