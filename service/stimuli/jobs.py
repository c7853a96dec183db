"""From what a user asks for to the job that renders it."""

import asyncio
import re
from dataclasses import replace
from pathlib import Path

from core.errors import InputError, NotFoundError, UnknownBundleError
from corpus.bundle import Bundle
from corpus.entry import Entry
from corpus.intake.loading import is_bundle, load
from corpus.meta import Meta
from corpus.sites.site import INDEX, Site
from corpus.sites.storybook import is_storybook
from packs.knobs import KNOBS, Vector
from packs.tokens import Base
from renderer.job import Frame, Job, Look
from service.context import Context
from service.files import path_of
from service.stimuli.inspection import survey_of
from service.stimuli.pins import PINS
from service.stimuli.requests import StimulusRequest
from service.stimuli.visits import digest_of, mocks_for, redirected, visit_of
from worker.renders import Priority
lazy from corpus.screens.shell import in_shell
lazy from packs.theme.position import estimate
lazy from renderer.theming.skin import over_own
lazy from service.stimuli.remote_pictures import with_remote_pictures
lazy from service.stimuli.themes import look_for, notes_for, pack_named


async def job_for(
    context: Context, request: StimulusRequest, folder: Path | None = None, priority: Priority = Priority.INTERACTIVE
) -> Job:
    """Only with a `folder` may the bundle and the theme be paths, relative to it. A route never gives one."""
    frame = _frame(context, request)
    look = await context.database.promptly(_look, context, request, folder)
    digest, meta = await _find(context, request.bundle, folder, request.path)
    digest = await _visited(context, digest, request, folder)
    if request.shell and meta.kind != "screen":
        digest = await _in_shell(context, digest)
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


def _frame(context: Context, request: StimulusRequest) -> Frame:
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


def _look(context: Context, request: StimulusRequest, folder: Path | None) -> Look:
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


def _stored(context: Context, id: str) -> tuple[str, Entry | Meta]:
    if (pins := PINS.get()) is None:
        entry = context.corpus.entry(id)
        return entry.digest, entry
    if id not in pins.bundles:
        context.corpus.entry(id)  # Its error has the better advice.
        raise UnknownBundleError(f"There was no bundle {id!r} when the batch was accepted.")
    digest, kind = pins.bundles[id]
    if not context.corpus.has(digest):
        raise UnknownBundleError(f"The bundle {id!r} was removed while the batch ran.")
    return digest, Meta(kind=kind)


async def _find(context: Context, name: str, folder: Path | None, page: str | None = None) -> tuple[str, Entry | Meta]:
    """The bundle's digest and its description."""
    if folder is None:
        return await context.database.promptly(_stored, context, name)
    path = folder / path_of(name)
    # `fourup set crm -o crm` leaves a folder that must not hide the corpus's bundle from the next run.
    if not is_bundle(path):
        try:
            return await _find(context, name, None)
        except UnknownBundleError as error:
            if not path.exists():
                raise NotFoundError(f"{error} Nor is there a file or folder {path}.", field="bundle") from None
    bundle = await asyncio.to_thread(load, path, context.settings.max_bundle_bytes)
    if page is None and (is_storybook(bundle) or not bundle.html):
        Site(bundle).locate("/")  # It has no home page, and this says what it has instead.
    return context.hold(bundle.pack()), bundle.meta


async def _is_made(context: Context, what: tuple[str, str]) -> bool:
    return what in context.derived and await context.has(context.derived[what])


async def _visited(context: Context, digest: str, request: StimulusRequest, folder: Path | None) -> str:
    if request.path is None and not request.steps and request.mocks is None and not request.allow_missing:
        return digest
    mocks = await mocks_for(context, request.mocks, folder)
    what = f"visit {(request.path, request.steps, mocks, request.allow_missing, folder)!r}", digest
    if not await _is_made(context, what):
        visit = await redirected(context, await visit_of(context, digest), request.path, request.steps, mocks)
        visit = replace(visit, allow_missing=(*visit.allow_missing, *request.allow_missing))
        context.derived[what] = await digest_of(context, visit, lasting=folder is None)
    return context.derived[what]


async def _in_shell(context: Context, digest: str) -> str:
    """All the stories of a Storybook share one copy in the shell. Another page than a site's own is a whole screen."""
    if not await _is_made(context, ("shell", digest)):
        visit = await visit_of(context, digest)
        if visit.site == digest:
            packed = await context.asset(digest)
            mounted = await asyncio.to_thread(lambda: context.keep(in_shell(Bundle.unpack(packed)).pack(), digest))
        elif (await context.opener.site(visit.site)).locate(visit.path).file == INDEX:
            mounted = await digest_of(context, replace(visit, site=await _in_shell(context, visit.site)), lasting=True)
        else:
            mounted = digest
        context.derived["shell", digest] = mounted
    return context.derived["shell", digest]
