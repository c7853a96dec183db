"""A simulation study as one figure."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from learner.model.space import Array
from learner.simulation.clients import RULES
from learner.simulation.study import Study
from learner.simulation.tables import NAMES, by_error, by_rule, has_sweeps, main_results
from learner.simulation.trial import ARMS

# Okabe and Ito's colours, which stay apart under the common colour-vision deficiencies. Baselines are grey.
COLOURS = dict(zip(NAMES, ("#0072b2", "#009e73", "#e69f00", "#222222", "#777777", "#aaaaaa"), strict=True))


def draw(study: Study, path: Path) -> None:
    panels = (_learning, _errors, _rules, _stops) if has_sweeps(study) else (_learning,)
    side = 2 if has_sweeps(study) else 1
    figure = Figure(figsize=(3 + 4 * side, 1 + 3.4 * side), layout="constrained")
    for number, panel in enumerate(panels, 1):
        axes = figure.add_subplot(side, side, number)
        panel(axes, study)
        axes.set_ylim(bottom=0)
        tidy(axes)
    save(figure, f"{study.clients} simulated clients", 3 * side, path)


def tidy(axes: Axes) -> None:
    axes.set_axisbelow(True)
    axes.grid(axis="y", color="#e5e5e5")
    for edge in ("top", "right"):
        axes.spines[edge].set_visible(False)


def save(figure: Figure, title: str, columns: int, path: Path) -> None:
    """With the first panel's legend under them all."""
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=columns, frameon=False)
    figure.suptitle(title)
    figure.savefig(path, format="png", dpi=110, metadata={"Software": None})


def with_margin(axes: Axes, at: Sequence[int], means: Array, errors: Array, line: str, colour: str, label: str) -> None:
    """A line in a band of two standard errors."""
    axes.plot(at, means, line, color=colour, label=label)
    axes.fill_between(at, means - 2 * errors, means + 2 * errors, color=colour, alpha=0.12, lw=0)


def _learning(axes: Axes, study: Study) -> None:
    for it in main_results(study):
        regret, errors, line = np.array(it.regret), np.array(it.standard_error), "-" if it.arm in ARMS else "--"
        with_margin(axes, range(len(regret)), regret, errors, line, COLOURS[it.arm], NAMES[it.arm])
    axes.set(title="Regret by round, with two standard errors", xlabel="rounds answered", ylabel="regret")


def _errors(axes: Axes, study: Study) -> None:
    for arm in ARMS:
        own = [it for it in by_error(study) if it.arm == arm]
        axes.plot([it.error for it in own], [it.regret[-1] for it in own], "o-", color=COLOURS[arm])
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="Regret at 12 rounds, by error rate", xlabel="wrong clicks", ylabel="regret")


def _stops(axes: Axes, study: Study) -> None:
    for arm in ARMS:
        stops = [(it.error, it.stopping) for it in by_error(study) if it.arm == arm and it.stopping]
        errors, medians, lows, highs = zip(*((error, it.median, *it.quartiles) for error, it in stops), strict=True)
        axes.plot(errors, medians, "o-", color=COLOURS[arm])
        axes.fill_between(errors, lows, highs, color=COLOURS[arm], alpha=0.12, lw=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(title="Where it stops: median and quartiles", xlabel="wrong clicks", ylabel="rounds")


def _rules(axes: Axes, study: Study) -> None:
    for offset, arm in enumerate(ARMS, -1):
        regrets = [it.regret[-1] for it in by_rule(study) if it.arm == arm]
        axes.bar(np.arange(len(RULES)) + 0.27 * offset, regrets, 0.25, color=COLOURS[arm])
    axes.set_xticks(range(len(RULES)), [rule.replace("_", " ") for rule in RULES])
    axes.set(title="Regret at 12 rounds, by choice rule", ylabel="regret")
