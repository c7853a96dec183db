"""Other levels for a set on one knob, where evenly spaced ones give two cards that look alike."""

import asyncio
from collections.abc import Sequence
from itertools import combinations

from packs.knobs import KNOBS, Vector
from renderer.job import Job
from renderer.pictures.distance import VISIBLE, distances
from service.context import Context
from service.sets.control import seen
from service.stimuli.jobs import with_knobs
from worker.renders import Priority

_STEPS = 12  # Four to each of the three gaps between even levels, so those are among them.


async def respaced(context: Context, jobs: Sequence[Job], knob: str, priority: Priority) -> tuple[Job, ...] | None:
    """The cards in the same order, with the inner two moved to where all look most apart. None if some look alike."""
    levels = [KNOBS[knob].top * step / _STEPS for step in range(_STEPS + 1)]
    tried = [with_knobs(jobs[0], Vector.of({knob: level}).over(jobs[0].look.knobs)) for level in levels]
    apart = await asyncio.to_thread(distances, await asyncio.gather(*(seen(context, it, priority) for it in tried)))

    def least(steps: Sequence[int]) -> float:
        return min(apart[pair] for pair in combinations(steps, 2))

    best = max(((0, *inner, _STEPS) for inner in combinations(range(1, _STEPS), len(jobs) - 2)), key=least)
    if least(best) < VISIBLE:
        return None
    rising = sorted(jobs, key=lambda job: job.look.knobs.levels()[knob])
    return tuple(tried[best[rising.index(job)]] for job in jobs)
