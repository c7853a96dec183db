"""New packs, let in only once they have passed all ten gates."""

import asyncio
import dataclasses
import hashlib

from packs.catalogue.store import Catalogue
from packs.dtcg import write_pack
from packs.gates import Report
from packs.held import Held
from packs.knobs import Vector
from packs.minting.mint import mint
from packs.pack import Pack, id_of
from service.context import Context
from service.packs.gating import gate
from service.stimuli.looks.held import held_of, require_weights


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
    if admitted := report.passed and report.complete:
        await asyncio.to_thread(context.catalogue.put, pack, "own")
    return Admission(pack, report, admitted)


def minted(
    context: Context, vector: Vector, held: Held, name: str | None = None, description: str | None = None
) -> Pack:
    """A pack to `admit`, in a brand colour and font as a user spelt them."""
    held = held_of(context, held.brand, held.font)
    require_weights(context, held.font)
    return mint(vector, held, name, description)


def freely_named(catalogue: Catalogue, pack: Pack) -> Pack:
    """An offer's links may have been sent on, so where its name is taken by another pack, it takes a longer one."""
    if not catalogue.shelf_of(pack.id) or catalogue.holds(pack):
        return pack
    name = f"{pack.name} {hashlib.sha256(write_pack(pack).encode()).hexdigest()[:8]}"
    return dataclasses.replace(pack, id=id_of(name), name=name)
