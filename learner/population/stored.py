"""The prior in use, kept in the elicitations' database so that every API process starts from the same one."""

import secrets

from pydantic import Field

from core.database.schema import priors
from learner.log import Value
from learner.model.prior import Prior, default_prior
from learner.storage.records import Records
from learner.storage.store import Store


class Fit(Value):
    prior: Prior = Field(default_factory=default_prior)
    start: Prior = Field(default_factory=default_prior, description="What the people were shrunk towards.")
    people: int = 0
    pictures: int = Field(0, description="How many scores the start was fitted to.")
    explained: float | None = Field(None, description="The share of their variance that the knobs predict.")


def current_fit(store: Store) -> Fit:
    return Records(store, priors, Fit).latest() or Fit()


def use_fit(store: Store, fit: Fit) -> None:
    """For new elicitations. Those that have begun keep their own prior."""
    Records(store, priors, Fit).add(secrets.token_hex(16), fit)
