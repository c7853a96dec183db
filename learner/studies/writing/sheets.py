"""A report as CSV."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime

from learner.model.space import NAMES
from learner.studies.measures import Measure
from learner.studies.report import Report

type Row = tuple[object, ...]

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
# What a spreadsheet would run as a formula, or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(rf"\s*([-=+@'\d.($＝＋－＠]|(true|false)$|{_MONTH}[a-z]*[-/ ]?\d+$)", re.IGNORECASE)  # noqa: RUF001
_MEASURE = ("measure", "people", "estimate", "low", "high")


def sheet(report: Report, name: str) -> bytes:
    """With a byte order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    # Text is quoted, so that a spreadsheet that splits on semicolons finds no new cell inside it.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in SHEETS[name](report))
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    match value:
        case str():
            return f"'{value}" if _NOT_TEXT.match(value) else value
        case float():
            return None if math.isnan(value) else round(value, 4)
        case datetime():
            return f"{value:%Y-%m-%d %H:%M:%S}"
    return value


def _measure(it: Measure) -> Row:
    return (it.label, it.people, it.estimate, it.low, it.high)


def _verdicts(report: Report) -> Iterator[Row]:
    yield ("study", "kind", "simulated", "verdict", "needed", *_MEASURE, "reading")
    for section in report.sections:
        if it := section.outcome:
            yield (section.name, it.kind, section.simulated, it.verdict, it.needed, *_measure(it.estimate), it.reading)


def _measures(report: Report) -> Iterator[Row]:
    yield ("study", "table", *_MEASURE)
    for section in report.sections:
        for panel in (*section.findings, *section.conduct):
            for it in panel.measures:
                label, *figures = _measure(it)
                yield (section.name, panel.title, f"round {label}" if panel.by_round else label, *figures)


def _sittings(report: Report) -> Iterator[Row]:
    fields = ("person", "respondent", "arm", "format", "audience", "started", "rounds", "seconds", "stop", "pack")
    yield ("study", *fields, *NAMES)
    for section in report.sections:
        for it in section.sittings:
            yield (section.name, *(getattr(it, field) for field in fields), *(level for _, level in it.knobs))


def _replies(report: Report) -> Iterator[Row]:
    yield ("study", "person", "arm", "topic", "knob", "reply")
    for section in report.sections:
        for it in section.sittings:
            for own in it.replies:
                reply = int(own.reply) if own.reply.isdigit() else own.reply
                yield (section.name, it.person, it.arm, own.topic, own.knob, reply)


SHEETS: Mapping[str, Callable[[Report], Iterator[Row]]] = frozendict(
    verdicts=_verdicts,
    measures=_measures,
    sittings=_sittings,
    replies=_replies,
)
