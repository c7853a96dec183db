"""A study's findings, as values that are written out as HTML, JSON and CSV."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from learner.log import VERSION, Audience, Format, Reason, Value
from learner.studies.conduct import conduct, pack_of
from learner.studies.designs import DESIGNS
from learner.studies.measures import Measure, Panel
from learner.studies.people import Person, Sitting, has_result
from learner.studies.study import Kind, Study
from packs.knobs import Vector
from packs.pack import Pack

Verdict = Literal["pass", "fail", "too few people"]


class ReplyRow(Value):
    topic: str
    knob: str | None
    reply: str


class SittingRow(Value):
    """It holds no elicitation's id, since that would open the elicitation to whoever reads the report."""

    person: int
    respondent: str
    arm: str
    format: Format
    audience: Audience
    started: datetime
    rounds: int
    seconds: float
    stop: Reason | None
    knobs: Vector
    pack: str | None
    replies: tuple[ReplyRow, ...]


class Outcome(Value):
    kind: Kind
    verdict: Verdict
    estimate: Measure
    rule: str
    reading: str
    people: int
    needed: int


class Section(Value):
    name: str
    simulated: bool = False
    outcome: Outcome | None = Field(None, description="Unset for the elicitations that are in no study.")
    findings: tuple[Panel, ...] = ()
    conduct: tuple[Panel, ...]
    sittings: tuple[SittingRow, ...]


class Report(Value):
    version: int = VERSION
    made: datetime = Field(default_factory=lambda: datetime.now(UTC))
    sections: tuple[Section, ...]

    @property
    def failed(self) -> bool:
        return any(it.outcome and it.outcome.verdict == "fail" for it in self.sections)


def judge(study: Study, people: Sequence[Person]) -> tuple[Outcome, Sequence[Panel]]:
    """Below the planned size there is no verdict: looking until one appears would find it by chance."""
    design = DESIGNS[study.kind]
    analysis = design.analyse(people, study)
    # Each arm needs its share, so people beyond it in one do not make up for another.
    short = sum(max(0, design.people // len(design.arms) - count) for count in analysis.by_arm)
    outcome = Outcome(
        kind=study.kind,
        verdict="too few people" if short > 0 else "pass" if analysis.passed else "fail",
        estimate=analysis.panels[0].measures[0],
        rule=design.rule,
        reading=f"A verdict needs {short} more." if short > 0 else analysis.reading,
        people=sum(analysis.by_arm),
        needed=design.people,
    )
    return outcome, analysis.panels


def section_of(
    study: Study | None, people: Sequence[Person], packs: Sequence[Pack], more: Sequence[Panel] = ()
) -> Section:
    """`more` is put after the study's own findings."""
    outcome, findings = judge(study, people) if study else (None, ())
    return Section(
        name=study.name if study else "Elicitations outside studies",
        simulated=bool(study and study.simulated),
        outcome=outcome,
        findings=(*findings, *more),
        conduct=conduct(people, packs),
        sittings=[_row(at, person, it, packs) for at, person in enumerate(people, 1) for it in person.sittings],
    )


def _row(number: int, person: Person, sitting: Sitting, packs: Sequence[Pack]) -> SittingRow:
    return SittingRow(
        person=number,
        respondent=person.label,
        arm=person.arm,
        format=sitting.history.setup.format,
        audience=sitting.history.setup.audience,
        started=sitting.started,
        rounds=sitting.rounds,
        seconds=round(sitting.seconds, 1),
        stop=sitting.history.stop,
        knobs=sitting.profile.vector if has_result(sitting.history) else Vector(),
        pack=pack_of(sitting, packs) if has_result(sitting.history) else None,
        replies=[
            ReplyRow(topic=it.question.topic, knob=it.question.knob, reply=it.value if it.question.options else it.role)
            for it in sitting.replies
        ],
    )
