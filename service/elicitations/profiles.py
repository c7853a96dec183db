"""What is done with a profile once there is one: scores, top-ups, verdicts on delivered work, and comparisons."""

import asyncio
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictInt, model_validator

from core.errors import InputError
from learner import session
from learner.inference.audiences import AUDIENCES, Comparison, compare
from learner.scoring import Scores, score
from packs.knobs import Vector
from service.elicitations.running import Elicitations
from service.elicitations.starting import AnyCase
from service.elicitations.views import ElicitationView
from service.stimuli.requests import Request

MAX_CANDIDATES = 10_000
MAX_COMPARED = 200


class ScoresRequest(Request):
    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        json_schema_extra={"examples": [{"candidates": [{"radius": 4, "chroma": "vivid"}, {"radius": 0}]}]},
    )

    candidates: list[Vector] = Field(
        max_length=MAX_CANDIDATES,
        fail_fast=True,
        description="Knob vectors. An unset knob is taken at the person's estimate.",
    )


class TopUpRequest(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_extra={"examples": [{"rounds": 5}]})

    rounds: StrictInt | None = Field(None, description="Unset is 5 rounds of four cards, or 20 ratings.")


class DeliveryRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_extra={"examples": [{"verdict": "approved", "pack": "harbour"}]}
    )

    verdict: Annotated[Literal["approved", "rejected"], AnyCase]
    pack: str | None = Field(None, description="The id of the pack that the work was built on.")
    knobs: Vector = Field(Vector(), description="The work's knobs. With a pack, those that differ from it.")

    @model_validator(mode="after")
    def _names_the_work(self) -> Self:
        if self.pack is None and not self.knobs.levels():
            raise InputError("Say what was delivered: give its `pack`, its `knobs`, or both.", field="knobs")
        return self


class ComparisonRequest(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_extra={"examples": [{"elicitations": ["OPERATOR_ID", "END_USER_ID"]}]}
    )

    elicitations: list[str] = Field(max_length=MAX_COMPARED, description="Ids, with at least one of each audience.")


async def scores_for(elicitations: Elicitations, id: str, request: ScoresRequest) -> Scores:
    return await asyncio.to_thread(score, await elicitations.disclosed(id), request.candidates)


async def top_up(elicitations: Elicitations, id: str, request: TopUpRequest) -> ElicitationView:
    return await elicitations.take(id, lambda history: session.top_up(history, request.rounds))


async def record_delivery(elicitations: Elicitations, id: str, request: DeliveryRequest) -> ElicitationView:
    knobs = request.knobs
    if request.pack is not None:
        # The route needs no key, so only the holder of an id is told of packs.
        result = await elicitations.result(await elicitations.disclosed(id))
        offered = [offer.pack for offer in (result.offers if result else ()) if offer.pack.id == request.pack]
        pack = offered[0] if offered else await asyncio.to_thread(elicitations.context.catalogue.get, request.pack)
        knobs = knobs.over(pack.position)
    return await elicitations.take(id, lambda it: session.judge(it, knobs, approved=request.verdict == "approved"))


async def comparison_of(elicitations: Elicitations, request: ComparisonRequest) -> Comparison:
    def work() -> Comparison:
        histories = [elicitations.store.get(id) for id in dict.fromkeys(request.elicitations)]
        heard = [it for it in histories if it.answered or it.verdicts]  # The others would only speak for the prior.
        profiles = {
            audience: [elicitations.offers.profile(it) for it in heard if it.setup.audience == audience]
            for audience in AUDIENCES
        }
        packs = elicitations.context.catalogue.packs()
        return compare(profiles, [pack for pack in packs if all(it.limits.allows(pack.position) for it in histories)])

    return await asyncio.to_thread(work)
