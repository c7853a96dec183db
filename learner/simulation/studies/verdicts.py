"""How often each study gives the right verdict on populations whose truth is known."""

from collections.abc import Callable, Sequence
from functools import partial

from learner.simulation.processes import spread
from learner.simulation.studies.populations import CONTRASTS
from learner.simulation.studies.rehearsal import rehearse
from learner.simulation.tables import table
from learner.studies.report import Report, Section, section_of
from learner.studies.study import Kind
from packs.pack import Pack


def rehearsals(
    kinds: Sequence[Kind], packs: Sequence[Pack], seeds: range, jobs: int, progress: Callable[[int, int], None]
) -> list[Report]:
    """For each seed a report, which has each study on its passing and then on its failing population."""
    return spread(partial(_report, kinds, packs), seeds, jobs, progress)


def markdown(kinds: Sequence[Kind], reports: Sequence[Report]) -> str:
    def cell(name: str, sections: Sequence[Section]) -> tuple[str, str]:
        return name, f"{sum(bool(it.outcome and it.outcome.verdict == 'pass') for it in sections)} of {len(sections)}"

    runs = iter(zip(*(report.sections for report in reports), strict=True))
    rows = [(kind, *(text for it in CONTRASTS[kind] for text in cell(it.name, next(runs)))) for kind in kinds]
    return table(("study", "must pass", "passed", "must fail", "passed"), rows)


def _report(kinds: Sequence[Kind], packs: Sequence[Pack], seed: int) -> Report:
    runs = (rehearse(kind, population, packs, seed) for kind in kinds for population in CONTRASTS[kind])
    return Report(sections=[section_of(study, people, packs) for study, people in runs])
