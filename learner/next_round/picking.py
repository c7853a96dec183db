"""The formats that show four cards, pick and best-worst: which round comes next, and when to stop."""

from functools import cached_property
from itertools import combinations, islice

import numpy as np

from core.errors import InputError
from learner.history import History
from learner.inference.belief import posterior_of
from learner.inference.evidence import held_levels, outcomes_of, restart_region
from learner.inference.profile import Profile, profile_of, status_of
from learner.log import Answer, Reason, Round
from learner.model.choice import BEST_WORST, CARDS
from learner.model.liking import like_chances
from learner.model.posterior import Posterior, infer
from learner.model.space import NAMES, Array
from learner.next_round.card_search import Palette, Question, best_questions, best_splits
from learner.next_round.fixed_design import fixed_question
from learner.next_round.placement import Placement

MIN_ROUNDS, MAX_ROUNDS = 5, 15
# A question that tells less is not worth a round. Counting only misses of two levels or more would leave one client
# in five a level short of an end of the scale.
ENOUGH_BITS = 0.35
STALLED_BITS = 0.05
PAIRS_SEARCHED = 6  # Of 21. The rest rank too low on their splits to win.
FRAGMENTS_FROM = 9  # The round from which a fragment may settle the last open knob.
FRAGMENT_WORTH = 0.6  # Of the best whole screen's information, which the fragment's question must reach.
NONE_CHANCE = 0.03  # Orders prefetch only: "none" is rendered after the picks that are likelier than this.


class Picking:
    most_rounds, top_up_rounds = MAX_ROUNDS, MIN_ROUNDS

    def __init__(self, history: History) -> None:
        self._history = history
        self._worst = history.setup.format == "best_worst"

    @cached_property
    def posterior(self) -> Posterior:
        return posterior_of(self._history)

    def profile(self) -> Profile:
        return profile_of(self.posterior)

    def scores(self, cards: Array) -> Array:
        return like_chances(self.posterior, cards)

    def next(self) -> Round | Reason:
        return self.stop() or self.round() or "exhausted"

    def stop(self) -> Reason | None:
        """Why no more rounds are worth asking, if that is so."""
        rounds = len(self._history.answered)
        if rounds >= MIN_ROUNDS and self._region is None:
            if not self._wide and self._most_bits() < ENOUGH_BITS:
                return "resolved" if self._all_settled() else "stalled"
            if self._wide and self._history.setup.adaptive and self._most_bits() < STALLED_BITS:
                return "stalled"
        return "ceiling" if rounds >= MAX_ROUNDS else None

    def round(self) -> Round | None:
        """The next round, whether or not it is worth asking. None if the limits and screens leave no four cards."""
        if not self._history.setup.adaptive:
            prior = infer(self._history.setup.prior, (), self._history.limits)
            placement = Placement(self._history, prior.mean)
            fixed = fixed_question(placement)
            return placement.round(*fixed) if fixed else None
        if not self._questions:
            return None
        best = self._on_fragment() or self._questions[0]
        return self._placement.round(best.palette, best.points, restart=self._region is not None)

    def check(self, answer: Answer) -> None:
        cards = [str(card) for card in range(CARDS)]
        if answer.pick not in (*range(CARDS), "none", "done"):
            raise InputError(
                f"{answer.pick!r} does not answer a round of four cards: give a card from 0 to 3, none or done.",
                field="pick",
                allowed=(*cards, "none", "done"),
            )
        if self._worst and isinstance(answer.pick, int):
            if (answer.pick, answer.worst) not in BEST_WORST:
                others = [card for card in cards if card != str(answer.pick)]
                raise InputError(
                    f"A best_worst round needs the worst of the other cards as well: one of {', '.join(others)}.",
                    field="worst",
                    allowed=others,
                )
        elif answer.worst is not None:
            raise InputError(
                "`worst` goes only with a picked card in the best_worst format: leave it out.", field="worst"
            )

    def likely_answers(self) -> list[tuple[Answer, float]]:
        if not self._history.round:
            return []
        knobs, outcomes = outcomes_of(self._history.round, worst=self._worst)
        shares = (1 - NONE_CHANCE) * (outcomes * self.posterior.joint(*knobs)).sum(axis=(1, 2))
        picks = BEST_WORST if self._worst else [(card, None) for card in range(CARDS)]
        answers = [(Answer(pick=pick, worst=worst), float(p)) for (pick, worst), p in zip(picks, shares, strict=True)]
        return sorted([*answers, (Answer(pick="none"), NONE_CHANCE)], key=lambda item: -item[1])

    @cached_property
    def _region(self) -> np.ndarray | None:
        return restart_region(self._history, self._history.answered)

    @cached_property
    def _placement(self) -> Placement:
        held = held_levels(self._history, self.posterior) if self._region is None else self._region
        return Placement(self._history, held)

    @cached_property
    def _wide(self) -> list[int]:
        """The unresolved knobs that can be asked about."""
        return [knob for knob in self._placement.askable if status_of(self.posterior, knob) == "unresolved"]

    def _all_settled(self) -> bool:
        return all(status_of(self.posterior, knob) != "unresolved" for knob in range(len(NAMES)))

    def _most_bits(self) -> float:
        return max((question.information for question in self._questions), default=0)

    @cached_property
    def _splits(self) -> dict[int, tuple[float, np.ndarray]]:
        return best_splits(self.posterior, {knob: self._placement.levels(knob) for knob in self._placement.askable})

    @cached_property
    def _questions(self) -> list[Question]:
        """The best question on each of the most promising pairs of knobs, the most informative first."""
        placement = self._placement
        groups = [*combinations(placement.askable, 2), *((knob,) for knob in placement.askable)]
        groups.sort(key=lambda knobs: -round(sum(self._splits[knob][0] for knob in knobs), 4))
        return self._search(list(islice(filter(None, map(placement.palette, groups)), PAIRS_SEARCHED)))

    def _search(self, palettes: list[Palette]) -> list[Question]:
        splits = {knob: levels for knob, (_, levels) in self._splits.items()}
        return best_questions(self.posterior, palettes, splits, worst=self._worst) if palettes else []

    def _on_fragment(self) -> Question | None:
        if self._placement.number < FRAGMENTS_FROM or self._region is not None or len(self._wide) != 1:
            return None
        palette = self._placement.palette(self._wide, fragment=True)
        if not palette or any(turn.round.screen == palette.screen for turn in self._history.turns):
            return None
        question = self._search([palette])[0]
        return question if question.information >= FRAGMENT_WORTH * self._questions[0].information else None
