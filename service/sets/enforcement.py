"""Refusing a set that fails its control."""

from core.errors import InputError, InvisibleKnobError
from renderer.job import Job
from renderer.pictures.distance import VISIBLE
from service.context import Context
from service.sets.control import Control, visible_knobs
from worker.renders import Priority

_ANYWAY = 'To get the set anyway, ask for "control": "report", which is --control report in the command.'


async def require_controlled(
    context: Context, job: Job, control: Control, priority: Priority = Priority.INTERACTIVE
) -> None:
    """Raise an InputError that names each failed check of the set that has `job` as a card."""
    if control.invisible:
        working = [knob for knob in await visible_knobs(context, job, priority) if knob not in control.invisible]
        found = ", ".join(f"{knob} (distance {control.varied[knob]:g})" for knob in control.invisible)
        cause = f"Varying {found} is invisible on this bundle: cards are told apart from {VISIBLE:g}."
        way_out = f"Knobs that work here: {', '.join(working)}." if working else "No other knob works here either."
        raise InvisibleKnobError(" ".join((cause, *control.leaks(), way_out, _ANYWAY)), field="vary", allowed=working)
    if control.problems:
        way_out = "Vary another knob, or give vectors of your own."
        raise InputError(
            " ".join(("The set fails its control.", *control.problems, way_out, _ANYWAY)),
            field="control",
            allowed=("report", "off"),
        )
