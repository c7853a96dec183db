"""From a request for an elicitation to its setup."""

import asyncio
import secrets
from dataclasses import asdict
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, WithJsonSchema

from core.errors import InputError
from corpus.entry import Entry
from learner.log import Audience, Format, Screen, Setup
from learner.model.prior import Prior, for_industry
from packs.knobs import KNOBS, Vector
from packs.limits import Limits
from packs.tokens import Mode
from renderer.job import Frame, Job, Look
from service.context import Context
from service.elicitations.visibility import knobs_shown
from service.stimuli.inspection import survey_of
from service.stimuli.jobs import job_for
from service.stimuli.looks.held import held_of, holding, require_weights
from service.stimuli.requests import Patterns, StimulusRequest

MAX_BUNDLES = 200  # Even a long run of ratings would show each only once.
MAX_LABEL = 200


def _one_spelling(given: object) -> object:
    return given.strip().lower().replace("-", "_").replace(" ", "_") if isinstance(given, str) else given


def _printable(text: str) -> str:
    if any(character < " " for character in text):
        raise ValueError("it must not hold control characters")
    return text


AnyCase = BeforeValidator(_one_spelling)
Label = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_LABEL), AfterValidator(_printable)
]
_RANGES: frozendict[str, Any] = frozendict(
    type="object",
    properties={name: {"description": 'A level, [low, high], "low..high", or a list of those.'} for name in KNOBS},
    additionalProperties=False,
)
GivenLimits = Annotated[
    Limits,
    WithJsonSchema(
        {
            "type": "object",
            "properties": {"must": dict(_RANGES), "unacceptable": dict(_RANGES)},
            "additionalProperties": False,
            "examples": [{"must": {"chroma": [0, 2]}, "unacceptable": {"radius": "pill"}}],
        },
        mode="validation",
    ),
]


class StartRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_extra={"examples": [{"brand": "#0f766e", "industry": "insurance"}]}
    )

    format: Annotated[Format, AnyCase] = "pick"
    seed: int | None = Field(None, description="The same seed and answers give the same rounds. Unset is random.")
    prefetch: bool = Field(True, description="False renders nothing until a card's URL is fetched.")
    adaptive: bool = Field(True, description="False is the fixed, balanced design, for control.")
    mint: bool = Field(True, description="False offers the catalogue's packs alone, and none made for the person.")
    label: Label | None = Field(None, description="The person's name, for lists. Two people may have the same one.")
    respondent: Label | None = Field(None, description="Your own id for the person. It links their elicitations.")
    audience: Annotated[Audience, AnyCase] = "operator"
    context: Label | None = Field(None, description="What the design is for, such as a console or a portal.")
    industry: Label | None = Field(None, description="A regulated one starts at low chroma.")
    limits: GivenLimits | None = None
    brand: str | None = Field(None, description="Any CSS colour. It is `primary` on every card and in every pack.")
    font: str | None = Field(None, description="A family from `/v1/fonts`, for all text. Typography is then not asked.")
    mode: Annotated[Mode | None, AnyCase] = "light"
    viewport: str = Field("1440x900", description="WIDTHxHEIGHT in CSS pixels.")
    bundles: Annotated[list[str], Field(max_length=MAX_BUNDLES)] | None = Field(
        None, description="Ids of the screens to show. Unset is the built-in ones."
    )
    allow_missing: Patterns = Field((), description="What the screens may lack and still be rendered.")


async def setup_for(context: Context, request: StartRequest, prior: Prior) -> Setup:
    entries = await asyncio.to_thread(_entries, context, request)
    mode = request.mode or "light"
    held = await asyncio.to_thread(held_of, context, request.brand, request.font)
    await asyncio.to_thread(require_weights, context, held.font)
    look = await asyncio.to_thread(holding, context, Look(mode=mode), held)
    scene = request.model_dump(include={"viewport", "allow_missing"})
    wanted = (StimulusRequest(bundle=it.id, mode=mode, **scene) for it in entries)
    jobs = [(await job_for(context, stimulus)).model_copy(update={"look": look}) for stimulus in wanted]
    shown = await knobs_shown(context, list(zip(entries, jobs, strict=True)), measure=request.prefetch)
    screens = list(map(_screen, entries, jobs, shown, strict=True))
    if not any(screen.knobs and not screen.fragment for screen in screens):
        if entries[0].verdict == "unusable":
            await survey_of(context, jobs[0])  # A page that does not load is refused with its own cause.
        raise InputError(
            "None of these bundles is a screen on which a knob is visible: add one, or leave `bundles` out. "
            "`fourup corpus audit` says what each bundle shows.",
            field="bundles",
        )
    return Setup(
        **request.model_dump(
            include={"format", "prefetch", "adaptive", "mint", "label", "respondent", "audience", "context", "industry"}
        ),
        seed=secrets.randbits(32) if request.seed is None else request.seed % 2**63,
        limits=request.limits or Limits(),
        **asdict(look.held),
        font_files=look.fonts,
        mode=mode,
        viewport=(jobs[0].frame.width, jobs[0].frame.height),
        screens=screens,
        prior=for_industry(prior, request.industry),
    )


def card_job(setup: Setup, screen: str, knobs: Vector) -> Job:
    width, height = setup.viewport
    return Job(
        bundle=next(it.digest for it in setup.screens if it.id == screen),
        look=Look(knobs=knobs, **asdict(setup.held), fonts=setup.font_files, mode=setup.mode),
        frame=Frame(width=width, height=height),
    )


def _entries(context: Context, request: StartRequest) -> list[Entry]:
    if not request.bundles:
        return [entry for entry in context.corpus.page(builtin=True).entries if entry.kind != "component"]
    return list({entry.id: entry for entry in map(context.corpus.entry, request.bundles)}.values())


def _screen(entry: Entry, job: Job, knobs: tuple[str, ...]) -> Screen:
    if job.look.font:
        knobs = tuple(name for name in knobs if name != "typography")
    return Screen(id=entry.id, digest=job.bundle, knobs=knobs, fragment=entry.kind == "fragment")
