"""A report as one HTML file that loads nothing and runs no script."""

import base64
from math import isnan

import jinja2

from learner.studies.measures import Panel
from learner.studies.report import Report
from learner.studies.writing.plots import plot
from learner.studies.writing.text import figure, interval


def page(report: Report) -> bytes:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("learner.studies.writing", "."), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters |= {"figure": figure, "interval": interval, "plot": _plot}
    return templates.get_template("report.html").render(report=report).encode()


def _plot(panel: Panel) -> str | None:
    if all(isnan(it.estimate) for it in panel.measures):
        return None
    return f"data:image/svg+xml;base64,{base64.b64encode(plot(panel)).decode()}"
