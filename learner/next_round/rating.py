"""The format that shows one card, and takes like or dislike until the person is done."""

from functools import cache, cached_property

import numpy as np

from core.errors import InputError
from learner.history import History
from learner.inference.belief import posterior_of, rated_by_context
from learner.inference.profile import LikedRegion, Profile, profile_of
from learner.log import Answer, Reason, Round, Screen
from learner.model.liking import merit
from learner.model.posterior import Posterior, infer
from learner.model.prior import default_prior
from learner.model.space import NAMES, Array, as_array, as_vector
from learner.next_round.placement import STEPS, Placement
from learner.rating.cards import FEATURE_DRIFT, features, levels_of, ratings_of, scattered
from learner.rating.model import Taste, most_uncertain
from learner.rating.pooling import learn_among
from learner.rating.regions import regions_of
from packs.limits import Limits

MAX_RATINGS = 200
CANDIDATES = 380  # Drawn afresh for every round.


class Rating:
    most_rounds, top_up_rounds = MAX_RATINGS, 20

    def __init__(self, history: History) -> None:
        self._history = history

    def next(self) -> Round | Reason:
        return "ceiling" if len(self._history.answered) >= MAX_RATINGS else self.round() or "exhausted"

    def round(self) -> Round | None:
        """The unseen card whose rating is least sure, on the screen that has been shown least."""
        placement = Placement(self._history, self._picked.mean)
        asked = {NAMES[knob] for knob in placement.askable}
        screens = [screen for screen in placement.screens if not screen.fragment and asked.intersection(screen.knobs)]
        rounds = (self._round_on(placement, screen, step) for step in STEPS for screen in screens)
        return next(filter(None, rounds), None)

    def check(self, answer: Answer) -> None:
        if answer.pick not in ("like", "dislike", "done"):
            raise InputError(
                f"{answer.pick!r} does not answer a rating round: give like, dislike or done.",
                field="pick",
                allowed=("like", "dislike", "done"),
            )
        if answer.worst is not None:
            raise InputError("A rating round has one card: leave `worst` out.", field="worst")

    def likely_answers(self) -> list[tuple[Answer, float]]:
        if not self._history.round:
            return []
        like = float(self.scores(as_array(self._history.round.cards))[0])
        return sorted([(Answer(pick="like"), like), (Answer(pick="dislike"), 1 - like)], key=lambda item: -item[1])

    def scores(self, cards: Array) -> Array:
        return self._taste.chances(features(cards))

    def profile(self) -> Profile:
        """The knobs are those of the largest liked region."""
        regions = regions_of(self._taste, self._history.limits)
        profiles = [profile_of(posterior_of(self._history, region.evidence)) for region in regions]
        liked = [
            LikedRegion(knobs=profile.vector, weights=profile.weights, share=round(region.share, 2))
            for region, profile in zip(regions, profiles, strict=True)
        ]
        return Profile(knobs=profiles[0].knobs, regions=liked if self._taste.ratings.liked.any() else ())

    @cached_property
    def _picked(self) -> Posterior:
        """The belief without any rating."""
        return posterior_of(self._history, rated=())

    @cached_property
    def _taste(self) -> Taste:
        here, *elsewhere = map(ratings_of, rated_by_context(self._history))
        return learn_among(here, elsewhere, hunch=self._hunch, drift=FEATURE_DRIFT)

    def _hunch(self, points: Array) -> Array:
        """How much the industry, the limits and any earlier picks raise each card's merit."""
        cards = levels_of(points)
        return np.asarray((merit(self._picked, cards)[1] - merit(_uninformed(), cards)[1]).sum(axis=0))

    def _round_on(self, placement: Placement, screen: Screen, step: float) -> Round | None:
        setup, visible = self._history.setup, np.isin(NAMES, screen.knobs)
        levels = [
            placement.levels(knob, step) if shown else placement.held[[knob]] for knob, shown in enumerate(visible)
        ]
        cards = scattered(levels, CANDIDATES, [setup.seed, placement.number])
        if not len(cards := cards[~placement.repeats(screen.id, cards)]):
            return None
        chosen = most_uncertain(self.scores(np.where(visible, cards, np.nan))) if setup.adaptive else 0
        return Round(number=placement.number, screen=screen.id, vary=screen.knobs, cards=(as_vector(cards[chosen]),))


@cache
def _uninformed() -> Posterior:
    return infer(default_prior(), (), Limits())
