"""From the bundle that a request names to the digest of what is rendered."""

import asyncio
from dataclasses import replace
from pathlib import Path

from core.errors import NotFoundError, UnknownBundleError
from corpus.bundle import Bundle
from corpus.entry import Entry
from corpus.intake.loading import is_bundle, load
from corpus.meta import Meta
from corpus.sites.site import INDEX, Site
from corpus.sites.storybook import is_storybook
from service.context import Context
from service.files import path_of
from service.stimuli.pins import PINS
from service.stimuli.requests import StimulusRequest
from service.stimuli.visits import digest_of, mocks_for, redirected, visit_of
lazy from corpus.screens.shell import in_shell


async def find_bundle(
    context: Context, name: str, folder: Path | None, *, needs_home: bool = False
) -> tuple[str, Entry | Meta]:
    """The bundle's digest and its description."""
    if folder is None:
        return await context.database.promptly(_stored, context, name)
    path = folder / path_of(name)
    # `fourup set crm -o crm` leaves a folder that must not hide the corpus's bundle from the next run.
    if not is_bundle(path):
        try:
            return await find_bundle(context, name, None)
        except UnknownBundleError as error:
            if not path.exists():
                raise NotFoundError(f"{error} Nor is there a file or folder {path}.", field="bundle") from None
    bundle = await asyncio.to_thread(load, path, context.settings.max_bundle_bytes)
    if needs_home and (is_storybook(bundle) or not bundle.html):
        Site(bundle).locate("/")  # It has no home page, and this says what it has instead.
    return context.hold(bundle.pack()), bundle.meta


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


async def as_visited(context: Context, digest: str, request: StimulusRequest, folder: Path | None) -> str:
    if request.path is None and not request.steps and request.mocks is None and not request.allow_missing:
        return digest
    mocks = await mocks_for(context, request.mocks, folder)
    what = f"visit {(request.path, request.steps, mocks, request.allow_missing, folder)!r}", digest
    if not await _is_made(context, what):
        visit = await redirected(context, await visit_of(context, digest), request.path, request.steps, mocks)
        visit = replace(visit, allow_missing=(*visit.allow_missing, *request.allow_missing))
        context.derived[what] = await digest_of(context, visit, lasting=folder is None)
    return context.derived[what]


async def mounted_in_shell(context: Context, digest: str) -> str:
    """All the stories of a Storybook share one copy in the shell. Another page than a site's own is a whole screen."""
    if not await _is_made(context, ("shell", digest)):
        visit = await visit_of(context, digest)
        if visit.site == digest:
            packed = await context.asset(digest)
            mounted = await asyncio.to_thread(lambda: context.keep(in_shell(Bundle.unpack(packed)).pack(), digest))
        elif (await context.opener.site(visit.site)).locate(visit.path).file == INDEX:
            mounted = await digest_of(
                context, replace(visit, site=await mounted_in_shell(context, visit.site)), lasting=True
            )
        else:
            mounted = digest
        context.derived["shell", digest] = mounted
    return context.derived["shell", digest]


async def _is_made(context: Context, what: tuple[str, str]) -> bool:
    return what in context.derived and await context.has(context.derived[what])
