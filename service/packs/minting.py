"""New packs, let in only once they have passed all ten gates."""

import asyncio
import dataclasses
import hashlib

from packs.catalogue.store import Shelf
from packs.dtcg import write_pack
from packs.gates import GATES, Report
from packs.held import Held
from packs.knobs import Vector
from packs.minting.mint import mint, rebuilt
from packs.pack import Pack, id_of
from service.context import Context
from service.packs.gating import gate
from service.stimuli.held import held_of, require_weights
from worker.renders import Priority


@dataclasses.dataclass(frozen=True)
class Admission:
    pack: Pack
    report: Report
    admitted: bool
    """It passed every gate, and `context.catalogue.get(pack.id)` now finds it."""


async def admit(context: Context, pack: Pack, *, replace: bool = False) -> Admission:
    """Add a pack to the user's catalogue, if it passes."""
    context.catalogue.require_free(pack, replace=replace)
    report = await gate(context, pack, browser=False)
    if report.passed:  # The screens take seconds, and cannot save a pack that has failed already.
        report = await gate(context, pack)
    context.catalogue.require_free(pack, replace=replace)  # The name may have gone in the meantime.
    return await _shelved(context, pack, report, "own")


def minted(
    context: Context, vector: Vector, held: Held, name: str | None = None, description: str | None = None
) -> Pack:
    """A pack to `admit`, in a brand colour and font as a user spelt them."""
    held = held_of(context, held.brand, held.font)
    require_weights(context, held.font)
    return mint(vector, held, name, description)


async def offer_minted(
    context: Context,
    vector: Vector,
    held: Held,
    *,
    browser: bool = True,
    priority: Priority = Priority.INTERACTIVE,
) -> Admission:
    """A pack at one person's own vector. Without the `browser` the gates are incomplete, and nothing is admitted."""
    return await _offer(context, mint(vector, held), browser, priority)


async def offer_rebuilt(
    context: Context, pack: Pack, held: Held, *, browser: bool = True, priority: Priority = Priority.INTERACTIVE
) -> Admission:
    """A pack of the catalogue in one person's brand colour and font, gated again."""
    return await _offer(context, rebuilt(pack, held), browser, priority)


async def _offer(context: Context, pack: Pack, browser: bool, priority: Priority) -> Admission:
    """An offer's links may have been sent on, so where its name is taken by another pack, it takes a longer one."""
    if context.catalogue.shelf_of(pack.id) and not context.catalogue.holds(pack):
        name = f"{pack.name} {hashlib.sha256(write_pack(pack).encode()).hexdigest()[:8]}"
        pack = dataclasses.replace(pack, id=id_of(name), name=name)
    if context.catalogue.holds(pack):
        return Admission(pack, Report.of(pack.id, (), GATES), admitted=True)
    return await _shelved(context, pack, await gate(context, pack, browser=browser, priority=priority), "offer")


async def _shelved(context: Context, pack: Pack, report: Report, shelf: Shelf) -> Admission:
    if admitted := report.passed and report.complete:
        await asyncio.to_thread(context.catalogue.put, pack, shelf)
    return Admission(pack, report, admitted)
