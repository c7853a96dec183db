"""Works through the stored batches."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import islice

from core.errors import (
    BrowserMissingError,
    DamagedError,
    InputError,
    OverloadedError,
    RenderError,
    StoreError,
    UnavailableError,
)
from service.batches.items import BatchRequest, ItemError, Progress, Result
from service.batches.pinning import pins_for
from service.batches.store import BatchStore
from service.context import Context
from service.pool import finished
from service.sets.building import SetRequest, make_set
from service.stimuli.jobs import job_for
from service.stimuli.pins import PINS, Pins
from service.stimuli.requests import StimulusRequest
from worker.backend import Priority, end

log = logging.getLogger(__name__)

AT_ONCE = 8  # Batches that one node takes turns on, so that a small one need not wait for a large one.
BEAT = 0.5  # Seconds between writes of progress, and between looks for a batch that has lost its node.
STRETCH = 256  # Items.
TRIES = 3  # Of an item whose own failure may pass.


class Batches:
    def __init__(self, context: Context) -> None:
        self.store = BatchStore(context.settings)
        self._context = context
        self._runs: dict[str, asyncio.Task[None]] = {}
        self._wake = asyncio.Event()

    async def submit(self, given: object) -> Progress:
        """`given` is a `BatchRequest` as JSON gives it. A long one is read off the event loop."""
        request = await asyncio.to_thread(BatchRequest.within, self._context.settings.max_batch, given)
        progress = await asyncio.to_thread(self._accept, request)
        self._wake.set()
        return progress

    def _accept(self, request: BatchRequest) -> Progress:
        return self.store.add(request, pins_for(self._context, [*request.sets, *request.stimuli]))

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        taking = asyncio.create_task(self._take())
        try:
            yield
        finally:
            await end([taking])
            if self._runs:
                await end(list(self._runs.values()))
                with suppress(StoreError):
                    await asyncio.to_thread(self.store.release)

    async def _take(self) -> None:
        while True:
            self._wake.clear()
            with suppress(StoreError):  # Whoever asks about a batch is told what is wrong with the store.
                for id in await asyncio.to_thread(self.store.claim, AT_ONCE - len(self._runs)):
                    if id not in self._runs:
                        self._runs[id] = asyncio.create_task(self._run(id))
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT):
                    await self._wake.wait()

    async def _run(self, id: str) -> None:
        """After a failure here the lease runs out, and the batch is taken up again."""
        try:
            await _Run(self._context, self.store, id).to_end()
            self._wake.set()
        except StoreError as error:
            log.warning("Batch %s waits. %s", id, error)
        except Exception:
            log.exception("Batch %s stopped, and will be tried again.", id)
        finally:
            del self._runs[id]


class _Run:
    def __init__(self, context: Context, store: BatchStore, id: str) -> None:
        self._context, self._store, self._id = context, store, id
        self._unsaved: dict[int, Result] = {}
        self._waiting_for: str | None = None

    async def to_end(self) -> None:
        PINS.set(await asyncio.to_thread(self._pins))  # For this task and those that it starts.
        working = asyncio.create_task(self._work(await asyncio.to_thread(self._store.pending, self._id)))
        try:
            while True:
                await asyncio.wait([working], timeout=BEAT)
                if working.done():
                    working.result()
                if not await self._save():
                    return
        finally:
            await end([working])

    def _pins(self) -> Pins:
        if (pins := self._store.pins(self._id)) is None:
            pins = pins_for(self._context, (item for _, item in self._store.pending(self._id)))
            self._store.pin(self._id, pins)
        return pins

    async def _save(self) -> bool:
        results, self._unsaved = self._unsaved, {}
        return await asyncio.to_thread(self._store.record, self._id, results, self._waiting_for)

    async def _work(self, items: Iterator[tuple[int, StimulusRequest]]) -> None:
        async def make(item: tuple[int, StimulusRequest]) -> tuple[int, Result]:
            return item[0], await self._result_of(item[1])

        # In stretches, since the window grows as workers join.
        while stretch := list(islice(items, STRETCH)):
            async for number, result in finished(stretch, make, self._context.renders.window):
                self._unsaved[number] = result

    async def _result_of(self, request: StimulusRequest) -> Result:
        """Waits for as long as nothing can render, since that is no fault of the item's."""
        tries = 0
        while True:
            try:
                result = await self._made(request)
            except DamagedError as error:
                return Result(error=ItemError(detail=str(error)))
            except (UnavailableError, OverloadedError, BrowserMissingError, StoreError) as error:
                self._waiting_for = str(error)
            except InputError as error:
                return Result(error=ItemError(detail=str(error), field=error.field, allowed=error.allowed))
            except RenderError as error:
                if (tries := tries + 1) == TRIES or not error.retryable:
                    return Result(error=ItemError(detail=str(error)))
            except Exception:
                log.exception("An item of batch %s failed.", self._id)
                return Result(error=ItemError(detail="fourup failed. The server's log has the cause."))
            else:
                self._waiting_for = None
                return result
            await asyncio.sleep(2 * BEAT)

    async def _made(self, request: StimulusRequest) -> Result:
        if isinstance(request, SetRequest):
            return Result(set=await make_set(self._context, request, Priority.BATCH))
        job = await job_for(self._context, request, priority=Priority.BATCH)
        await self._context.renders.get(job, Priority.BATCH)
        return Result(job=job)
