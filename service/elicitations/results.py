"""What an elicitation ends in: a profile and the packs that it leads to. Both are worked out once, and then stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Literal

from learner.history import History
from learner.inference.profile import Profile
from learner.log import Asked, Replied
from packs.catalogue.nearest import Match, nearest, weights_with
from packs.catalogue.store import Catalogue
from packs.minting.mint import mint, rebuilt
from packs.pack import Pack
from service.packs.minting import freely_named

NEAREST = 3
SPARE = 3  # Further packs, which step in where one fails its gates in the brand colour.

Source = Literal["catalogue", "rebuilt", "minted"]
Gates = Literal["pending", "passed", "failed"]


@dataclass(frozen=True)
class Offer:
    name: str
    """A catalogue pack's id, also once it is rebuilt, or "minted"."""
    pack: Pack
    match: Match
    source: Source
    gates: Gates


@dataclass(frozen=True)
class Result:
    basis: int
    """How many events it follows from."""
    profile: Profile
    tried: tuple[Offer, ...]
    """Best first, with those that failed a gate."""

    @property
    def offers(self) -> tuple[Offer, ...]:
        """The first is the recommended pack."""
        return tuple(offer for offer in self.tried if offer.gates != "failed")


def basis_of(history: History) -> int:
    """A study's questions come after the result, and do not change it."""
    return max(count for count, event in enumerate(history.events, 1) if not isinstance(event, Asked | Replied))


def result_of(catalogue: Catalogue, history: History, profile: Profile) -> Result:
    """The pack that is minted at the estimate is nearer than any other, so it comes first."""
    own = () if history.setup.mint is False or history.setup.study else (_minted(history, profile),)
    offers = (*own, *islice(_from_catalogue(catalogue, history, profile), NEAREST))
    return Result(basis_of(history), profile, tuple(_placed(catalogue, offer) for offer in offers))


def format_1_result_of(catalogue: Catalogue, history: History, profile: Profile) -> Result:
    """Format 1 stored no result, but only the packs that had passed. They stay as they were, with the minted last."""

    def as_stored(offer: Offer) -> Offer:
        kept = catalogue.get(offer.pack.id) if catalogue.shelf_of(offer.pack.id) == "offer" else None
        if kept is None or kept.exact_brand:
            return _placed(catalogue, offer)
        return replace(offer, pack=replace(kept, description=offer.pack.description), gates="passed")

    offers = (*islice(_from_catalogue(catalogue, history, profile), NEAREST), _minted(history, profile))
    return Result(basis_of(history), profile, tuple(map(as_stored, offers)))


def spare_for(catalogue: Catalogue, history: History, result: Result) -> Offer | None:
    """The next nearest pack, if so many have failed that there is room for it."""
    tried = [offer for offer in result.tried if offer.source != "minted"]
    if sum(offer.gates != "failed" for offer in tried) >= NEAREST or len(tried) >= NEAREST + SPARE:
        return None
    untried = _from_catalogue(catalogue, history, result.profile, but=[offer.name for offer in tried])
    return next((_placed(catalogue, offer) for offer in untried), None)


def _minted(history: History, profile: Profile) -> Offer:
    pack = mint(profile.vector, history.setup.held)
    return Offer("minted", pack, nearest([pack], pack.position, profile.weights).matches[0], "minted", "pending")


def _from_catalogue(
    catalogue: Catalogue, history: History, profile: Profile, but: Sequence[str] = ()
) -> Iterator[Offer]:
    """Nearest first. Where several regions are liked, they take turns."""
    held, packs = history.setup.held, {pack.id: pack for pack in catalogue.packs() if pack.id not in but}
    by_region = (
        nearest(packs.values(), it.knobs, weights_with(it.weights, held.font), history.limits, NEAREST).matches
        for it in profile.ideals
    )
    for match in chain.from_iterable(zip(*by_region, strict=True)):
        if not (pack := packs.pop(match.id, None)):
            continue
        if held.brand or held.font:
            yield Offer(match.id, rebuilt(pack, held), match, "rebuilt", "pending")
        else:
            yield Offer(match.id, pack, match, "catalogue", "passed")


def _placed(catalogue: Catalogue, offer: Offer) -> Offer:
    """Under an id that no other pack has. One that has passed for someone else needs no gates."""
    if offer.gates == "passed":
        return offer
    pack = freely_named(catalogue, offer.pack)
    return replace(offer, pack=pack, gates="passed" if catalogue.holds(pack) else "pending")
