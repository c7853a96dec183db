"""Checks that each thing which fourup needs is there and works, by using it."""

import shutil
import tempfile
from collections.abc import AsyncIterator
from contextlib import closing

from pydantic import BaseModel

from core.errors import FourupError, InputError, RenderError, UnavailableError
from learner.storage.store import Store
from packs.fonts import SHIPPED, shipped_faces
from service.context import Context
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest


class Check(BaseModel):
    id: str
    ok: bool
    detail: str
    """What was found, or the cause and the way out."""


async def examine(context: Context) -> AsyncIterator[Check]:
    """A check that fails does not stop the others. Only the test picture needs all before it."""
    sound = True
    for check in (_home, _corpus, _fonts, _packs, _database, _browser, _picture):
        if check is _picture and not sound:
            return
        name = check.__name__.lstrip("_")
        try:
            yield Check(id=name, ok=True, detail=await check(context))
        except (FourupError, OSError) as error:
            sound = False
            yield Check(id=name, ok=False, detail=str(error))


async def _home(context: Context) -> str:
    home = context.settings.home
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=home).close()
    except OSError as error:
        raise InputError(f"Cannot write to {home} ({error.strerror}): set FOURUP_HOME to another folder.") from None
    return f"{home}, with {shutil.disk_usage(home).free / 1e9:.1f} GB free"


async def _corpus(context: Context) -> str:
    built_in, imported = (context.corpus.page(limit=1, builtin=builtin).total for builtin in (True, False))
    return f"{built_in} built-in and {imported:,} imported bundles"


async def _fonts(context: Context) -> str:
    if missing := SHIPPED - {face.family for face in shipped_faces()}:
        raise InputError(f"The files of {', '.join(sorted(missing))} are missing: install fourup again.")
    return f"{len(SHIPPED)} shipped families"


async def _packs(context: Context) -> str:
    return f"{len(context.catalogue.packs())} packs"


async def _database(context: Context) -> str:
    with closing(Store(context.settings.home, context.settings.database_url)) as store:
        store.check()
    return "elicitations are kept " + ("at FOURUP_DATABASE_URL" if context.settings.database_url else "in SQLite")


async def _browser(context: Context) -> str:
    health = await context.renders.health()
    if not health.ready:
        raise UnavailableError(health.problem)
    where = "in this process" if health.mode == "embedded" else f"on {health.workers} worker(s), through Redis"
    return f"{(await context.renders.environment()).browser}, {where}"


async def _picture(context: Context) -> str:
    job = await job_for(context, StimulusRequest(bundle="fourup__analytics", viewport="800x600"))
    if await context.renders.fresh(job) != await context.renders.fresh(job):
        raise RenderError("Two renders of one screen differ: set FOURUP_CHROMIUM to a chromium-headless-shell.")
    return "a built-in screen rendered twice, to the same bytes"
