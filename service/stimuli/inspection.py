"""The jobs that tell about a page, and give no picture of it: its survey, measurements and gaps."""

from renderer.job import Frame, Job, Kind, Look
from service.context import Context
from worker.renders import Priority
lazy from renderer.gaps import GAPS, Gap, listed
lazy from renderer.measure.measurements import Measurements
lazy from renderer.theming.survey import Survey


def unthemed(job: Job, kind: Kind) -> Job:
    """A job on the page that `job` is taken from, as its author drew it in that mode."""
    frame = Frame(width=job.frame.width, height=job.frame.height, scale=job.frame.scale)
    return Job(bundle=job.bundle, look=Look(mode=job.look.mode), frame=frame, kind=kind)


async def survey_of(context: Context, job: Job, priority: Priority = Priority.INTERACTIVE) -> Survey:
    return Survey.model_validate_json(await context.renders.get(unthemed(job, "survey"), priority))


async def is_reactive(context: Context, job: Job) -> bool:
    """Whether the page's script draws something else when the theme changes."""
    return await context.renders.get(unthemed(job, "reactivity"), Priority.INTERACTIVE) != b"nothing"


async def gaps_of(context: Context, job: Job, priority: Priority = Priority.INTERACTIVE) -> tuple[Gap, ...]:
    """What the page that a job shows lacks. Unlike any other job, this one does not refuse it for that."""
    return GAPS.validate_json(await context.renders.get(_on_its_page(job, "gaps", Look(mode=job.look.mode)), priority))


async def note_on_gaps(context: Context, job: Job, priority: Priority = Priority.INTERACTIVE) -> str | None:
    gaps = await gaps_of(context, job, priority)
    return f"The page is shown though {listed(gaps)}." if gaps else None


async def measurements_for(context: Context, job: Job, priority: Priority) -> Measurements:
    """The measurements of the page that a picture job shows."""
    measuring = _on_its_page(job, "measurements", job.look)
    return Measurements.model_validate_json(await context.renders.get(measuring, priority))


def _on_its_page(job: Job, kind: Kind, look: Look) -> Job:
    frame = Frame(width=job.frame.width, height=job.frame.height, scale=job.frame.scale, full_page=job.frame.full_page)
    return Job(bundle=job.bundle, look=look, frame=frame, kind=kind)
