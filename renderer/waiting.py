"""Decides which waiting job goes next, and on which warm stage."""

import asyncio
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import count

from renderer.job import Job
from renderer.stage import Scene
from renderer.tab import Screen

# Loading a second page of a bundle costs about as much as this many pictures on the first.
_JOBS_PER_PAGE = 8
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


class Line:
    def __init__(self) -> None:
        self.waiting: list[Ticket] = []
        self.running: list[Ticket] = []
        self._held_up: Counter[Scene] = Counter()

    def next(self, warm: Collection[Scene], proven: Collection[str]) -> Ticket | None:
        """`warm` are the scenes with an idle stage. `proven` are the bundles that have loaded without hanging."""
        busy = Counter(ticket.scene for ticket in self.running)
        backlog = Counter(ticket.scene for ticket in self.waiting)
        on_trial = {scene.bundle for scene in busy if scene.bundle not in proven}

        def may_start(ticket: Ticket) -> bool:
            scene = ticket.scene
            demand = backlog[scene] + self._held_up[scene]
            has_page = ticket.fresh or scene in warm or demand > _JOBS_PER_PAGE * busy[scene]
            return has_page and scene.bundle not in on_trial and not ticket.turn.done()

        def rank(ticket: Ticket) -> tuple[int, bool, int]:
            return ticket.priority, ticket.scene not in warm and ticket.passed < _PATIENCE, ticket.number

        chosen = min(filter(may_start, self.waiting), key=rank, default=None)
        if chosen is None:
            self._held_up.update(backlog.keys())
            return None
        self.waiting.remove(chosen)
        self.running.append(chosen)
        if chosen.scene not in warm:
            del self._held_up[chosen.scene]
        for ticket in self.waiting:
            ticket.passed += ticket.number < chosen.number and ticket.priority == chosen.priority
        return chosen

    def forget(self, scene: Scene) -> None:
        del self._held_up[scene]
