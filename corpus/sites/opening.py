"""From a bundle's digest to all that a browser needs to show it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from cachetools import LRUCache

from corpus.bundle import Bundle
from corpus.sites.mocks import Mocks
from corpus.sites.site import Site
from corpus.sites.visit import Visit

_KEPT = 2  # Sites, and packs of mocks. The screens of one app come together, and a site may be large.


@dataclass(frozen=True)
class OpenVisit:
    visit: Visit
    site: Site
    mocks: tuple[Mocks, ...] = ()


class Opener:
    """Keeps the latest sites unpacked, so that all their routes share one copy."""

    def __init__(self, read: Callable[[str], Awaitable[bytes]]) -> None:
        self._read = read
        self._sites: LRUCache[str, Site] = LRUCache(_KEPT)
        self._mocks: LRUCache[str, Mocks] = LRUCache(_KEPT)

    async def open(self, digest: str) -> OpenVisit:
        if digest in self._sites:
            return OpenVisit(Visit(digest), self._sites[digest])
        packed = await self._read(digest)
        visit = Visit.of(digest, packed)
        if visit.site == digest:
            return OpenVisit(visit, Site(Bundle.unpack(packed)))
        return OpenVisit(visit, await self.site(visit.site), tuple([await self.mocks(it) for it in visit.mocks]))

    async def site(self, digest: str) -> Site:
        if digest not in self._sites:
            self._sites[digest] = Site(await asyncio.to_thread(Bundle.unpack, await self._read(digest)))
        return self._sites[digest]

    async def mocks(self, digest: str) -> Mocks:
        if digest not in self._mocks:
            self._mocks[digest] = Mocks.unpack(await self._read(digest))
        return self._mocks[digest]
