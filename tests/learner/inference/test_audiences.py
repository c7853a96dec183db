import numpy as np
import pytest

from core.errors import InputError
from learner.inference.audiences import compare
from learner.simulation.clients import Client
from packs.catalogue.nearest import distance
from packs.catalogue.store import Catalogue
from tests.learner.runs import play, profile, start

PACKS = Catalogue().packs()


def person(*ideal):
    return profile(play(start(), Client(np.array(ideal, float), np.ones(7), np.random.default_rng(0), error=0)))


OPERATOR, END_USER = person(4, 0, 0, 2, 4, 2, 0), person(4, 4, 3, 2, 5, 0, 4)


def test_knobs_are_compared_and_the_worse_served_audience_decides_the_pack():
    found = compare({"operator": [OPERATOR], "end_user": [END_USER]}, PACKS)
    assert {name for name, knob in found.knobs.items() if knob.verdict == "agree"} == {"contrast", "border"}
    assert {found.knobs[name].verdict for name in ("radius", "chroma", "typography")} == {"differ"}
    assert found.knobs["radius"].estimates == {"operator": OPERATOR.vector.radius, "end_user": END_USER.vector.radius}
    worst = [max(distance(it.vector, pack.position, it.weights) for it in (OPERATOR, END_USER)) for pack in PACKS]
    best = found.recommended
    assert best.distances[best.worse_served] == pytest.approx(min(worst), abs=1e-4)


def test_a_larger_audience_does_not_outvote_a_smaller():
    one, many = (compare({"operator": [OPERATOR], "end_user": [END_USER] * count}, PACKS) for count in (1, 9))
    assert many.recommended == one.recommended and many.people == {"operator": 1, "end_user": 9}


def test_both_audiences_are_needed():
    with pytest.raises(InputError, match="end_user"):
        compare({"operator": [OPERATOR]}, PACKS)
