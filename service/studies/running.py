"""Setting a study up, joining it, and replying to its questions."""

import asyncio
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictInt

from core.database import schema
from core.errors import ConflictError, InputError, NotFoundError
from learner import session
from learner.history import History
from learner.log import Log, Setup, Value
from learner.storage.records import Records
from learner.storage.store import ID_BYTES, Store
from learner.studies import enrolment
from learner.studies.designs import DESIGNS
from learner.studies.people import people_of
from learner.studies.questionnaire import Questionnaire, open_question, reply
from learner.studies.study import MAX_PEOPLE, RETEST_DAYS, Kind, Study
from renderer.job import Job
from service.elicitations.running import Elicitations
from service.elicitations.starting import AnyCase, Label, StartRequest, card_job
from service.elicitations.views import ElicitationView


class StudyRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        json_schema_extra={"examples": [{"kind": "tolerance", "elicitation": {"brand": "#0f766e"}}]},
    )

    kind: Annotated[Kind, AnyCase]
    name: Label | None = Field(None, description="For reports. Participants do not see it.")
    elicitation: StartRequest = Field(StartRequest(), description="What every participant's elicitation starts from.")
    max_people: int = Field(MAX_PEOPLE, ge=1, le=10_000, description="The link stops working after this many.")
    retest_days: float = Field(RETEST_DAYS, ge=0, le=365, description="For stability: the wait before the retest.")
    default_pack: Label | None = Field(None, description="For holdout. Unset is the nearest to the industry's prior.")


class JoinRequest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra={"examples": [{"respondent": "k3v9x2"}]})

    respondent: Label | None = Field(None, description="Counts a person once. A stability study needs it.")


class ReplyRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_extra={"examples": [{"question": 1, "value": "yes"}]}
    )

    question: StrictInt = Field(description="The question's `id`.")
    value: Annotated[StrictInt | str, AnyCase] = Field(description="An option's value, or else a card's position.")


class StudyView(Value):
    id: str
    kind: Kind
    name: str
    rule: str
    joined: int
    needed: int
    max_people: int
    link: str = Field(description="For every participant. It needs no API key. Add `?respondent=` to tell them apart.")


@dataclass(frozen=True)
class _Arrival:
    """A person who may take part."""

    study: Study
    label: str
    logs: list[Log]
    sitting: str | None
    """The id of the one among their logs that they go on with."""


class EntryView(Value):
    sitting: str | None = Field(description="The id of the elicitation that this person left unfinished, if any.")


class Studies:
    def __init__(self, elicitations: Elicitations) -> None:
        self.context, self.store, self._elicitations = elicitations.context, elicitations.store, elicitations
        self._joining = asyncio.Lock()  # So that those who wait for the database's lock do not each hold a thread.

    async def create(self, request: StudyRequest) -> StudyView:
        _check(request)
        setup = await self._elicitations.setup_for(request.elicitation)
        return await asyncio.to_thread(self._create, request, setup)

    async def all(self) -> list[StudyView]:
        return await asyncio.to_thread(lambda: list(map(self._view, stored_studies(self.store).all())))

    async def find(self, id: str) -> Study:
        return await asyncio.to_thread(study_named, self.store, id)

    async def entry(self, id: str, request: JoinRequest) -> EntryView:
        """Refuses whom `join` would, and stores nothing."""
        return EntryView(sitting=(await asyncio.to_thread(self._arrive, id, request.respondent)).sitting)

    async def join(self, id: str, request: JoinRequest) -> ElicitationView:
        await self.context.renders.environment()  # A card's URL needs it, so fail before anything is stored.
        async with self._joining:
            history = await asyncio.to_thread(self._enrol, id, request.respondent)
        return await self._elicitations.view(history)

    async def reply(self, id: str, request: ReplyRequest) -> ElicitationView:
        return await self._elicitations.take(id, lambda history: reply(history, request.question, str(request.value)))

    async def exhibit(self, id: str, question: int, position: int) -> Job:
        """The picture of one card of a sitting's open question."""
        history = await self._elicitations.history(id)
        asked = open_question(history)
        if not (asked and question == Questionnaire.of(history).open_id and 0 <= position < len(asked.cards)):
            raise NotFoundError("This is no card of the open question: fetch the elicitation for those.")
        job = card_job(history.setup, asked.cards[position].screen, asked.cards[position].knobs)
        await self.context.require(job)
        return job

    def _create(self, request: StudyRequest, setup: Setup) -> StudyView:
        catalogue = self.context.catalogue
        study = Study(
            **request.model_dump(include={"kind", "max_people", "retest_days"}),
            id=secrets.token_hex(ID_BYTES),
            name=request.name or request.kind.capitalize(),
            setup=setup,
            default=catalogue.get(request.default_pack).position if request.default_pack else None,
        )
        study = enrolment.planned(study, catalogue.packs())
        stored_studies(self.store).add(study.id, study)
        return self._view(study)

    def _enrol(self, id: str, label: str | None) -> History:
        """People who arrive together, at any nodes, must take different places in a block of arms."""
        with self.store.transaction(study_lock(id)):
            arrival = self._arrive(id, label)
            if arrival.sitting:
                return self.store.get(arrival.sitting)
            return self.store.start(self._place(arrival), session.advance)

    def _arrive(self, id: str, label: str | None) -> _Arrival:
        study = study_named(self.store, id)
        if label is None and study.kind == "stability":
            raise InputError(
                "This study has two sittings, so it must know who you are: use your own link, with ?respondent=.",
                field="respondent",
            )
        label = label.casefold() if label else f"anonymous-{secrets.token_hex(8)}"
        logs = list(self.store.logs(enrolment.respondent_of(study, label)))
        if not logs and self.store.enrolled(study.id) >= study.max_people:
            raise ConflictError(f"This study is full: it takes {study.max_people} people (max_people).")
        return _Arrival(study, label, logs, enrolment.resumed(logs, datetime.now(UTC)))

    def _place(self, arrival: _Arrival) -> Setup:
        study, returning = arrival.study, next(iter(people_of(arrival.logs, datetime.now(UTC))), None)
        # Places are counted apart from people, so that erasing somebody does not give a place out twice.
        place = int(self.store.database.marker(study_lock(study.id)) or self.store.enrolled(study.id))
        self.store.database.mark(study_lock(study.id), str(place + (returning is None)))
        return enrolment.setup_for(study, arrival.label, place, returning)

    def _view(self, study: Study) -> StudyView:
        return StudyView(
            **study.model_dump(include={"id", "kind", "name", "max_people"}),
            rule=DESIGNS[study.kind].rule,
            joined=self.store.enrolled(study.id),
            needed=DESIGNS[study.kind].people,
            link=self.context.urls.absolute(f"/join/{study.id}"),
        )


def study_lock(id: str) -> str:
    """Also the name of the marker that counts the places which the study has given out."""
    return f"study {id.strip().lower()}"


def stored_studies(store: Store) -> Records[Study]:
    return Records(store, schema.studies, Study)


def study_named(store: Store, id: str) -> Study:
    if not (study := stored_studies(store).get(id.strip().lower())):
        raise NotFoundError("There is no study with this id: check that all of it was copied.", field="id")
    return study


def _check(request: StudyRequest) -> None:
    start = request.elicitation
    refusals = {
        "elicitation.respondent": (start.respondent, "Each participant gives their own respondent when they join"),
        "elicitation.label": (start.label, "It would give every participant one name"),
        "elicitation.mint": (start.mint and "mint" in start.model_fields_set, "Studies keep to the catalogue"),
        "elicitation.context": (start.context, "A context would tell a second sitting the result of the first"),
        "elicitation.format": (
            start.format == "rating" or (request.kind == "format" and start.format != "pick"),
            "Studies use 4-ups, and a format study assigns the format itself",
        ),
        "elicitation.adaptive": (request.kind == "format" and not start.adaptive, "A format study assigns this itself"),
        "default_pack": (request.default_pack and request.kind != "holdout", "Only a holdout has a default pack"),
    }
    for field, (given, why) in refusals.items():
        if given:
            raise InputError(f"{why}: leave `{field}` out.", field=field)
