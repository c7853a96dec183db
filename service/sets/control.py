"""The control report: measured evidence that the cards of a set differ on the varied knobs, and on nothing else."""

import asyncio
from collections import OrderedDict
from collections.abc import Iterable, Mapping, Sequence

from pydantic import BaseModel, ConfigDict, computed_field

from packs.knobs import KNOBS, Vector
from renderer.job import Job
from renderer.measure.measurements import Content, Measurements, Unreadable
from renderer.pictures.distance import VISIBLE, Pixels, as_seen, distances
from service.context import Context
from service.sets.channels import CHANNELS, drift_of, paired
from service.stimuli.inspection import measurements_for
from service.stimuli.jobs import with_knobs
from worker.renders import Priority

REFLOWING = frozenset({"border", "density", "typography"})
"""Knobs that change how much room a chart has, and so which ticks it draws."""
SERIF = KNOBS["typography"].level("editorial")
MOST_LISTED = 20
REMEMBERED = 4096  # Reports of about 2 KB each.


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Held(_Value):
    """The largest difference between two cards in the channel of a knob that is not varied."""

    ok: bool
    measure: str
    drift: float
    tolerance: float
    where: str | None


class Pair(_Value):
    cards: tuple[int, int]
    distance: float
    visible: bool


class Control(_Value):
    same_text: bool
    same_structure: bool
    held: Mapping[str, Held]
    threshold: float
    pairs: tuple[Pair, ...]
    varied: Mapping[str, float]
    """For each varied knob, the largest distance that it makes by itself."""
    invisible: tuple[str, ...]
    unreadable: tuple[tuple[Unreadable, ...], ...] = ()
    """For each card, the text that its theme has made unreadable."""
    webgl: float = 0
    """The largest share of a card that WebGL covers. No knob reaches that part."""
    blocked: tuple[str, ...] = ()
    """What the page asked for and did not get."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        return not self.problems

    @computed_field  # type: ignore[prop-decorator]
    @property
    def problems(self) -> tuple[str, ...]:
        """Why `ok` is false."""
        return (
            *self.leaks(),
            *(f"Card {card} has unreadable text: {lost[0]}" for card, lost in enumerate(self.unreadable) if lost),
            *(f"{knob} makes no visible difference." for knob in self.invisible),
            *(f"Cards {pair.cards[0]} and {pair.cards[1]} look alike." for pair in self.pairs if not pair.visible),
        )

    def leaks(self) -> tuple[str, ...]:
        """What changed that should not have."""
        return (
            *([] if self.same_text else ["The cards do not have the same text."]),
            *([] if self.same_structure else ["The cards do not have the same structure."]),
            *(
                f"{knob} is not held: {it.measure} changed on {it.where}."
                for knob, it in self.held.items()
                if not it.ok
            ),
        )


_reports: OrderedDict[tuple[str, ...], Control] = OrderedDict()


async def control_of(
    context: Context, jobs: Sequence[Job], vary: Iterable[str], priority: Priority = Priority.INTERACTIVE
) -> Control:
    """Measure the cards that these picture jobs give."""
    vary = tuple(vary)
    environment = (await context.renders.environment()).id
    key = (*(job.key(environment) for job in jobs), *vary)
    if key in _reports:
        _reports.move_to_end(key)
        return _reports[key]

    async def card(job: Job) -> tuple[Pixels, Measurements]:
        # Asked for together, the two are taken from one themed page.
        return await asyncio.gather(seen(context, job, priority), measurements_for(context, job, priority))

    cards = await asyncio.gather(*map(card, jobs))
    apart = await asyncio.to_thread(distances, [pixels for pixels, _ in cards])
    varied = {knob: await _alone(context, jobs, knob, apart, priority) for knob in vary}
    _reports[key] = control = await asyncio.to_thread(judge, [measurements for _, measurements in cards], apart, varied)
    if len(_reports) > REMEMBERED:
        _reports.popitem(last=False)
    return control


def judge(cards: list[Measurements], apart: Mapping[tuple[int, int], float], varied: Mapping[str, float]) -> Control:
    """The report on cards with these measurements and distances."""
    same_text, same_structure = _same(
        [measurements.content for measurements in cards], reflows=not REFLOWING.isdisjoint(varied)
    )
    styles = paired(cards)
    held = {}
    for knob, channel in CHANNELS.items():
        if knob not in varied:
            drift, where = drift_of(knob, styles)
            ok = drift <= channel.tolerance
            held[knob] = Held(ok=ok, measure=channel.measure, drift=drift, tolerance=channel.tolerance, where=where)
    pairs = tuple(Pair(cards=pair, distance=distance, visible=distance >= VISIBLE) for pair, distance in apart.items())
    invisible = tuple(knob for knob, distance in varied.items() if distance < VISIBLE)
    return Control(
        same_text=same_text,
        same_structure=same_structure,
        held=held,
        threshold=VISIBLE,
        pairs=pairs,
        varied=varied,
        invisible=invisible,
        unreadable=tuple(measurements.unreadable for measurements in cards),
        webgl=max(measurements.webgl for measurements in cards),
        blocked=cards[0].blocked[:MOST_LISTED],
    )


async def visible_knobs(context: Context, job: Job, priority: Priority = Priority.INTERACTIVE) -> Mapping[str, float]:
    """The knobs that can be seen on this stimulus, with the distance between the two `ends` of each."""
    strengths = await asyncio.gather(*(distance_between(context, ends(job, knob), priority) for knob in KNOBS))
    return {knob: strength for knob, strength in zip(KNOBS, strengths, strict=True) if strength >= VISIBLE}


def ends(job: Job, knob: str) -> tuple[Job, Job]:
    """The stimulus at a knob's lowest and highest level. Typography has no order: it goes from sans to serif."""
    return _at(job, knob, 0), _at(job, knob, KNOBS[knob].top if KNOBS[knob].ordered else SERIF)


def _same(contents: list[Content], *, reflows: bool) -> tuple[bool, bool]:
    texts = {(content.text, "" if reflows else content.labels) for content in contents}
    return len(texts) == 1, len({(content.structure, content.marks) for content in contents}) == 1


async def _alone(
    context: Context, jobs: Sequence[Job], knob: str, apart: Mapping[tuple[int, int], float], priority: Priority
) -> float:
    levels = [job.look.knobs.levels() for job in jobs]
    alone = [
        distance
        for (first, second), distance in apart.items()
        if {name for name, _ in levels[first].items() ^ levels[second].items()} == {knob}
    ]
    if alone:
        return max(alone)
    # Every pair differs on another knob too, so one more picture has to tell the two apart.
    farthest = max((card[knob] for card in levels), key=lambda level: abs(level - levels[0][knob]))
    return await distance_between(context, (jobs[0], _at(jobs[0], knob, farthest)), priority)


def _at(job: Job, knob: str, level: float) -> Job:
    return with_knobs(job, Vector.of({knob: level}).over(job.look.knobs))


async def distance_between(context: Context, jobs: tuple[Job, Job], priority: Priority) -> float:
    pictures = await asyncio.gather(*(seen(context, job, priority) for job in jobs))
    return (await asyncio.to_thread(distances, pictures))[0, 1]


async def seen(context: Context, job: Job, priority: Priority) -> Pixels:
    return await asyncio.to_thread(as_seen, await context.renders.get(job, priority), job.frame.width)
