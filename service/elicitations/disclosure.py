"""What the caller may see of an elicitation, and do to it. Only a study's participant is refused anything."""

from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import replace

from core.errors import ConflictError
from learner.history import History
from learner.log import Log
from learner.storage.store import Store
from learner.studies import blinding
from learner.studies.blinding import Standing

OPERATOR: ContextVar[bool] = ContextVar("operator", default=False)
"""Whether the current caller has shown the API key. Anyone else who has a sitting's id is its participant."""


def standing_of(store: Store, history: History) -> Standing:
    """Never blind for the operator."""

    def sittings() -> Iterator[Log]:
        yield from store.logs(history.setup.respondent)

    standing = blinding.standing_of(history, sittings())
    return replace(standing, blind=False) if OPERATOR.get() else standing


def disclosed(store: Store, id: str) -> History:
    """For whatever tells of the result, the arm or the cards' roles. Raises while the caller is to be blind."""
    history = store.get(id)
    if standing_of(store, history).blind:
        raise ConflictError(blinding.BLIND)
    return history


def check_step(store: Store, before: History, after: History) -> None:
    if after.stop != before.stop:
        blinding.check_finish(after)
    if not OPERATOR.get():
        blinding.check_own_step(before, after, standing_of(store, before))
