"""The simulation study: every condition on the same clients, and what it must show."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from learner.log import Reason, Value
from learner.model.choice import WRONG_CLICKS
from learner.simulation.clients import RULES, Client, Rule
from learner.simulation.processes import spread
from learner.simulation.trial import ARMS, BASELINES, Arm, Trial, run_trial
from packs.pack import Pack

ERRORS = (0.0, 0.05, 0.1, WRONG_CLICKS, 0.2, 0.25)
CHUNK = 50  # Clients in one task: a second or two of work.
JUDGED_FROM = 200  # With fewer clients, chance alone would miss a target too often.


class Condition(Value):
    arm: Arm
    error: float = WRONG_CLICKS
    rule: Rule = "nearest"


class Stopping(Value):
    median: float
    quartiles: tuple[float, float]
    reasons: dict[Reason, int]
    coverage: float
    catalogue_regret: float
    minted_regret: float


class Result(Condition):
    id: str
    regret: list[float]
    """The mean after each number of rounds, from none."""
    standard_error: list[float]
    within_one_level: float
    stopping: Stopping | None


class Target(Value):
    claim: str
    measured: float
    met: bool


class Study(Value):
    clients: int
    seed: int
    results: list[Result]
    targets: list[Target]

    @property
    def failed(self) -> bool:
        return self.clients >= JUDGED_FROM and not all(target.met for target in self.targets)


def conditions(*, sweeps: bool) -> list[Condition]:
    """The arms and baselines at the usual error rate and, with `sweeps`, the arms at other rates and choice rules."""
    main = [Condition(arm=arm) for arm in (*ARMS, *BASELINES)]
    errors = [Condition(arm=arm, error=error) for arm in ARMS for error in ERRORS]
    rules = [Condition(arm=arm, rule=rule) for arm in ARMS for rule in RULES]
    return list(dict.fromkeys([*main, *errors, *rules])) if sweeps else main


def simulate(
    wanted: Sequence[Condition],
    packs: Sequence[Pack],
    *,
    clients: int,
    seed: int,
    jobs: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Study:
    """The result does not depend on `jobs`. The first condition is the one that the targets are about."""
    tasks = [(it, range(clients)[first : first + CHUNK]) for it in wanted for first in range(0, clients, CHUNK)]
    trials: dict[Condition, list[Trial]] = {condition: [] for condition in wanted}
    for (condition, _), chunk in zip(
        tasks, spread(partial(_run_chunk, seed, packs), tasks, jobs, progress), strict=True
    ):
        trials[condition] += chunk
    results = [_summary(condition, own) for condition, own in trials.items()]
    return Study(clients=clients, seed=seed, results=results, targets=_targets(results[0]))


def _run_chunk(seed: int, packs: Sequence[Pack], task: tuple[Condition, range]) -> list[Trial]:
    it, numbers = task
    return [run_trial(it.arm, Client.draw([seed, number], it.error, it.rule), number, packs) for number in numbers]


def _summary(condition: Condition, trials: list[Trial]) -> Result:
    regrets = np.array([trial.regrets for trial in trials])
    stopping = None
    if stops := [trial.delivery for trial in trials if trial.delivery]:
        low, median, high = np.quantile([stop.rounds for stop in stops], [0.25, 0.5, 0.75])
        coverage, catalogue, minted = np.mean([(it.covered, it.catalogue, it.minted) for it in stops], axis=0).round(4)
        stopping = Stopping(
            median=median,
            quartiles=(low, high),
            reasons=Counter(stop.reason for stop in stops),
            coverage=coverage,
            catalogue_regret=catalogue,
            minted_regret=minted,
        )
    return Result(
        **dict(condition),
        id=f"{condition.arm}/{condition.rule}/{condition.error:g}",
        regret=regrets.mean(axis=0).round(4).tolist(),
        standard_error=(regrets.std(axis=0) / len(trials) ** 0.5).round(4).tolist(),
        within_one_level=np.mean([trial.near for trial in trials]).round(4),
        stopping=stopping,
    )


def _targets(result: Result) -> list[Target]:
    assert result.stopping
    ranges = (
        ("Regret after 12 rounds is at most 0.08", result.regret[12], 0, 0.08),
        ("At least 70% are within one level on every knob that they weight", result.within_one_level, 0.7, 1),
        ("The median stop is at 8 to 12 rounds", result.stopping.median, 8, 12),
        ("90% intervals hold the truth 85 to 95% of the time", result.stopping.coverage, 0.85, 0.95),
        ("The recommended pack's regret is at most 0.06", result.stopping.minted_regret, 0, 0.06),
    )
    return [Target(claim=claim, measured=value, met=low <= value <= high) for claim, value, low, high in ranges]
