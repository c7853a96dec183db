"""An elicitation as a frontend sees it."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from typing import Literal
from urllib.parse import quote

from pydantic import Field

from learner.history import History
from learner.inference.profile import Profile
from learner.inference.progress import Learned, learned_of, progress_of
from learner.log import Format, Reason, Value
from learner.session import method_of, undoable
from learner.studies.blinding import Standing, fewest_rounds, is_settled
from learner.studies.questionnaire import Questionnaire, open_question
from packs.exporting import FORMATS
from packs.knobs import Vector
from packs.limits import Limits
from service.context import Context
from service.elicitations.prefetch import jobs_of
from service.elicitations.results import Offer, Source
from service.elicitations.starting import card_job
from service.stimuli.looks.held import BrandView, brand_view
from service.stimuli.looks.themes import look_for

PATH = "/v1/elicitations"
PREVIEWS = 3

WHY: frozendict[Reason, str] = frozendict(
    {
        "resolved": "Every knob is known to within one level or is of no interest, and another round would add little.",
        "stalled": "A knob is still wide, but no round that can be shown would narrow it.",
        "ceiling": "The most rounds that anyone is asked have been answered.",
        "done": "The person chose to finish.",
        "exhausted": "The limits and screens leave no new round to show.",
        "topped_up": "The rounds of the top-up have been answered.",
    }
)


class CardView(Value):
    knobs: Vector
    url: str = Field(description="Needs no API key.")


class RoundView(Value):
    number: int
    id: int = Field(description="Changes when undo or new limits put a round in this one's place.")
    vary: tuple[str, ...]
    bundle: str
    restart: bool = Field(description='The round opens in a distant region, after three "none" in a row.')
    cards: tuple[CardView, ...]


class ExhibitView(Value):
    url: str = Field(description="Needs no API key. It names the card by its position alone.")


class OptionView(Value):
    value: str
    label: str


class QuestionView(Value):
    id: int
    number: int
    of: int
    prompt: str
    cards: tuple[ExhibitView, ...]
    options: tuple[OptionView, ...] = Field(description="Without any, the reply is a card's position, from 0.")


class StopView(Value):
    reason: Reason
    detail: str


class PackView(Value):
    id: str
    name: str
    description: str
    source: Source = Field(description="From the catalogue, rebuilt in the brand and font, or minted for this person.")
    minted: bool
    gates: Literal["passed", "pending"]
    position: Vector
    distance: float = Field(description="To the estimate, weighted by what the person cares about. From 0 to 1.")
    close: bool
    explanation: str
    knobs: dict[str, str] = Field(description="How the pack compares with the estimate on each knob.")
    preview: str
    previews: tuple[str, ...] = Field(description="The pack on up to three screens. The first is `preview`.")
    exports: dict[str, str] = Field(description="Links by format. They need no API key.")


class ProfileView(Profile):
    packs: tuple[PackView, ...] = Field(description="The recommended one first. Empty until it is finished.")
    packs_pending: bool = Field(description="Gates have yet to run: fetch the elicitation with `?wait=true`.")


class ElicitationView(Value):
    id: str
    label: str | None
    context: str | None
    state: Literal["open", "finished"]
    learned: Learned = Field(description="With nothing, the profile and the packs are a starting point and no taste.")
    progress: float = Field(description="From 0 to 1, which means that enough is learned.")
    format: Format
    answered: int = Field(description="How many rounds have an answer that stands.")
    min_rounds: int = Field(description='What `answered` must reach before "done" is taken. 0 outside a study.')
    max_rounds: int = Field(description="What `answered` reaches at most, in this sitting.")
    answer_id: int | None = Field(description="The answer that an undo would withdraw, if there is one.")
    round: RoundView | None
    question: QuestionView | None = Field(description="A study's question. Show it in place of the result.")
    retest_at: datetime | None = Field(description="When a study's second sitting opens, until it has been taken.")
    blind: bool = Field(description="A study keeps the result from its participant, so `profile` is empty.")
    stop: StopView | None
    limits: Limits
    brand: BrandView | None = Field(description="What became of the brand colour. If it is not exact, show both.")
    font: str | None
    profile: ProfileView


async def view_of(
    context: Context, history: History, standing: Standing, profile: Profile, offers: Sequence[Offer]
) -> ElicitationView:
    learned = learned_of(history, profile)
    told = Profile(knobs={}) if standing.blind else profile
    packs = [await _pack_view(context, history, offer, _explanation(profile, learned, offer)) for offer in offers]
    return ElicitationView(
        id=history.id,
        label=history.setup.label,
        context=history.setup.context,
        state="finished" if history.stop else "open",
        learned=learned,
        progress=progress_of(history, learned),
        format=history.setup.format,
        answered=len(history.answered),
        min_rounds=fewest_rounds(history),
        max_rounds=_max_rounds(history),
        answer_id=None if is_settled(history) else undoable(history),
        round=await _round_view(context, history),
        question=_question_view(context, history),
        retest_at=standing.retest_at,
        blind=standing.blind,
        stop=StopView(reason=history.stop, detail=WHY[history.stop]) if history.stop else None,
        limits=history.limits,
        brand=brand_view(history.setup.held),
        font=history.setup.font,
        profile=ProfileView(**dict(told), packs=packs, packs_pending=any(it.gates == "pending" for it in offers)),
    )


def export_links(context: Context, id: str, pack: str) -> dict[str, str]:
    link = context.urls.absolute(f"{PATH}/{id}/packs/{quote(pack)}")
    return {format: f"{link}?format={format}" for format in FORMATS}


def _max_rounds(history: History) -> int:
    if not history.top_up:
        return method_of(history).most_rounds
    return sum(turn.round.number < history.top_up.start for turn in history.answered) + len(history.top_up)


async def _round_view(context: Context, history: History) -> RoundView | None:
    if not (round := history.round):
        return None
    cards = [CardView(knobs=job.look.knobs, url=await context.urls.card(job)) for job in jobs_of(history)]
    return RoundView(
        number=round.number,
        id=history.shown,
        vary=round.vary,
        bundle=round.screen,
        restart=round.restart,
        cards=cards,
    )


def _question_view(context: Context, history: History) -> QuestionView | None:
    if not (question := open_question(history)):
        return None
    sheet = Questionnaire.of(history)
    # A signed URL spells out its knobs, and two equal cards would share one.
    cards = context.urls.absolute(f"{PATH}/{history.id}/questions/{sheet.open_id}/cards")
    return QuestionView(
        id=sheet.open_id,
        number=len(sheet.replies) + 1,
        of=len(sheet.questions),
        prompt=question.prompt,
        cards=[ExhibitView(url=f"{cards}/{position}") for position in range(len(question.cards))],
        options=[OptionView(value=value, label=label) for value, label in question.options.items()],
    )


async def _pack_view(context: Context, history: History, offer: Offer, explanation: str) -> PackView:
    setup, match = history.setup, offer.match
    look = await asyncio.to_thread(look_for, context, knobs=Vector(), mode=setup.mode, pack=offer.pack)
    screens = [screen.id for screen in setup.screens if not screen.fragment][:PREVIEWS]
    jobs = (card_job(setup, screen, Vector()).model_copy(update={"look": look}) for screen in screens)
    previews = [await context.urls.card(job) for job in jobs]
    return PackView(
        id=offer.pack.id,
        name=offer.pack.name,
        description=offer.pack.description,
        source=offer.source,
        minted=offer.source == "minted",
        gates="passed" if offer.gates == "passed" else "pending",
        position=offer.pack.position,
        distance=match.distance,
        close=match.close,
        explanation=explanation,
        knobs=dict(match.knobs),
        preview=previews[0],
        previews=previews,
        exports=export_links(context, history.id, offer.pack.id),
    )


def _explanation(profile: Profile, learned: Learned, offer: Offer) -> str:
    """The comparison on the knobs that the person cares about, weightiest first."""
    if learned == "nothing":
        return "Nothing was learned of this person's taste, so this is only a starting point."
    if offer.source == "minted":
        return "Made at this person's own estimate on every knob. It is not a catalogue pack."
    cared = [name for name, knob in profile.knobs.items() if knob.status != "no_preference"]
    cared.sort(key=lambda name: -profile.knobs[name].weight)
    sentences = [f"{name.capitalize()} is {offer.match.knobs[name].lower()}" for name in cared]
    return " ".join(sentences) or "This person showed no preference on any knob."
