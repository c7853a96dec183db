"""A simulation study as one figure."""

from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from learner.clients import RULES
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
        axes.set_axisbelow(True)
        axes.grid(axis="y", color="#e5e5e5")
        for edge in ("top", "right"):
            axes.spines[edge].set_visible(False)
    figure.legend(
        *figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=3 * side, frameon=False
    )
    figure.suptitle(f"{study.clients} simulated clients")
    figure.savefig(path, dpi=110, metadata={"Software": None})


def _learning(axes: Axes, study: Study) -> None:
    for it in main_results(study):
        regret, margin = np.array(it.regret), 2 * np.array(it.standard_error)
        axes.plot(regret, "-" if it.arm in ARMS else "--", color=COLOURS[it.arm], label=NAMES[it.arm])
        axes.fill_between(range(len(regret)), regret - margin, regret + margin, color=COLOURS[it.arm], alpha=0.12, lw=0)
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
