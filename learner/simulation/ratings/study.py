"""Every simulation of ratings and profiles on the same seeds, and what they must show."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from learner.log import Value
from learner.simulation.processes import spread
from learner.simulation.ratings import features, knobs
from learner.simulation.ratings.features import CHECKPOINTS, OURS, SAMPLINGS, Figures
from learner.simulation.study import Target
from learner.simulation.tables import table

JUDGED_FROM = 20  # With fewer seeds, chance alone would miss a target too often.
POINT = 0.01


@dataclass(frozen=True)
class Part:
    trial: Callable[[list[int]], Figures]
    title: str
    heads: tuple[str, ...]
    style: str = ".3f"
    worst: bool = False
    """Whether the table shows the lowest seed too."""


PARTS = frozendict(
    {
        "tastes": Part(features.tastes_trial, "Balanced accuracy by number of ratings", ("taste", "learner"), ".1%"),
        "regions": Part(knobs.regions_trial, "Profiles after 96 ratings of knob vectors", ("ideals",), ".2f"),
        "reranking": Part(knobs.reranking_trial, "True utility in pools of 64 (worst seed)", ("format",), worst=True),
        "contexts": Part(features.contexts_trial, "Balanced accuracy in A, after A, B, A, B", ("tastes",), ".1%"),
        "second-context": Part(
            knobs.second_context_trial, "Picks in a second context", ("ideal", "first context"), "#.3g"
        ),
        "top-ups": Part(knobs.top_up_trial, "Regret a year after a pick elicitation", ("taste",)),
    }
)


class Figure(Value):
    mean: float
    lowest: float
    standard_error: float


class Row(Value):
    labels: tuple[str, ...]
    figures: dict[str, Figure]


class RatingStudy(Value):
    seeds: int
    seed: int
    parts: dict[str, list[Row]]
    targets: list[Target]

    @property
    def failed(self) -> bool:
        return self.seeds >= JUDGED_FROM and not all(target.met for target in self.targets)


def simulate(
    parts: Sequence[str],
    *,
    seeds: int,
    seed: int,
    jobs: int = 1,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> RatingStudy:
    """The result does not depend on `jobs`."""
    tasks = [(part, [seed, number]) for part in parts for number in range(seeds)]
    trials = spread(_run, tasks, jobs, progress)
    rows = {part: _summary(trials[at * seeds : (at + 1) * seeds]) for at, part in enumerate(parts)}
    return RatingStudy(seeds=seeds, seed=seed, parts=rows, targets=list(_targets(rows)))


def markdown(study: RatingStudy) -> str:
    blocks = [f"# {study.seeds} simulated people, seed {study.seed}", "These are simulations, not people."]
    for name, rows in study.parts.items():
        part = PARTS[name]
        cells = ((*row.labels, *(_cell(figure, part) for figure in row.figures.values())) for row in rows)
        blocks += [f"## {part.title}", table((*part.heads, *rows[0].figures), cells)]
    if study.targets:
        verdicts = ((it.claim, f"{it.measured:.1%}", "met" if it.met else "missed") for it in study.targets)
        blocks += ["## Targets", table(("target", "measured", "verdict"), verdicts)]
        if study.seeds < JUDGED_FROM:
            blocks.append(f"With fewer than {JUDGED_FROM} seeds, a missed target does not fail the run.")
    return "\n\n".join(blocks) + "\n"


def _run(task: tuple[str, list[int]]) -> Figures:
    return PARTS[task[0]].trial(task[1])


def _summary(trials: Sequence[Figures]) -> list[Row]:
    def figure(values: np.ndarray) -> Figure:
        mean, lowest, error = np.round([values.mean(), values.min(), values.std() / len(values) ** 0.5], 4)
        return Figure(mean=mean, lowest=lowest, standard_error=error)

    return [
        Row(labels=labels, figures={it: figure(np.array([trial[labels][it] for trial in trials])) for it in columns})
        for labels, columns in trials[0].items()
    ]


def _cell(figure: Figure, part: Part) -> str:
    return f"{figure.mean:{part.style}}" + (f" ({figure.lowest:{part.style}})" if part.worst else "")


def _targets(parts: dict[str, list[Row]]) -> Iterator[Target]:
    def at_least(claim: str, measured: float, least: float) -> Target:
        return Target(claim=claim, measured=measured, met=measured >= least)

    if final := {row.labels: row.figures[str(CHECKPOINTS[-1])].mean for row in parts.get("tastes", ())}:
        for taste in ("linear", "noisy"):
            best = max(final[taste, f"linear, {sampling}"] for sampling in SAMPLINGS)
            yield at_least(
                f"The {taste} taste: within a point of the best linear learner", final[taste, OURS], best - POINT
            )
        yield at_least("Two regions: at least 85%", final["two regions", OURS], 0.85)
    for row in parts.get("contexts", ()):
        ours, separate = row.figures[OURS].mean, row.figures["model per context"].mean
        if row.labels == ("opposite",):
            yield at_least("Opposite contexts: within a point of a model per context", ours, separate - POINT)
        else:
            yield Target(claim="Alike contexts: better than a model per context", measured=ours, met=ours > separate)
