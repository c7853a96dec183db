from collections import Counter
from itertools import combinations

import pytest

from packs.knobs import KNOBS
from service.sets.vectors import design


def levels(cards, knob):
    return [getattr(card, knob) for card in cards]


@pytest.mark.parametrize(
    ("knob", "expected"),
    [("radius", [0, 1.33, 2.67, 4]), ("shadow", [0, 1, 2, 3]), ("density", [0, 0.67, 1.33, 2])],
)
def test_one_knob_is_spread_evenly_from_end_to_end(knob, expected):
    assert sorted(levels(design([knob], 7), knob)) == expected


@pytest.mark.parametrize("count", range(1, len(KNOBS) + 1))
def test_any_choice_of_knobs_gives_four_distinct_balanced_cards(count):
    for seed, vary in enumerate(combinations(KNOBS, count)):
        cards = design(vary, seed)
        assert len(set(cards)) == 4
        assert all(card.levels().keys() == set(vary) for card in cards)
        for knob in vary:
            assert set(Counter(levels(cards, knob)).values()) in ({1}, {2})


@pytest.mark.parametrize("vary", [("radius", "chroma"), ("typography", "density"), ("radius", "shadow", "border")])
def test_two_or_three_knobs_are_crossed(vary):
    cards = design(vary, 1)
    for one, other in combinations(vary, 2):
        assert len(set(zip(levels(cards, one), levels(cards, other), strict=True))) == 4


def test_the_seed_alone_settles_the_order():
    assert design(["radius", "chroma"], 7) == design(["chroma", "radius"], 7)
    assert len({tuple(design(["radius"], seed)) for seed in range(200)}) == 24


@pytest.mark.parametrize(("knob", "kinds"), [("radius", 4), ("typography", 6)])
def test_over_seeds_every_level_comes_first_about_as_often(knob, kinds):
    first = Counter(levels(design([knob], seed), knob)[0] for seed in range(1200))
    assert len(first) == kinds
    assert max(first.values()) < 1.35 * min(first.values())
