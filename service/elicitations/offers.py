"""The packs that a profile leads to: the nearest three, in the person's brand, and one minted at their own vector."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

from learner.history import History
from learner.inference.profile import Profile
from packs.catalogue.nearest import Match, nearest, weights_with
from packs.held import Held
from packs.knobs import Vector
from packs.limits import Limits
from packs.pack import Pack
from service.context import Context
from service.packs.minting import offer_minted, offer_rebuilt
from worker.backend import Priority, end

NEAREST = 3
SPARE = 3  # Further packs, which step in where one fails its gates in the brand colour.
REMEMBERED = 1024
PRIORITY = Priority.PREFETCH  # A pack takes 24 renders, which must not hold up the cards that others wait for.

Source = Literal["catalogue", "rebuilt", "minted"]


@dataclass(frozen=True)
class Offer:
    id: str
    """A catalogue pack's id, also once it is rebuilt, or "minted"."""
    pack: Pack
    match: Match
    source: Source
    gated: bool = True
    """False for a pack that has yet to be rebuilt in the brand colour and gated again."""


@dataclass(frozen=True)
class Offered:
    offers: tuple[Offer, ...] = ()
    pending: bool = False


@dataclass(frozen=True)
class _Wish:
    vector: Vector
    weights: tuple[tuple[str, float], ...]
    held: Held
    candidates: tuple[str, ...]


class Offers:
    """Gating renders, so it runs beside the requests, once for each result."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._gatings: OrderedDict[_Wish, asyncio.Task[tuple[Offer, ...]]] = OrderedDict()

    async def of(self, history: History, profile: Profile, *, gate: bool, patience: float | None) -> Offered:
        """With `gate`, starts the gates and waits `patience` seconds for them. None waits for good, and may raise."""
        held, packs = history.setup.held, await asyncio.to_thread(self._context.catalogue.packs)
        matches = _shortlist(packs, profile, history.limits, held)
        by_id = {pack.id: pack for pack in packs}
        source: Source = "rebuilt" if held.brand or held.font else "catalogue"
        candidates = [Offer(match.id, by_id[match.id], match, source, gated=source == "catalogue") for match in matches]
        wish = _Wish(profile.vector, tuple(profile.weights.items()), held, tuple(match.id for match in matches))
        if gate and wish not in self._gatings:
            self._start(wish, candidates)
        if gating := self._gatings.get(wish):
            await asyncio.wait([gating], timeout=patience)
            if gating.done() and (patience is None or not gating.exception()):
                return Offered(gating.result())
        return Offered(tuple(candidates[:NEAREST]), pending=True)

    async def close(self) -> None:
        await end(list(self._gatings.values()))

    def _start(self, wish: _Wish, candidates: list[Offer]) -> None:
        def forget_failure(task: asyncio.Task[tuple[Offer, ...]]) -> None:
            if task.cancelled() or task.exception():
                self._gatings.pop(wish, None)

        self._gatings[wish] = asyncio.create_task(self._gated(wish, candidates))
        self._gatings[wish].add_done_callback(forget_failure)
        if len(self._gatings) > REMEMBERED and next(iter(self._gatings.values())).done():
            self._gatings.popitem(last=False)

    async def _gated(self, wish: _Wish, candidates: list[Offer]) -> tuple[Offer, ...]:
        # Side by side, so that each screen is loaded once for all four.
        first = (self._rebuilt(wish, offer) for offer in candidates[:NEAREST])
        *passed, minted = await asyncio.gather(*first, self._minted(wish))
        for spare in candidates[NEAREST:]:
            if sum(map(bool, passed)) < NEAREST:
                passed.append(await self._rebuilt(wish, spare))
        return tuple(filter(None, (*passed, minted)))

    async def _rebuilt(self, wish: _Wish, offer: Offer) -> Offer | None:
        if offer.gated:
            return offer
        rebuilt = await offer_rebuilt(self._context, offer.pack, wish.held, priority=PRIORITY)
        return Offer(offer.id, rebuilt.pack, offer.match, "rebuilt") if rebuilt.admitted else None

    async def _minted(self, wish: _Wish) -> Offer | None:
        minted = await offer_minted(self._context, wish.vector, wish.held, priority=PRIORITY)
        if not minted.admitted:
            return None
        return Offer(
            "minted", minted.pack, nearest([minted.pack], minted.pack.position, dict(wish.weights)).matches[0], "minted"
        )


def _shortlist(packs: Sequence[Pack], profile: Profile, limits: Limits, held: Held) -> list[Match]:
    """The nearest packs. Where several regions are liked, they take turns."""
    by_region = (
        nearest(packs, it.knobs, weights_with(it.weights, held.font), limits, NEAREST + SPARE).matches
        for it in profile.ideals
    )
    matches: dict[str, Match] = {}
    for match in chain.from_iterable(zip(*by_region, strict=True)):
        matches.setdefault(match.id, match)
    return list(matches.values())[: NEAREST + SPARE]
