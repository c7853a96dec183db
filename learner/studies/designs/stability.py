"""Is there a lasting taste to find? The same people do a second elicitation, which is told nothing of the first."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial

import numpy as np

from learner.history import History
from learner.model.space import NAMES, Array, as_array, gap
from learner.studies.design import Analysis, Design
from learner.studies.measures import Panel, jackknife, share
from learner.studies.people import Person, Sitting, has_result
from learner.studies.study import Study

LEAST_KAPPA = 0.3
_KNOBS = range(len(NAMES))


def analyse(people: Sequence[Person], study: Study) -> Analysis:
    retests = [(person.sitting, retest_of(person)) for person in people if person.results]
    pairs = [as_array([first.profile.vector, second.profile.vector]) for first, second in retests if second]
    rows = np.reshape(pairs, (-1, 2, len(NAMES)))
    # A knob that nobody differs on, as under a limit, has no agreement to show.
    knobs = [knob for knob in _KNOBS if len(np.unique(rows[..., knob])) > 1] or _KNOBS
    overall = jackknife("All knobs", lambda rows: float(np.mean([kappa(knob, rows) for knob in knobs])), rows)
    by_knob = [jackknife(NAMES[knob], partial(kappa, knob), rows).within(-1, 1) for knob in knobs]
    weak = [it.label for it in by_knob if not it.low > 0]
    passed = overall.low > LEAST_KAPPA and not weak
    returned = share("Came back for the retest", (second is not None for _, second in retests))
    return Analysis(
        [
            Panel(title="Agreement: 0 is chance, 1 perfect", measures=(overall.within(-1, 1),), bar=LEAST_KAPPA),
            Panel(title="Agreement by knob", measures=by_knob, bar=0),
            Panel(title="Follow-up so far", unit="share", measures=(returned,)),
        ],
        passed,
        "People's results last."
        if passed
        else f"Results do not repeat well enough{' on ' * bool(weak)}{', '.join(weak)}. That voids the method.",
        len(rows),
    )


def kappa(knob: int, rows: Array) -> float:
    """Cohen's kappa with linear weights: how much nearer people are to their own retest than to anyone's."""
    first, second = rows[:, 0, knob], rows[:, 1, knob]
    (before, some), (after, others) = (np.unique(levels, return_counts=True) for levels in (first, second))
    chance = some @ gap(knob, before[:, None], after) @ others / len(rows) ** 2
    return float(1 - gap(knob, first, second).mean() / chance) if chance else 0.0


def retest_due(history: History) -> datetime | None:
    """When the second sitting opens, if this is a first one that has reached its result."""
    place = history.setup.study
    if not place or place.retest_days is None or not has_result(history):
        return None
    return history.now + timedelta(days=place.retest_days)


def retest_of(person: Person) -> Sitting | None:
    due = retest_due(person.sitting.history)
    return next((it for it in person.results[1:] if due and it.started >= due), None)


DESIGN = Design(
    f"Passes if agreement with a retest (weighted kappa) is clearly above {LEAST_KAPPA:g} over all knobs, and clearly "
    "above chance on each.",
    30,
    analyse,
)
