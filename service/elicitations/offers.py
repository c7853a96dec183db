"""Results, and the gates of their packs. Gates render, so each pack's are run beside the requests, and when wanted."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from sqlalchemy.exc import IntegrityError

from core.database.access import Database
from core.errors import NotFoundError
from learner.history import History
from learner.inference.profile import Profile
from learner.session import method_of
from service.context import Context
from service.elicitations.result_store import ResultStore
from service.elicitations.results import Offer, Result, basis_of, format_1_result_of, result_of, spare_for
from service.packs.gating import gate
from worker.backend import Priority, end

PRIORITY = Priority.PREFETCH  # A pack takes 24 renders, which must not hold up the cards that others wait for.

type Choice = Callable[[Sequence[Offer]], Sequence[Offer]]
"""Which of a result's offers are wanted."""


def recommended(offers: Sequence[Offer]) -> Sequence[Offer]:
    return offers[:1]


def every(offers: Sequence[Offer]) -> Sequence[Offer]:
    return offers


class Offers:
    def __init__(self, context: Context) -> None:
        self._context = context
        self.store = ResultStore(Database.of(context.settings), context.catalogue)
        self._gatings: dict[tuple[str, int, str], asyncio.Task[None]] = {}

    def result(self, history: History, *, changed: bool = False) -> Result:
        """Of a finished elicitation. `changed` says that this process has just taken its latest step."""
        stored = self.store.get(history.id)
        if stored and stored.basis >= basis_of(history):
            return stored
        make = format_1_result_of if history.setup.mint is None and not (changed or stored) else result_of
        with suppress(IntegrityError):
            self.store.put(history.id, make(self._context.catalogue, history, method_of(history).profile()))
        if not (stored := self.store.get(history.id)):
            raise NotFoundError("This elicitation has just been deleted.", field="id")
        return stored

    def profile(self, history: History) -> Profile:
        """The stored one once the elicitation is finished."""
        return self.result(history).profile if history.stop else method_of(history).profile()

    def start(self, history: History, result: Result, wanted: Choice) -> list[asyncio.Task[None]]:
        """The gates that the wanted packs have yet to pass."""
        return [self._gating(history, result.basis, it) for it in wanted(result.offers) if it.gates == "pending"]

    async def gated(self, history: History, result: Result, wanted: Choice, patience: float | None) -> Result:
        """The result after the wanted packs' gates, or after `patience` seconds. None waits for good, and may raise."""
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while gatings := self.start(history, result, wanted):
                    await asyncio.wait(gatings)
                    result = await asyncio.to_thread(self.result, history)
                    dropped = any(it.cancelled() for it in gatings)
                    failure = next((it.exception() for it in gatings if not it.cancelled() and it.exception()), None)
                    if failure and patience is None:
                        raise failure
                    if failure or dropped:
                        break
        return result

    def follow(self, history: History) -> None:
        """Drop the gates of results that this state of an elicitation has left behind."""
        self.drop(history.id, before=basis_of(history))

    def drop(self, id: str, before: int | None = None) -> None:
        for (theirs, basis, _), gating in self._gatings.items():
            if theirs == id and (before is None or basis < before):
                gating.cancel()

    async def close(self) -> None:
        await end(list(self._gatings.values()))

    def _gating(self, history: History, basis: int, offer: Offer) -> asyncio.Task[None]:
        def forget(gating: asyncio.Task[None]) -> None:
            del self._gatings[key]
            if not gating.cancelled():
                gating.exception()  # The pack stays pending, and whoever waits for it is told why.

        if (key := (history.id, basis, offer.name)) not in self._gatings:
            self._gatings[key] = asyncio.create_task(self._gate(history, basis, offer))
            self._gatings[key].add_done_callback(forget)
        return self._gatings[key]

    async def _gate(self, history: History, basis: int, offer: Offer) -> None:
        report = await gate(self._context, offer.pack, priority=PRIORITY)
        await asyncio.to_thread(self._record, history, basis, offer, passed=report.passed and report.complete)

    def _record(self, history: History, basis: int, offer: Offer, *, passed: bool) -> None:
        with self.store.exclusively(history.id):  # So that no reader finds a gap where a spare is about to be.
            self.store.judge(history.id, basis, offer, "passed" if passed else "failed")
            result = None if passed else self.store.get(history.id)
            if result and result.basis == basis and (spare := spare_for(self._context.catalogue, history, result)):
                self.store.add(history.id, result, spare)
