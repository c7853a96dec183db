"""How many rounds a fitted prior saves, on simulated populations."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from learner.log import Setup, Value
from learner.model.prior import Prior, default_prior
from learner.model.space import as_array, gaps
from learner.population.fitting import fit, likelihoods
from learner.population.scoring import prior_from_scores, stimuli_to_score
from learner.simulation.processes import spread
from learner.simulation.studies.populations import Tastes
from learner.simulation.studies.rehearsal import play
from learner.simulation.tables import table
from learner.simulation.trial import SCREENS, Trial, run_trial
from learner.studies.measures import Measure, mean
from packs.pack import Pack

POPULATIONS = frozendict(
    {
        "all tastes equally common": Tastes(),
        "somewhat alike": Tastes(correlation=0.4, alike=0.35),
        "much alike": Tastes(correlation=0.6, alike=0.65),
    }
)
PICTURES, RATERS = 240, 200
MARK = 10  # The default prior's regret after this many rounds is the mark that the others race to.


class Saving(Value):
    population: str
    prior: str
    rounds: float
    """The mean, until it stops by itself."""
    saved: Measure
    regret: float
    """Where it stops."""
    rounds_to_mark: float | None


def savings(
    packs: Sequence[Pack], *, fitted: int, clients: int, seed: int, jobs: int, progress: Callable[[int, int], None]
) -> list[Saving]:
    """Each prior is fitted on one group, and tried on the same other clients."""
    work = partial(population_savings, packs=packs, fitted=fitted, clients=clients, seed=seed)
    return [saving for own in spread(work, list(POPULATIONS), jobs, progress) for saving in own]


def population_savings(name: str, *, packs: Sequence[Pack], fitted: int, clients: int, seed: int) -> list[Saving]:
    tastes = POPULATIONS[name]
    logs = (play(Setup(screens=SCREENS, seed=it), tastes, [seed, it]).log for it in range(fitted))
    priors = [default_prior(), fit(likelihoods(logs), default_prior(), "fitted"), _from_predictor(tastes, seed)]
    numbers = range(fitted, fitted + clients)
    runs = [[run_trial("pick", tastes.client([seed, it]), it, packs, prior) for it in numbers] for prior in priors]
    return [_saving(name, prior, own, runs[0]) for prior, own in zip(priors, runs, strict=True)]


def markdown(found: Sequence[Saving]) -> str:
    header = ("population", "prior", "rounds to stop", "saved", "regret there", f"rounds to the default's at {MARK}")
    rows = (
        (
            it.population,
            it.prior,
            f"{it.rounds:.1f}",
            "" if it.prior == "default" else f"{it.saved.estimate:z.1f} ± {it.saved.high - it.saved.estimate:.1f}",
            f"{it.regret:.3f}",
            "never" if it.rounds_to_mark is None else f"{it.rounds_to_mark:.1f}",
        )
        for it in found
    )
    return table(header, rows)


def _from_predictor(tastes: Tastes, seed: int) -> Prior:
    """The simulated predictor knows the population's mean distance to a picture, under as much noise as signal."""
    stimuli = stimuli_to_score(["screen"], PICTURES, seed)
    ideals = np.array([tastes.client([seed + 1, it]).ideal for it in range(RATERS)])
    scores = -gaps(as_array(it.knobs for it in stimuli)[:, None], ideals).mean(axis=(1, 2))
    scores += np.random.default_rng(seed).normal(0, scores.std(), len(scores))
    return prior_from_scores(list(zip(stimuli, scores.tolist(), strict=True)))[0]


def _saving(population: str, prior: Prior, trials: Sequence[Trial], default: Sequence[Trial]) -> Saving:
    stops, usual = (np.array([it.delivery.rounds for it in own if it.delivery]) for own in (trials, default))
    curve = np.minimum.accumulate(np.mean([it.regrets for it in trials], axis=0))
    mark = np.mean([it.regrets[MARK] for it in default])
    return Saving(
        population=population,
        prior=prior.name,
        rounds=stops.mean(),
        saved=mean("Rounds saved", usual - stops),
        regret=np.mean([it.delivery.minted for it in trials if it.delivery]),
        rounds_to_mark=np.interp(-mark, -curve, range(len(curve))) if curve[-1] <= mark else None,
    )
