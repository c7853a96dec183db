"""Candidate designs, ranked under a profile of any format."""

from collections.abc import Sequence

import numpy as np
from pydantic import Field

from learner.history import History
from learner.log import Value
from learner.model.space import as_array
from learner.session import method_of
from packs.knobs import Vector

LEAST = 1e-12  # So that 0 means outside the limits, and nothing else.


class Scores(Value):
    scores: list[float] = Field(description="The chance of a like, for each candidate. Outside the limits it is 0.")
    ranking: list[int] = Field(description="The positions of the candidates within the limits, best first.")


def score(history: History, candidates: Sequence[Vector]) -> Scores:
    """A knob that a candidate leaves unset is taken to be at the person's estimate."""
    if not candidates:
        return Scores(scores=[], ranking=[])
    method, cards = method_of(history), as_array(candidates)
    if (unset := np.isnan(cards)).any():
        cards = np.where(unset, as_array([method.profile().vector]), cards)
    allowed = np.array([history.limits.allows(candidate) for candidate in candidates])
    scores = np.maximum(method.scores(cards), LEAST) * allowed
    return Scores(scores=scores.tolist(), ranking=np.argsort(-scores, kind="stable")[: allowed.sum()].tolist())
