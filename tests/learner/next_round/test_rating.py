import pytest

from core.errors import InputError
from learner import session
from learner.log import Answer, Screen
from learner.model.prior import default_prior, for_industry
from learner.next_round.rating import MAX_RATINGS
from learner.scoring import score
from packs.knobs import KNOBS, Vector
from packs.limits import Limits
from tests.learner.runs import profile, rate, say, start


def round_and_vivid(card):
    return card.radius + card.chroma >= 5


def test_ratings_go_on_to_200_on_cards_that_are_never_repeated():
    history = rate(start(format="rating"), lambda card: 1 <= card.chroma <= 3 and card.radius > 1, MAX_RATINGS)
    assert (history.stop, len(history.answered)) == ("ceiling", MAX_RATINGS)
    assert len({(turn.round.screen, turn.round.cards) for turn in history.turns}) == MAX_RATINGS
    assert score(history, [Vector(chroma=2, radius=3), Vector(chroma=0, radius=3)]).scores == pytest.approx(
        [1, 0], abs=0.05
    )


def test_each_card_follows_from_the_latest_answer_and_is_no_safe_bet():
    history = rate(start(format="rating"), round_and_vivid, 12)
    liked, disliked = say(history, "like"), say(history, "dislike")
    assert liked.round.cards != disliked.round.cards
    for after in (liked, disliked):
        assert score(after, after.round.cards).scores == pytest.approx([0.5], abs=0.05)
    assert session.undo(liked).round == history.round


def test_one_liked_region_gives_its_knobs_and_no_preference_on_others():
    found = profile(rate(start(format="rating"), round_and_vivid, 50))
    assert len(found.regions) == 1
    assert min(found.vector.radius, found.vector.chroma) >= 3 and found.knobs["chroma"].status == "resolved"
    assert found.knobs["shadow"].status == "no_preference"


@pytest.mark.parametrize(
    "likes",
    [
        lambda card: card.chroma in (0, 4),
        lambda card: max(card.radius, card.chroma) <= 1 or min(card.radius, card.chroma) >= 3,
        lambda card: abs(card.contrast + card.radius + card.chroma - 6) >= 3,
    ],
    ids=["ends of a knob", "corners of two", "corners of three"],
)
def test_two_liked_regions_are_both_reported_and_not_their_midpoint(likes):
    found = profile(rate(start(format="rating"), likes, 90))
    low, high = sorted(region.knobs.chroma for region in found.regions)
    assert low <= 1 and high >= 3
    assert all(likes(Vector.of({name: round(level) for name, level in it.knobs})) for it in found.regions)
    assert found.vector == found.regions[0].knobs and sum(it.share for it in found.regions) == pytest.approx(1)


@pytest.mark.parametrize("liked", [True, False])
def test_the_same_answer_to_everything_still_gives_a_profile(liked):
    found = profile(rate(start(format="rating"), lambda card: liked, 25))
    assert len(found.regions) == liked and set(found.knobs) == set(KNOBS)


def test_limits_hold_for_cards_and_regions_also_when_set_midway():
    history = rate(start(format="rating"), round_and_vivid, 10)
    limits = Limits.of({"must": {"chroma": [0.2, 0.8], "typography": "editorial"}, "unacceptable": {"radius": 4}})
    history = rate(session.limit(history, limits), round_and_vivid, 15)
    assert all(limits.allows(turn.round.cards[0]) for turn in history.turns[10:])
    assert all(limits.allows(ideal.knobs) for ideal in profile(history).ideals)


def test_it_ends_when_the_limits_leave_no_unseen_card():
    limits = Limits.of({"must": dict.fromkeys(KNOBS, 1) | {"typography": [0, 1, 2]}})
    history = rate(start(format="rating", limits=limits, screens=[Screen(id="only")]), round_and_vivid, 10)
    assert (history.stop, len(history.turns)) == ("exhausted", 3)


def test_a_knob_that_no_screen_shows_is_held_and_nothing_is_learned_of_it():
    screens = [Screen(id=f"flat-{number}", knobs=("radius", "chroma")) for number in range(3)]
    history = rate(start(format="rating", screens=screens), round_and_vivid, 20)
    assert len({turn.round.cards[0].typography for turn in history.turns}) == 1
    assert profile(history).knobs["typography"].status != "resolved"
    assert max(profile(history).knobs["typography"].distribution.values()) < 0.25


def test_a_regulated_industry_starts_at_low_chroma_and_ratings_overturn_it():
    history = start(format="rating", prior=for_industry(default_prior(), "law"))
    assert profile(history).vector.chroma < 1.5 and score(history, [Vector(chroma=4), Vector(chroma=0)]).ranking[0] == 1
    assert profile(rate(history, lambda card: card.chroma >= 3, 30)).vector.chroma >= 2.5


@pytest.mark.parametrize(
    ("format", "answer"),
    [
        ("rating", Answer(pick=0)),
        ("rating", Answer(pick="none")),
        ("rating", Answer(pick="like", worst=1)),
        ("pick", Answer(pick="like")),
    ],
)
def test_an_answer_of_another_format_is_refused(format, answer):
    with pytest.raises(InputError):
        session.answer(start(format=format), 1, answer)
