"""Sets: four cards of one bundle that differ on the varied knobs alone, with the measurements that show it."""

import asyncio
import hashlib
import zlib
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from core.errors import InputError
from packs.knobs import KNOBS, Vector
from renderer.job import Job
from service.context import Context
from service.sets.contact_sheets import Cell, Sheet, base_label, caption_of, columns_for, label_of
from service.sets.control import Control, control_of
from service.sets.enforcement import require_controlled
from service.sets.spacing import respaced
from service.sets.vectors import CARDS, design
from service.stimuli.jobs import job_for, position_of, with_knobs
from service.stimuli.requests import KnobNames, Knobs, StimulusRequest, require_free
from worker.renders import Priority

Checking = Literal["enforce", "report", "off"]
LETTERS = "ABCD"


class SetRequest(StimulusRequest):
    """Four cards of one bundle."""

    knobs: Knobs = Field(default_factory=Vector, description="Held levels. The rest stay as the base has them.")
    vary: KnobNames = Field((), description="The knobs under test. It may be left out where `vectors` is given.")
    vectors: Annotated[tuple[Knobs, ...], Field(min_length=CARDS, max_length=CARDS)] | None = Field(
        None, description="Your own four cards, over `knobs`. They keep their order unless there is a `seed`."
    )
    seed: int | None = Field(None, description="Shuffles the cards. Unset is one that follows from the request.")
    control: Checking = Field(
        "enforce",
        description="`enforce` refuses a set that fails any check, `report` only says so in `control`, "
        "and `off` measures nothing.",
    )

    @model_validator(mode="after")
    def _varies_something(self) -> Self:
        if not (self.vary or self.vectors):
            raise InputError(f"Name a knob to vary: the knobs are {', '.join(KNOBS)}.", field="vary", allowed=KNOBS)
        differing = [name for name in KNOBS if len({getattr(card, name) for card in self.vectors or ()}) > 1]
        require_free(self, self.vary or differing)
        return self


class CardSet(BaseModel):
    model_config = ConfigDict(frozen=True)

    bundle: str
    base: str = ""
    """What the knobs start from, in words."""
    vary: tuple[str, ...]
    seed: int | None
    jobs: tuple[Job, ...]
    """In the order shown. They set the knobs that are varied or given, and no other."""
    position: Vector = Vector()
    """Where the base lies on the knobs that the jobs leave alone."""
    control: Control | None

    @property
    def id(self) -> str:
        """The same for the same cards in the same order."""
        return hashlib.sha256("".join(job.model_dump_json() for job in self.jobs).encode()).hexdigest()[:20]

    def levels_of(self, job: Job) -> dict[str, float]:
        """All seven, for one of the cards."""
        return job.look.knobs.over(self.position).levels()

    def sheet(self) -> Sheet:
        vectors = [job.look.knobs for job in self.jobs]
        cells = tuple(
            Cell(label=f"{letter}: {label_of(knobs, self.vary)}", knobs=knobs)
            for letter, knobs in zip(LETTERS, vectors, strict=True)
        )
        title, job = f"{Path(self.bundle).name}: {', '.join(self.vary)}", self.jobs[0]
        return Sheet(
            title=title,
            caption=caption_of(job, self.base, self.vary),
            job=job,
            columns=columns_for(job, CARDS),
            cells=cells,
        )


async def make_set(
    context: Context, request: SetRequest, priority: Priority = Priority.INTERACTIVE, folder: Path | None = None
) -> CardSet:
    """The four pictures are in the cache when this returns."""
    job = await job_for(context, request, folder, priority)
    seed = request.seed
    if request.vectors:
        cards = list(request.vectors)
        if seed is not None:
            cards.sort(key=lambda card: hashlib.sha256(f"{seed} {card!r}".encode()).digest())
    else:
        if seed is None:
            # Repeatable, and yet a study over many bundles does not show one level always first.
            seed = zlib.crc32(f"{Path(request.bundle).stem} {sorted(request.vary)}".encode(errors="replace"))
        cards = design(request.vary, seed)
    position = await position_of(context, job, priority, pack=request.pack)
    vary = _varied([card.over(position) for card in cards], request.vary)
    # A knob that one card sets is set on all, or they would differ in more than its level.
    named = {name for card in cards for name in card.levels()}
    shared = Vector.of({name: level for name, level in position.levels().items() if name in named}).over(request.knobs)
    jobs = tuple(with_knobs(job, card.over(shared)) for card in cards)
    control = None
    if request.control == "off":
        await asyncio.gather(*(context.renders.get(job, priority) for job in jobs))
    else:
        control = await control_of(context, jobs, vary, priority)
        is_movable = not request.vectors and len(vary) == 1 and KNOBS[vary[0]].ordered and not control.invisible
        is_crowded = not all(pair.visible for pair in control.pairs)
        if is_movable and is_crowded and (moved := await respaced(context, jobs, vary[0], priority)):
            jobs, control = moved, await control_of(context, moved, vary, priority)
        if request.control == "enforce":
            await require_controlled(context, jobs[0], control, priority)
    base = base_label(context, request)
    return CardSet(
        bundle=request.bundle, base=base, vary=vary, seed=seed, jobs=jobs, position=position, control=control
    )


def _varied(cards: list[Vector], declared: tuple[str, ...]) -> tuple[str, ...]:
    """The knobs on which the cards differ. A caller's own vectors must be distinct, and bear out their `vary`."""
    if len(set(cards)) < len(cards):
        raise InputError("Two of the vectors are the same: give four that differ.", field="vectors")
    differing = tuple(name for name in KNOBS if len({getattr(card, name) for card in cards}) > 1)
    if declared and set(declared) != set(differing):
        raise InputError(
            f"The vectors differ on {', '.join(differing)}, but vary names {', '.join(declared)}: "
            "make them agree, or leave vary out.",
            field="vary",
            allowed=differing,
        )
    return declared or differing
