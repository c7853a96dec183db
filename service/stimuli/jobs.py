"""From what a user asks for to the job that renders it."""

import re
from pathlib import Path

from core.errors import InputError
from packs.knobs import KNOBS, Vector
from packs.tokens import Base
from renderer.job import Frame, Job, Look
from service.context import Context
from service.files import path_of
from service.stimuli.content import as_visited, find_bundle, mounted_in_shell
from service.stimuli.inspection import survey_of
from service.stimuli.requests import StimulusRequest
from worker.renders import Priority
lazy from packs.theme.position import estimate
lazy from renderer.theming.skin import over_own
lazy from service.stimuli.looks.themes import look_for, notes_for, pack_named
lazy from service.stimuli.remote_pictures import with_remote_pictures


async def job_for(
    context: Context, request: StimulusRequest, folder: Path | None = None, priority: Priority = Priority.INTERACTIVE
) -> Job:
    """Only with a `folder` may the bundle and the theme be paths, relative to it. A route never gives one."""
    frame = frame_of(context, request)
    look = await context.database.promptly(look_of, context, request, folder)
    digest, meta = await find_bundle(context, request.bundle, folder, needs_home=request.path is None)
    digest = await as_visited(context, digest, request, folder)
    if request.shell and meta.kind != "screen":
        digest = await mounted_in_shell(context, digest)
    job = Job(bundle=digest, look=look, frame=frame)
    if context.settings.picture_hosts:
        return await with_remote_pictures(context, job, priority)
    return job


def notes_on(context: Context, request: StimulusRequest, folder: Path | None = None) -> tuple[str, ...]:
    """What a user should know of how their pack or theme was read, such as a font that another stands in for."""
    if _is_plain(request):
        return ()
    return notes_for(
        context,
        brand=request.brand,
        font=request.font,
        pack=request.pack,
        theme=_theme(request, folder),
        stand_in=request.stand_in,
    )


def with_knobs(job: Job, knobs: Vector) -> Job:
    """The same job at another vector."""
    return job.model_copy(update={"look": job.look.model_copy(update={"knobs": knobs})})


async def position_of(
    context: Context, job: Job, priority: Priority = Priority.INTERACTIVE, *, pack: str | None = None
) -> Vector:
    """All seven levels: the job's own, and for its unset knobs where its base lies.

    A `pack` states that. Of any other base it is estimated.
    """
    knobs = job.look.knobs
    if len(knobs.levels()) == len(KNOBS):
        return knobs
    if pack is not None:
        return knobs.over((await context.database.promptly(pack_named, context, pack)).position)
    survey = await survey_of(context, job, priority)
    if job.look.base is None:
        return knobs.over(survey.position)
    return knobs.over(estimate(over_own(Base.model_validate_json(await context.asset(job.look.base)), survey.base)))


def frame_of(context: Context, request: StimulusRequest) -> Frame:
    width, height = map(int, request.viewport.split("x"))
    if width * height * request.scale**2 > context.settings.max_pixels:
        raise InputError(
            f"{request.viewport} at scale {request.scale:g} is over the limit of {context.settings.max_pixels:,} "
            "pixels: ask for less, or raise FOURUP_MAX_PIXELS.",
            field="viewport",
        )
    return Frame(
        width=width,
        height=height,
        scale=request.scale,
        full_page=request.full_page,
        format=request.format,
        thumbnail=request.thumbnail,
    )


def _is_plain(request: StimulusRequest) -> bool:
    return not (request.pack or request.theme or request.brand or request.font)


def look_of(context: Context, request: StimulusRequest, folder: Path | None) -> Look:
    if _is_plain(request):
        return Look(knobs=request.knobs, mode=request.mode)  # Spares a command the import of the colour maths.
    return look_for(
        context,
        knobs=request.knobs,
        brand=request.brand,
        font=request.font,
        mode=request.mode,
        pack=request.pack,
        theme=_theme(request, folder),
        stand_in=request.stand_in,
    )


def _theme(request: StimulusRequest, folder: Path | None) -> str | Path | None:
    if folder and request.theme and not re.fullmatch("[0-9a-f]{64}", request.theme):
        return folder / path_of(request.theme)
    return request.theme
