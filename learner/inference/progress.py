"""How much has been learned of a person, so that a result claims no more than that."""

from typing import Literal

from learner.contexts import by_context
from learner.history import History
from learner.inference.profile import Profile

Learned = Literal["nothing", "some", "enough"]

OPEN_KNOBS = 1  # How many may be unresolved in a result that is called enough.
# The answers after which a simulated client's profile has usually become enough.
USUAL: frozendict[str, int] = frozendict(pick=11, best_worst=9, rating=60)
FEWEST: frozendict[str, int] = frozendict(pick=5, best_worst=5, rating=48)  # Before that, a narrow belief is luck.
MINORITY = 0.125  # Ratings tell nothing without both kinds, so they count only while the rarer kind has this share.
NEARLY = 0.95


def learned_of(history: History, profile: Profile) -> Learned:
    """Rejections alone say where a taste is not, which leaves the estimate a guess."""
    own, others = by_context(history)
    if not any(_preferred_something(sitting) for sittings in (own, *others) for sitting in sittings):
        return "nothing"
    shown = {name for screen in history.setup.screens for name in screen.knobs}
    unresolved = [name for name in shown if profile.knobs[name].status == "unresolved"]
    settled = len(unresolved) <= min(OPEN_KNOBS, len(shown) - 1)
    return "enough" if settled and _telling(history) >= FEWEST[history.setup.format] else "some"


def progress_of(history: History, learned: Learned) -> float:
    """From 0 to 1, which it reaches only once enough is learned."""
    return 1 if learned == "enough" else round(min(_telling(history) / USUAL[history.setup.format], NEARLY), 2)


def _telling(history: History) -> float:
    """How many of the answers set one design above another."""
    picks = [turn.answer.pick for turn in history.answered]
    if history.setup.format != "rating":
        return len(picks) - picks.count("none")
    return min(len(picks), min(picks.count("like"), picks.count("dislike")) / MINORITY)


def _preferred_something(sitting: History) -> bool:
    return bool(_telling(sitting)) or any(verdict.approved for verdict in sitting.verdicts)
