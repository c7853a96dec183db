"""How fast each learner picks up each taste, as one figure."""

from itertools import groupby
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from learner.simulation.plots import COLOURS, save, tidy, with_margin
from learner.simulation.ratings.features import CHECKPOINTS
from learner.simulation.ratings.study import RatingStudy


def draw(study: RatingStudy, path: Path) -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    tastes = {taste: list(rows) for taste, rows in groupby(study.parts["tastes"], lambda row: row.labels[0])}
    for number, (taste, rows) in enumerate(tastes.items(), 1):
        axes = figure.add_subplot(1, len(tastes), number)
        for row, colour in zip(rows, COLOURS.values(), strict=False):
            means, errors = np.array([(it.mean, it.standard_error) for it in row.figures.values()]).T
            with_margin(axes, CHECKPOINTS, means, errors, "o-", colour, row.labels[1])
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set(title=taste.capitalize(), xlabel="ratings", xticks=CHECKPOINTS, ylim=(0.45, 1))
        tidy(axes)
    figure.axes[0].set_ylabel("balanced accuracy")
    save(figure, f"{study.seeds} simulated raters of each taste, with two standard errors", 4, path)
