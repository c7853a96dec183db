"""Which of a person's other contexts the rating model draws on."""

from collections.abc import Iterable

from numpy.typing import ArrayLike
from scipy.special import logit

from learner.contexts import ALIKE
from learner.rating.model import Hunch, Ratings, Taste, learn, no_hunch

MOST_POOLED = 300  # By then one more context adds little, and a fit takes time by the cube of the ratings.


def learn_among(own: Ratings, others: Iterable[Ratings], *, hunch: Hunch = no_hunch, drift: ArrayLike = 1.0) -> Taste:
    """The taste in one context. Another joins if one taste with small offsets is likelier than two unrelated ones."""
    taste = learn(own, hunch=hunch, drift=drift)
    for other in (other.last(MOST_POOLED - len(taste.ratings.liked)) for other in others):
        if len(other.liked):
            apart = taste.log_evidence + learn(other, hunch=hunch).log_evidence
            pooled = learn(taste.ratings.beside(other), hunch=hunch, drift=drift)
            taste = pooled if logit(ALIKE) + pooled.log_evidence > apart else taste
    return taste
