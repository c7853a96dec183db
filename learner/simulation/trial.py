"""One simulated client through one way of asking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from learner.history import History
from learner.inference.profile import Profile, estimate_of
from learner.log import Answered, Reason, Screen, Setup, Shown
from learner.model.prior import Prior
from learner.model.space import NAMES, ORDERED, Array, as_array
from learner.next_round.picking import MAX_ROUNDS, Picking
from learner.simulation.baselines import MIDDLE, most_entropy_round, random_set_estimates
from learner.simulation.clients import Client
from packs.catalogue.nearest import nearest
from packs.pack import Pack

ROUNDS = 12
"""Every client answers this many, whether or not the elicitation would have stopped, so that arms can be compared."""

Arm = Literal["pick", "best_worst", "non_adaptive", "most_entropy", "random_sets", "fixed_pack"]
ARMS: tuple[Arm, ...] = ("pick", "best_worst", "non_adaptive")
BASELINES: tuple[Arm, ...] = ("most_entropy", "random_sets", "fixed_pack")

SCREENS = (
    *(Screen(id=f"screen-{number}") for number in range(12)),
    *(Screen(id=f"fragment-{name}", knobs=(name,), fragment=True) for name in NAMES),
)


@dataclass(frozen=True)
class Delivery:
    """How things stand when the elicitation stops by itself."""

    rounds: int
    reason: Reason
    covered: float
    """The share of the ordered knobs whose interval holds the ideal."""
    catalogue: float
    minted: float
    """With `catalogue`, the regret of the nearest pack and of one at the estimate."""


@dataclass(frozen=True)
class Trial:
    regrets: list[float]
    """After each number of rounds, from none to `ROUNDS`."""
    near: bool
    delivery: Delivery | None = None


def run_trial(arm: Arm, client: Client, seed: int, packs: Sequence[Pack], prior: Prior | None = None) -> Trial:
    if arm == "fixed_pack":
        return _scored(client, [MIDDLE] * (ROUNDS + 1))
    if arm == "random_sets":
        return _scored(client, list(random_set_estimates(client, ROUNDS)))
    worst = arm == "best_worst"
    setup = Setup(format="best_worst" if worst else "pick", adaptive=arm != "non_adaptive", seed=seed, screens=SCREENS)
    setup = setup.model_copy(update={"prior": prior or setup.prior})
    history, estimates, delivery = History.new(setup), [], None
    for answered in range(MAX_ROUNDS + 1):
        picking = Picking(history)
        estimates.append(np.array([estimate_of(picking.posterior, knob) for knob in range(len(NAMES))]))
        if arm in ARMS and not delivery and (reason := picking.stop()):
            delivery = _delivered(client, picking.profile(), answered, reason, packs)
        if answered >= ROUNDS and (delivery or arm not in ARMS):
            break
        round = picking.round() if arm in ARMS else most_entropy_round(history, picking.posterior)
        assert round
        answer = client.answer(round, worst=worst)
        history = history.after(Shown(round=round), Answered(number=round.number, answer=answer))
    return replace(_scored(client, estimates[: ROUNDS + 1]), delivery=delivery)


def _scored(client: Client, estimates: Sequence[Array]) -> Trial:
    return Trial([client.regret(estimate) for estimate in estimates], client.is_near(estimates[-1]))


def _delivered(client: Client, profile: Profile, rounds: int, reason: Reason, packs: Sequence[Pack]) -> Delivery:
    low, high = np.array([knob.interval for knob in profile.knobs.values()]).T
    covered = ((low <= client.ideal) & (client.ideal <= high))[list(ORDERED)]
    pack = nearest(packs, profile.vector, profile.weights, count=1).matches[0]
    catalogue, minted = map(client.regret, as_array([pack.position, profile.vector]))
    return Delivery(rounds, reason, float(covered.mean()), catalogue, minted)
