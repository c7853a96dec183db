"""The jobs that tell about a page, and give no picture of it: its survey and its measurements."""

from renderer.job import Frame, Job, Kind, Look
from service.context import Context
from worker.renders import Priority
lazy from renderer.measure.measurements import Measurements
lazy from renderer.theming.survey import Survey


def unthemed(job: Job, kind: Kind) -> Job:
    """A job on the page that `job` is taken from, as its author drew it in that mode."""
    frame = Frame(width=job.frame.width, height=job.frame.height, scale=job.frame.scale)
    return Job(bundle=job.bundle, look=Look(mode=job.look.mode), frame=frame, kind=kind)


async def survey_of(context: Context, job: Job, priority: Priority = Priority.INTERACTIVE) -> Survey:
    return Survey.model_validate_json(await context.renders.get(unthemed(job, "survey"), priority))


async def measurements_for(context: Context, job: Job, priority: Priority) -> Measurements:
    """The measurements of the page that a picture job shows."""
    frame = Frame(width=job.frame.width, height=job.frame.height, scale=job.frame.scale, full_page=job.frame.full_page)
    measuring = job.model_copy(update={"kind": "measurements", "frame": frame})
    return Measurements.model_validate_json(await context.renders.get(measuring, priority))
