from dataclasses import replace

import pytest

from learner.simulation.studies.populations import CONTRASTS, Population
from learner.simulation.studies.rehearsal import rehearse, size_power
from learner.studies.designs import DESIGNS
from learner.studies.report import judge, section_of
from packs.catalogue.store import Catalogue

PACKS = Catalogue().packs()


@pytest.mark.parametrize("kind", DESIGNS)
def test_each_study_passes_and_fails_where_it_must_and_waits_for_its_people(kind):
    for population, verdict in zip(CONTRASTS[kind], ("pass", "fail"), strict=True):
        study, people = rehearse(kind, population, PACKS)
        outcome, _ = judge(study, people)
        assert outcome.verdict == verdict, population.name
        assert outcome.estimate.low <= outcome.estimate.estimate <= outcome.estimate.high
    for count in (0, 1, 4):
        assert section_of(study, people[:count], PACKS).outcome.verdict == "too few people"


@pytest.mark.parametrize(("chooses", "reading"), [("by chance", "too dense"), ("the second", "weighted wrongly")])
def test_neighbours_says_why_it_failed(chooses, reading):
    assert reading in judge(*rehearse("neighbours", Population("", chooses=chooses), PACKS))[0].reading


def test_best_worst_loses_on_satisfaction_although_it_saves_rounds():
    def displeased(person):
        replies = tuple(replace(reply, value="1") for reply in person.sitting.replies)
        return replace(person, sittings=(replace(person.sitting, replies=replies),))

    study, people = rehearse("format", CONTRASTS["format"][0], PACKS)
    outcome, _ = judge(study, [displeased(it) if it.arm == "best_worst" else it for it in people])
    assert (outcome.verdict, outcome.reading) == ("fail", "Keep picks: best-worst is not as satisfying.")


def test_size_gives_the_information_arithmetic_and_simulated_power():
    study, _ = rehearse("size", CONTRASTS["size"][0], PACKS)
    bits, rounds = ({it.label: round(it.estimate, 2) for it in panel.measures} for panel in judge(study, [])[1][-2:])
    assert list(bits.values()) == [15.14, 4.04, 5.63]
    assert (rounds["pick, 0% wrong clicks"], rounds["rating, 0% wrong clicks"]) == (2.81, 5.63)
    for wide, fails in zip(*(panel.measures for panel in size_power(2)), strict=True):
        assert (fails.estimate > 0.5) == (wide.estimate > 0.3)
