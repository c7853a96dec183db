"""Decides which waiting job goes next, and on which slot."""

import asyncio
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import count

from cachetools import LRUCache

from renderer.browser.tab import Screen
from renderer.job import Job
from renderer.scenes.warm_page import Scene
from renderer.scheduling.browser_slot import BrowserSlot

_JOBS_PER_PAGE = 4  # Loading a bundle on a second slot costs about as much as this many pictures on the first.
_PATIENCE = 24  # Times that a job lets later ones pass because their page is warm and its own is not.
_numbers = count()


@dataclass(eq=False)
class Ticket:
    job: Job
    priority: int
    fresh: bool
    turn: asyncio.Future[asyncio.Task[bytes]]
    """Gives the work once it has started."""
    number: int = field(default_factory=lambda: next(_numbers))
    passed: int = 0

    def __post_init__(self) -> None:
        frame = self.job.frame
        screen = Screen(frame.width, frame.height, frame.scale, frame.full_page)
        self.scene = Scene(self.job.bundle, self.job.look.mode, screen)


class Scheduler:
    def __init__(self, slots: Sequence[BrowserSlot]) -> None:
        self.waiting: list[Ticket] = []
        self.running: dict[BrowserSlot, Ticket] = {}
        self._slots = slots
        self._last: dict[BrowserSlot, Ticket] = {}
        self._held_up: LRUCache[Scene, int] = LRUCache(1024)
        """How often a slot stood idle while the scene's jobs waited for another."""

    def next(self, proven: Collection[str]) -> tuple[Ticket, BrowserSlot] | None:
        """A bundle that is not yet `proven` to load gets one slot only, so that if it hangs the others go on."""
        free = [slot for slot in self._slots if slot not in self.running]
        if not free or not self.waiting:
            return None
        on_trial = {ticket.job.bundle for ticket in self.running.values() if ticket.job.bundle not in proven}
        tickets = [it for it in self.waiting if it.job.bundle not in on_trial and not it.turn.done()]
        backlog = Counter(ticket.scene for ticket in tickets)
        warm = {scene: slot for scene in backlog for slot in free if slot.warm(scene)}
        # A card's picture and its measurements come from one themed page.
        being_shown = {(it.scene, it.job.look) for it in self.running.values()}
        last_shown = {
            (it.scene, it.job.look): slot for slot in free if (it := self._last.get(slot)) and slot.warm(it.scene)
        }
        tickets = [
            it
            for it in tickets
            if it.fresh or it.job.kind != "measurements" or (it.scene, it.job.look) not in being_shown
        ]
        taken = {it for it in backlog for slot, busy in self.running.items() if busy.scene == it or slot.warm(it)}

        def may_start(ticket: Ticket) -> bool:
            scene = ticket.scene
            demand = backlog[scene] + self._held_up.get(scene, 0)
            return ticket.fresh or scene in warm or scene not in taken or demand > _JOBS_PER_PAGE or is_stuck(scene)

        def is_stuck(scene: Scene) -> bool:
            return any(slot.warm(scene) and busy.job.bundle in on_trial for slot, busy in self.running.items())

        def follows_on(ticket: Ticket) -> BrowserSlot | None:
            return last_shown.get((ticket.scene, ticket.job.look)) if ticket.job.kind == "measurements" else None

        def rank(ticket: Ticket) -> tuple[int, bool, bool, int]:
            is_cold = ticket.scene not in warm and ticket.passed < _PATIENCE
            return ticket.priority, not follows_on(ticket), is_cold, ticket.number

        chosen = min(filter(may_start, tickets), key=rank, default=None)
        if chosen is None:
            self._held_up.update({scene: self._held_up.get(scene, 0) + 1 for scene in backlog})
            return None
        emptiest = min(free, key=lambda it: (not it.is_started, len(it.pages)))
        slot = follows_on(chosen) or warm.get(chosen.scene) or emptiest
        if chosen.scene not in warm:
            self._held_up.pop(chosen.scene, None)
        self.waiting.remove(chosen)
        self.running[slot] = self._last[slot] = chosen
        for ticket in self.waiting:
            ticket.passed += ticket.number < chosen.number and ticket.priority == chosen.priority
        return chosen, slot
