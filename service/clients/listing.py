"""Elicitations in brief, a page at a time. Nothing here renders, or infers for one that is open."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from core.errors import NotFoundError
from learner.history import History
from learner.inference.progress import Learned, learned_of, progress_of
from learner.log import Audience, Format, Value
from learner.storage import directory
from packs.limits import Limits
from packs.tokens import Mode
from service.elicitations.result_store import Outline
from service.elicitations.results import Gates, Source, basis_of
from service.elicitations.running import Elicitations
from service.elicitations.views import export_links


class ClientSearch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    q: str = Field("", max_length=500, description="Words of the name, the context, the industry or the brand colour.")
    limit: int = Field(25, ge=1, le=200)
    offset: int = Field(0, ge=0)


class PackSummary(Value):
    id: str
    source: Source
    gates: Gates
    exports: dict[str, str] = Field(description="Links by format. They need no API key, and wait for the gates.")


class ResultSummary(Value):
    learned: Learned
    levels: dict[str, str] = Field(description="By knob, the level that the person prefers, where they prefer one.")
    pack: PackSummary | None = Field(description="The recommended one. With nothing learned, only a starting point.")


class ElicitationSummary(Value):
    id: str
    url: str = Field(description="The person's own page.")
    label: str | None
    respondent: str | None
    context: str | None
    industry: str | None
    audience: Audience
    format: Format
    brand: str | None
    font: str | None
    mode: Mode
    limits: Limits
    started: datetime
    changed: datetime
    state: Literal["open", "finished"]
    answered: int
    progress: float = Field(description="From 0 to 1. It reaches 1 only in a result that learned enough.")
    result: ResultSummary | None


@dataclass(frozen=True)
class Page:
    summaries: list[ElicitationSummary]
    total: int


def page_of(elicitations: Elicitations, search: ClientSearch) -> Page:
    with elicitations.store.transaction() as connection:
        found = directory.find(connection, search.q, search.limit, search.offset)
    summaries = []
    for id in found.ids:
        with suppress(NotFoundError):  # It has just been deleted.
            summaries.append(summary_of(elicitations, elicitations.store.get(id)))
    return Page(summaries, found.total)


def summary_of(elicitations: Elicitations, history: History) -> ElicitationSummary:
    result = _result(elicitations, history) if history.stop else None
    shared = ("label", "respondent", "context", "industry", "audience", "format", "brand", "font", "mode")
    return ElicitationSummary(
        id=history.id,
        url=elicitations.context.urls.absolute(f"/pick/{history.id}"),
        **{name: getattr(history.setup, name) for name in shared},
        limits=history.limits,
        started=history.events[0].at,
        changed=history.now,
        state="finished" if history.stop else "open",
        answered=len(history.answered),
        progress=progress_of(history, result.learned if result else "some"),
        result=result,
    )


def _result(elicitations: Elicitations, history: History) -> ResultSummary:
    outline = _outline(elicitations, history)
    learned, pack = learned_of(history, outline.profile), None
    if first := outline.recommended:
        exports = export_links(elicitations.context, history.id, first.id)
        pack = PackSummary(id=first.id, source=first.source, gates=first.gates, exports=exports)
    knobs = {} if learned == "nothing" else outline.profile.knobs
    levels = {name: knob.level for name, knob in knobs.items() if knob.status == "resolved"}
    return ResultSummary(learned=learned, levels=levels, pack=pack)


def _outline(elicitations: Elicitations, history: History) -> Outline:
    store = elicitations.offers.store
    outline = store.outline(history.id)
    if not outline or outline.basis < basis_of(history):
        elicitations.offers.result(history)  # Format 1 stored none.
        outline = store.outline(history.id)
    if not outline:
        raise NotFoundError("This elicitation has just been deleted.", field="id")
    return outline
