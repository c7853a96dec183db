"""A report's figures and verdicts as plain text."""

from math import isnan

from learner.studies.measures import Measure, Panel
from learner.studies.report import Report


def figure(value: float, panel: Panel) -> str:
    return "" if isnan(value) else format(value, "z.0%" if panel.unit == "share" else "z.2f")


def interval(measure: Measure, panel: Panel) -> str:
    return "" if isnan(measure.low) else f"{figure(measure.low, panel)} to {figure(measure.high, panel)}"


def summary(report: Report) -> str:
    lines = []
    for section in report.sections:
        if not (it := section.outcome):
            lines.append(f"{section.name}: {len(section.sittings)}.")
            continue
        lines.append(f"{section.name}: {it.verdict}, with {it.people} of {it.needed} people. {it.reading}")
        if span := interval(it.estimate, panel := section.findings[0]):
            lines.append(f"  {panel.title}: {figure(it.estimate.estimate, panel)} ({span})")
    return "\n".join(lines) or "Nothing is stored yet. `fourup study create` starts a study."
