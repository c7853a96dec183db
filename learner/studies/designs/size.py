"""Are twelve rounds enough for a space of this size?"""

from collections.abc import Sequence
from math import log2

import numpy as np
from scipy.special import entr

from learner.model.choice import CARDS
from learner.model.space import NAMES, TOPS
from learner.studies.design import Analysis, Design
from learner.studies.measures import Measure, Panel, share
from learner.studies.people import Person, Sitting
from learner.studies.study import Study

ROUND, MOST_WIDE = 12, 0.3
ERRORS = (0.0, 0.05, 0.15, 0.25)

ALL_BITS = float(np.log2(TOPS + 1).sum())
NEAR_BITS = ALL_BITS - len(NAMES) * log2(3)  # Within one level leaves three on each knob.
EXACT_TYPE_BITS = NEAR_BITS + log2(3)
_CHOICES = frozendict({"pick": (CARDS,), "best-worst": (CARDS, CARDS - 1), "rating": (2,)})


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    sittings = [person.sitting for person in people]
    wide = [wide_knobs(it) for it in sittings if it.completed or it.rounds >= ROUND]
    anyone = share("Any knob", map(bool, wide))
    by_knob = [share(name, (name in own for own in wide)) for name in NAMES]
    passed = anyone.estimate <= MOST_WIDE
    return Analysis(
        [
            Panel(title=f"Wider than one level at round {ROUND}", unit="share", measures=(anyone,), bar=MOST_WIDE),
            Panel(title="Still wide, by knob", unit="share", measures=by_knob),
            *_arithmetic(),
        ],
        passed,
        f"{ROUND} rounds are enough for most people."
        if passed
        else f"The space is too large for {ROUND} rounds: drop a knob or some levels, or fit a prior.",
        len(wide),
    )


def wide_knobs(sitting: Sitting) -> list[str]:
    """At `ROUND`, or where it stopped before. A knob of no interest to the person is not wide."""
    return [name for name, knob in sitting.profile_at(ROUND).knobs.items() if knob.status == "unresolved"]


def bits_per_round(format: str, error: float) -> float:
    """The most that an answer can carry: the capacity of a symmetric channel, for each choice in it."""
    noise = (entr(error) + entr(1 - error)) / np.log(2)
    return float(sum(log2(cards) - noise - error * log2(cards - 1) for cards in _CHOICES[format]))


def _arithmetic() -> list[Panel]:
    needs = {"Exact vector": ALL_BITS, "Within one level": NEAR_BITS, "The same, typography exact": EXACT_TYPE_BITS}
    rounds = [
        Measure(label=f"{format}, {error:.0%} wrong clicks", estimate=EXACT_TYPE_BITS / bits_per_round(format, error))
        for format in _CHOICES
        for error in ERRORS
    ]
    return [
        Panel(title="Bits to learn", measures=[Measure(label=label, estimate=bits) for label, bits in needs.items()]),
        Panel(title="Fewest rounds possible to within one level, typography exact", measures=rounds, bar=ROUND),
    ]


DESIGN = Design(
    f"Fails if over {MOST_WIDE:.0%} of people have a knob that matters to them wider than one level at round {ROUND}.",
    40,
    analyse,
)
