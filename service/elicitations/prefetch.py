"""Renders the next round for each likely answer while the person thinks."""

import asyncio
import logging
import time
from contextlib import suppress
from dataclasses import dataclass, field

from core.errors import RenderError
from learner import session
from learner.history import History
from learner.model.choice import CARDS
from renderer.job import Frame, Job
from service.elicitations.starting import card_job
from worker.backend import end
from worker.renders import Priority, Renders

HEAD_START = 0.1  # Seconds in which the open round's pictures are sent, before guessing takes the cores.
UNGUESSED = 0.04  # The share of answers left to wait for their renders. Under 5%, so the 95th percentile holds.
FORGET_AFTER = 120  # Seconds. A person takes about 15 over a round, so this one has left.

log = logging.getLogger(__name__)


@dataclass
class _Plan:
    """What is wanted for one elicitation in one state."""

    events: int
    frame: Frame | None
    """Of the layout that the person's display takes, in place of the setup's."""
    confirmed: bool
    """The display has asked for that layout in this round, so it is expected to in the next."""
    made: float = field(default_factory=time.monotonic)
    task: asyncio.Task[None] = field(init=False)
    waiting: list[tuple[float, Job]] = field(default_factory=list)
    """With the chance that each is needed, likeliest last."""
    running: set[asyncio.Task[None]] = field(default_factory=set)


class Prefetch:
    """Feeds the render queue a few guesses at a time, always the likeliest over everyone who is thinking."""

    def __init__(self, renders: Renders) -> None:
        self._renders = renders
        self._plans: dict[str, _Plan] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def follow(self, history: History, frame: Frame | None = None) -> None:
        """Work for this state of an elicitation, and drop what was wanted for its earlier ones."""
        before = self._plans.get(history.id)
        if not history.setup.prefetch or (before and before.events > len(history.events)):
            return
        if before and before.events == len(history.events) and frame in (None, before.frame):
            before.confirmed |= frame is not None
            return
        for id in [id for id, plan in self._plans.items() if time.monotonic() - plan.made > FORGET_AFTER]:
            self.drop(id)
        if not history.round:
            return self.drop(history.id)
        earlier = self._plans.get(history.id)
        expected = earlier.frame if earlier and earlier.confirmed else None
        plan = self._plans[history.id] = _Plan(len(history.events), frame or expected, frame is not None)
        plan.task = self._tracked(asyncio.create_task(self._prepare(history, plan, earlier)))
        if earlier:
            earlier.waiting.clear()

    def drop(self, id: str) -> None:
        _cancel(self._plans.pop(id, None))

    async def close(self) -> None:
        self._plans.clear()
        await end(list(self._tasks))

    async def _prepare(self, history: History, plan: _Plan, earlier: _Plan | None) -> None:
        showing = asyncio.gather(*(self._render(job, Priority.INTERACTIVE) for job in jobs_of(history, plan.frame)))
        try:
            await asyncio.wait([showing], timeout=0.005)  # Takes over the guesses that were right and are under way.
            _cancel(earlier)
            await showing
        finally:
            _cancel(earlier)
            showing.cancel()
        await asyncio.sleep(HEAD_START)
        plan.waiting = await asyncio.to_thread(_guesses, history, plan.frame)
        self._feed()

    def _feed(self) -> None:
        plans = self._plans.values()
        # The queue does not reorder guesses, so it gets just enough to keep the browsers busy.
        while sum(len(plan.running) for plan in plans) < max(CARDS, self._renders.window // 3):
            plan = max((it for it in plans if it.waiting), key=lambda it: it.waiting[-1][0], default=None)
            if plan is None:
                return
            task = self._tracked(asyncio.create_task(self._render(plan.waiting.pop()[1], Priority.PREFETCH)))
            plan.running.add(task)
            task.add_done_callback(plan.running.discard)
            task.add_done_callback(lambda _: self._feed())

    async def _render(self, job: Job, priority: Priority) -> None:
        with suppress(RenderError):  # Whoever fetches the card is told.
            await self._renders.get(job, priority)

    def _tracked(self, task: asyncio.Task[None]) -> asyncio.Task[None]:
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            log.error("Prefetch failed.", exc_info=task.exception())


def jobs_of(history: History, frame: Frame | None = None) -> list[Job]:
    """The pictures of the open round, at the setup's viewport unless there is a `frame`."""
    round = history.round
    jobs = [card_job(history.setup, round.screen, card) for card in round.cards] if round else []
    return [job.model_copy(update={"frame": frame}) for job in jobs] if frame else jobs


def _guesses(history: History, frame: Frame | None) -> list[tuple[float, Job]]:
    assert history.round
    chances: dict[Job, float] = {}
    left = 1.0
    for answer, chance in session.method_of(history).likely_answers():
        if left <= UNGUESSED:
            break
        left -= chance
        for job in jobs_of(session.answer(history, history.round.number, answer), frame):
            chances[job] = chances.get(job, 0) + chance
    return sorted(((chance, job) for job, chance in chances.items()), key=lambda guess: guess[0])


def _cancel(plan: _Plan | None) -> None:
    for task in (plan.task, *plan.running) if plan else ():
        task.cancel()
