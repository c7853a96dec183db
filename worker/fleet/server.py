"""The worker's side of the fleet: it answers calls with the same `Renders` that an embedded process uses."""

import asyncio
import contextlib
import hashlib
import logging
import socket
import time
import uuid
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from cachetools import LRUCache
from redis import RedisError

from core.errors import FourupError, RenderError, UnavailableError
from core.settings import MIB, Settings
from corpus.sites.visit import Visit
from renderer.job import Job
from worker.backend import end
from worker.cache import Recent
from worker.fleet.connection import ASSET, QUEUE, REPLIES, Store
from worker.fleet.messages import Call, Failure, Reply
from worker.fleet.redis_cache import RedisCache
from worker.fleet.roster import Member, Roster, announce
from worker.local import Local, limits_of
from worker.renders import Renders

log = logging.getLogger(__name__)

BEAT = 1.0  # Seconds between announcements, and between tries to reach Redis.
ASSET_BYTES = 64 * MIB  # Over a hundred compiled bundles.


@dataclass
class _Work:
    call: Call
    tasks: list[asyncio.Task[None]] = field(default_factory=list)
    """One for each priority that the call has come with. The first to end replies."""
    outcome: asyncio.Future[Reply | None] = field(default_factory=asyncio.Future)
    """None says that it was dropped."""


class Server:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.id = uuid.uuid4().hex
        self.announced = asyncio.Event()
        self._store = store
        self._cache = RedisCache(store, settings.cache_bytes)
        self._local = Local(settings, self._asset, self._cache)
        # The nodes keep recent pictures in memory. Here that would only hide a loss in Redis from being made good.
        self._renders = Renders(self._local, settings, memory_bytes=0)
        self._assets = Recent(ASSET_BYTES)
        self._parts: LRUCache[str, tuple[str, ...]] = LRUCache(4096)
        """What each bundle names in turn: its site and its mocks."""
        self._fetching: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._work: dict[str, _Work] = {}
        self._started = time.time()
        self._limits = limits_of(settings)
        self._roster = Roster(store)
        self._leaving = self._closed = self._outvoted = False

    async def start(self) -> None:
        await self._renders.start()

    async def close(self) -> None:
        self._closed = True
        tasks = [task for work in self._work.values() for task in work.tasks]
        for ticket in list(self._work):
            self._drop(ticket)
        await end(tasks)
        await self._renders.close()
        await self._local.close()

    def take(self, call: Call) -> asyncio.Future[Reply | None]:
        """Start on a call, or raise its priority. The outcome comes once its node has been sent the reply."""
        work = self._work.setdefault(call.ticket, _Work(call))
        if self._closed:
            self._drop(call.ticket)
        elif not work.tasks or (call.priority < work.call.priority and not call.fresh):
            work.call = call
            work.tasks.append(asyncio.create_task(self._answer(call)))
        return asyncio.shield(work.outcome)

    async def revoke(self, call: Call) -> None:
        """Its node is told, since an operator may have revoked a call that the node still waits for."""
        self._drop(call.ticket)
        failure = Failure.of(UnavailableError("The render was revoked through Celery. Try again."))
        await self._reply(call, Reply(ticket=call.ticket, failure=failure))

    def _drop(self, ticket: str) -> None:
        if work := self._work.pop(ticket, None):
            work.outcome.set_result(None)
            for task in work.tasks:
                task.cancel()

    async def drain(self) -> None:
        """Ask for no more work, and finish what has come."""
        self._leaving = True
        with contextlib.suppress(RedisError):
            await self._announce()
        await asyncio.sleep(BEAT)  # The nodes look at the roster twice in that time.
        while self._work:
            await asyncio.sleep(0.05)

    async def beat(self) -> None:
        """Stay in the roster. The subscription carries no message: Redis ends it the moment this process dies."""
        problem = None
        while True:
            try:
                async with self._store.redis.pubsub() as presence:
                    await presence.subscribe(QUEUE + self.id)
                    while True:
                        await presence.get_message(timeout=BEAT)
                        await self._cache.fit()
                        await self._announce()
                        await self._compare()
                        self.announced.set()
                        if problem:
                            log.info("Redis is back.")
                        problem = None
            except RedisError as error:
                if not problem:
                    log.warning("%s This worker keeps trying.", self._store.unavailable(error))
                problem = error
                await asyncio.sleep(BEAT)

    async def _announce(self) -> None:
        member = Member(
            id=self.id,
            host=socket.gethostname(),
            environment=await self._renders.environment(),
            limits=self._limits,
            window=self._renders.window,
            started=self._started,
            leaving=self._leaving,
        )
        await announce(self._store, member)

    async def _compare(self) -> None:
        await self._roster.refresh()
        if self.id not in self._roster.members or self._leaving:
            return
        outvoted = all(member.id != self.id for member in self._roster.serving)
        if outvoted and not self._outvoted:
            ours, theirs = self._roster.members[self.id], self._roster.serving[0]
            log.warning("This worker gets no work while it differs from the fleet: %s.", ours.difference(theirs))
        self._outvoted = outvoted

    async def _answer(self, call: Call) -> None:
        reply, data = Reply(ticket=call.ticket), b""
        try:
            data = await self._render(call)
        except FourupError as error:
            reply = Reply(ticket=call.ticket, failure=Failure.of(error))
        except Exception as error:
            log.exception("The render of %s failed.", call.key)
            fault = RenderError(f"The render failed inside a worker ({type(error).__name__}). Its log has the details.")
            reply = Reply(ticket=call.ticket, failure=Failure.of(fault))
        work = self._work.get(call.ticket)
        if work is None:
            return
        for task in work.tasks:
            if task is not asyncio.current_task():
                task.cancel()
        await self._reply(call, reply, data)
        if self._work.get(call.ticket) is work:
            self._work.pop(call.ticket).outcome.set_result(reply)

    async def _reply(self, call: Call, reply: Reply, data: bytes = b"") -> None:
        with contextlib.suppress(RedisError):  # The node will call again, and find the result cached.
            await self._store.push(REPLIES + call.node, reply.encode(data))

    async def _render(self, call: Call) -> bytes:
        if call.key != call.job.key((await self._renders.environment()).id):
            raise UnavailableError("The workers' browser or version has just changed. Try again.")
        return await (self._renders.fresh if call.fresh else self._renders.get)(call.job, call.priority)

    async def _asset(self, digest: str) -> bytes:
        if (data := self._assets.get(digest)) is None:
            async with self._fetching.setdefault(digest, asyncio.Lock()):  # The cards of a set fetch their bundle once.
                data = self._assets.get(digest) or await self._fetch(digest)
                self._assets.put(digest, data)
        self._parts[digest] = Visit.of(digest, data).parts()
        return data

    def _uses(self, job: Job, digest: str) -> bool:
        return digest in job.assets() or digest in self._parts.get(job.bundle, ())

    async def _fetch(self, digest: str) -> bytes:
        """Ask for an asset from each node that waits for a job with it, until one gives it."""
        asked: set[str] = set()
        while call := next(
            (w.call for ticket, w in self._work.items() if ticket not in asked and self._uses(w.call.job, digest)), None
        ):
            asked.add(call.ticket)
            try:
                await self._store.push(REPLIES + call.node, Reply(ticket=call.ticket, needs=digest).encode())
                data = await self._store.pop(f"{ASSET}{call.ticket}:{digest}")
            except RedisError as error:
                raise self._store.unavailable(error) from error
            if data is None:  # The node has died, and nobody will read the replies to its other calls either.
                for ticket in [ticket for ticket, work in self._work.items() if work.call.node == call.node]:
                    self._drop(ticket)
            elif hashlib.sha256(data).hexdigest() == digest:
                return data
        raise UnavailableError("A bundle, theme or font did not reach the worker. Try again.")
