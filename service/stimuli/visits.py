"""The path, the steps and the mocks of a request, as a bundle that can be rendered."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.errors import InputError, NotFoundError, UnknownBundleError
from corpus.sites.steps import read_steps
from corpus.sites.visit import Visit
from service.context import Context
from service.files import path_of
lazy from corpus.intake.recordings import load_mocks, read_mocks


async def visit_of(context: Context, digest: str) -> Visit:
    return Visit.of(digest, await context.asset(digest))


async def digest_of(context: Context, visit: Visit, *, lasting: bool) -> str:
    """A `lasting` one is stored, since a card's URL may name it."""
    if visit.is_plain:
        return visit.site
    return await asyncio.to_thread(context.keep, visit.pack(), visit.site) if lasting else context.hold(visit.pack())


async def redirected(
    context: Context, visit: Visit, path: str | None, steps: Sequence[str], mocks: str | None
) -> Visit:
    """A path starts afresh. Steps follow those that the visit has, and mocks go before its own."""
    if path is not None:
        visit = replace(visit, path=(await context.opener.site(visit.site)).locate(path).path, steps=())
    return replace(visit, steps=(*visit.steps, *read_steps(steps)), mocks=(*([mocks] if mocks else []), *visit.mocks))


async def mocks_for(context: Context, name: str | None, folder: Path | None) -> str | None:
    """Their digest. Only with a `folder` may the name be a path, relative to it."""
    if name is None:
        return None
    if re.fullmatch("[0-9a-f]{64}", name):
        try:
            await context.opener.mocks(name)
        except UnknownBundleError:
            raise NotFoundError(f"There are no mocks {name}: send them to POST /v1/mocks.", field="mocks") from None
        return name
    if folder is None:
        raise InputError("`mocks` takes an id, and no path: send them to POST /v1/mocks first.", field="mocks")
    loaded = await asyncio.to_thread(load_mocks, folder / path_of(name), context.settings.max_bundle_bytes)
    return context.hold(loaded.pack())


def store_mocks(context: Context, data: bytes) -> tuple[str, int]:
    """Store a HAR file or a ZIP archive. Gives the id, and the number of answers."""
    mocks = read_mocks(data, "The upload", context.settings.max_bundle_bytes)
    return context.keep(mocks.pack()), len(mocks.all)
