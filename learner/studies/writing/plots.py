"""A panel of measures as a plot."""

import io

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from learner.studies.measures import Panel

INK, BAR = "#0072b2", "#d55e00"  # Okabe and Ito's blue and vermilion.
WIDTH, ROW, MARGIN = 5.6, 0.26, 0.42  # Inches. A row is as high as one in the table beside it.


def plot(panel: Panel) -> bytes:
    """As SVG. Estimates are dots, intervals are lines, and the bar is dashed."""
    estimates, lows, highs = np.array([(it.estimate, it.low, it.high) for it in panel.measures]).T
    labels, places = [it.label for it in panel.measures], np.arange(len(panel.measures))
    height = 2.4 if panel.by_round else MARGIN + ROW * len(labels)
    figure = Figure(figsize=(WIDTH, height))
    left = 0.1 if panel.by_round else 0.42
    axes = figure.add_axes((left, MARGIN / height, 0.96 - left, 1 - (MARGIN + 0.05) / height))
    if panel.by_round:
        axes.vlines(places, lows, highs, INK, alpha=0.35, lw=3)
        axes.plot(places, estimates, "o-", color=INK, ms=4, clip_on=False)
        axes.set_xticks(places, labels)
        axes.set_xlabel("round", fontsize=9, labelpad=2)
        axes.set_ylim(bottom=0)
    else:
        axes.hlines(places, lows, highs, INK, alpha=0.35, lw=4)
        axes.plot(estimates, places, "o", color=INK, ms=5)
        axes.axvline(panel.bar or 0, color=BAR, ls="--", lw=0 if panel.bar is None else 1)
        axes.set_yticks(places, labels)
        axes.set_ylim(len(labels) - 0.5, -0.5)
    scale = axes.yaxis if panel.by_round else axes.xaxis
    scale.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    if panel.unit == "share":
        scale.set_major_formatter(lambda share, _: f"{100 * share:zg}%")
    scale.grid(color="#e5e5e5")
    axes.set_axisbelow(True)
    axes.set_frame_on(False)
    axes.tick_params(length=0, labelsize=9)
    drawing = io.BytesIO()
    figure.savefig(drawing, format="svg", metadata={"Date": None, "Creator": None})
    return drawing.getvalue()
