"""Checks that each thing which fourup needs is there and works, by using it."""

import asyncio
import shutil
from collections.abc import AsyncIterator

from pydantic import BaseModel

from core.database.health import check_room, check_stored
from core.errors import FourupError, InputError, RenderError, UnavailableError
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
    for check in (_home, _database, _secret, _corpus, _fonts, _packs, _browser, _picture):
        if check is _picture and not sound:
            return
        name = check.__name__.lstrip("_")
        try:
            yield Check(id=name, ok=True, detail=await check(context))
        except (FourupError, OSError) as error:
            sound = False
            yield Check(id=name, ok=False, detail=str(error))


async def require_storage(context: Context) -> None:
    """The part that is quick enough for a readiness probe. Raises `StoreError`."""
    await asyncio.to_thread(check_stored, context.database)
    await context.database.promptly(lambda: context.urls.signer)


async def _home(context: Context) -> str:
    home = context.settings.home
    check_room(home)
    return f"{home}, with {shutil.disk_usage(home).free / 1e9:.1f} GB free"


async def _corpus(context: Context) -> str:
    built_in, imported = (context.corpus.page(limit=1, builtin=builtin).total for builtin in (True, False))
    return f"{built_in} built-in and {imported:,} imported bundles"


async def _fonts(context: Context) -> str:
    if missing := SHIPPED - {face.family for face in shipped_faces()}:
        raise InputError(f"The files of {', '.join(sorted(missing))} are missing: install fourup again.")
    return f"{len(SHIPPED)} shipped families"


async def _packs(context: Context) -> str:
    return f"{len([context.catalogue.get(id) for id in context.catalogue.ids()])} packs"


async def _database(context: Context) -> str:
    check_stored(context.database, thorough=True)
    return "read and written, " + ("at FOURUP_DATABASE_URL" if context.settings.database_url else "in SQLite")


async def _secret(context: Context) -> str:
    _ = context.urls.signer
    return "card URLs are signed with " + ("FOURUP_SECRET" if context.settings.secret else "the stored secret")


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
