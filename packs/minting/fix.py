"""The smallest changes of lightness that take a theme through the colour gates.

Hue stays, and so does chroma where sRGB holds it. A see-through colour may also gain opacity, which is the only way
that white at 15% can become lighter.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, combinations, permutations, tee

from packs.colour.maths import Swatch, from_oklch, swatch
from packs.colour.pairs import PAIRS, Colours
from packs.colour.shades import shade_pairs
from packs.gates import swatches
from packs.gates.tones import RISING, surface_failures
from packs.gates.vision import APART, GROUPS, closest
from packs.minting.ramps import ramps_of
from packs.pack import Pack
from packs.tokens import COLOURS, MODES, STATUSES, Base, Mode

STEP = 0.004  # Of OKLCH lightness; about one 8-bit step.

_PAGE = (*RISING, "muted")
# This shade can go as far as black or white, so the colours under it need only leave room for that.
_SHADE = "destructive-as-text"
_PAIRS = (*PAIRS, *(pair for pair in shade_pairs("dark") if pair.ink == _SHADE))
_OWNERS = frozendict({pair: pair.ink.removesuffix("-as-text") for pair in _PAIRS})
_DRAWN = frozendict({name: tuple(pair for pair in _PAIRS if _OWNERS[pair] == name) for name in COLOURS})
_INVOLVING = frozendict({name: tuple(pair for pair in _PAIRS if name in pair.tokens) for name in COLOURS})
_FILLS = tuple(name for name in COLOURS if f"{name}-foreground" in COLOURS and name not in _PAGE)
_INKS = tuple(name for name in COLOURS if _DRAWN[name] and name not in _FILLS)
_FARTHEST_INK = frozendict(light=swatch("#000000"), dark=swatch("#ffffff"))
# Four statuses need room between here and black or white, to be both legible and apart.
_NEAREST_STATUS = frozendict(light=swatch("#262626"), dark=swatch("#c6c6c6"))


@dataclass(frozen=True)
class Change:
    token: str
    mode: Mode
    before: str
    after: str
    lightness: float
    """What was added to the OKLCH lightness."""
    opacity: float


def fix(pack: Pack, movable: Collection[tuple[Mode, str]] | None = None) -> tuple[Pack, tuple[Change, ...]]:
    """Mend a pack that has every colour, moving only the `movable` tokens if they are given.

    What cannot be mended is left for the gates to report.
    """
    blocks = {"light": dict(pack.base.light), "dark": dict(pack.base.dark)}
    changes = []
    for mode in MODES:
        given = swatches(blocks[mode])
        free = {name for name in COLOURS if movable is None or (mode, name) in movable}
        for name, colour in _Mending(given, free, mode).mended().items():
            if colour != given[name]:
                lighter, denser = colour.lightness - given[name].lightness, colour.alpha - given[name].alpha
                changes.append(Change(name, mode, blocks[mode][name], colour.hex, round(lighter, 3), round(denser, 2)))
                blocks[mode][name] = colour.hex
    if not changes:
        return pack, ()
    base = Base(**blocks)
    ramps = ramps_of(base) if pack.ramps == ramps_of(pack.base) else pack.ramps  # The designer's own stay.
    return replace(pack, base=base, ramps=ramps), tuple(changes)


class _Mending:
    """Settles the page's surfaces, then what is drawn on them, and at last takes back what proved needless."""

    def __init__(self, given: Colours, free: Collection[str], mode: Mode) -> None:
        self.given, self.free, self.mode = given, free, mode
        self.now = {**given, _SHADE: _FARTHEST_INK[mode]}

    def mended(self) -> dict[str, Swatch]:
        for name in _PAGE:
            self._settle_surface(name)
        for name in _FILLS:
            self._settle_fill(name)
        for name in _INKS:
            self._settle_ink(name)
        for group in GROUPS:
            self._set_apart(group)
        while sum(map(self._take_back, COLOURS)):
            pass
        return {name: self.now[name] for name in self.given}

    def _trials(self, name: str, among: Colours, within: float = 2) -> Iterator[dict[str, Swatch]]:
        """These colours with one token at each lightness that it may take, nearest to the given one first."""
        own = self.given[name]
        yield {**among, name: own}
        clear = 1 - own.alpha
        for steps in range(1, int(min(within, 1 + clear + STEP) / STEP) + 1 if name in self.free else 0):
            for denser in {0, min(steps * STEP, clear)}:
                rest = steps * STEP - denser
                for lightness in sorted({own.lightness - rest, own.lightness + rest}):
                    if -STEP < lightness < 1 + STEP:
                        yield {**among, name: _at(own, lightness, own.alpha + denser)}

    def _legible(self, name: str, among: Colours, within: float = 2) -> Iterator[Swatch]:
        """The token's colours that stand out from all that it is drawn on."""
        trials = self._trials(name, among, within)
        return (trial[name] for trial in trials if all(pair.holds(trial) for pair in _DRAWN[name]))

    def _cost(self, name: str, colour: Swatch) -> float:
        return abs(colour.lightness - self.given[name].lightness) + abs(colour.alpha - self.given[name].alpha)

    def _settle_surface(self, name: str) -> None:
        """A surface moves only if it is out of order, or leaves no room for what must be read on it."""
        # In the dark, the surfaces above this one are at least as light, so it must leave room for their text too.
        above = RISING[RISING.index(name) :] if self.mode == "dark" and name in RISING else (name,)
        settled = {*_PAGE[: _PAGE.index(name)], *above}
        pairs = [pair for pair in _PAIRS if {pair.surface, pair.under} <= {*settled, _OWNERS[pair]}]
        pairs = [pair for pair in pairs if not pair.tokens.isdisjoint(above)]
        owners = (_OWNERS[pair] for pair in pairs)
        inks = {ink: (_NEAREST_STATUS if ink in STATUSES else _FARTHEST_INK)[self.mode] for ink in owners}
        trials = (trial | dict.fromkeys(above, trial[name]) for trial in self._trials(name, self.now | inks))
        in_order, again = tee(it for it in trials if not any(surface_failures({n: it[n] for n in settled}, self.mode)))
        roomy = (trial for trial in in_order if all(pair.holds(trial) for pair in pairs))
        self.now[name] = next(chain(roomy, again), self.now)[name]

    def _settle_fill(self, name: str) -> None:
        """Move a fill and its text by the least in sum."""
        text, least = f"{name}-foreground", 2.0
        for fill in self._legible(name, self.now):
            if (cost := self._cost(name, fill)) >= least:
                return
            ink = next(self._legible(text, self.now | {name: fill}, least - cost), None)
            if ink and cost + self._cost(text, ink) < least:
                least = cost + self._cost(text, ink)
                self.now |= {name: fill, text: ink}

    def _settle_ink(self, name: str) -> None:
        self.now[name] = next(self._legible(name, self.now), self.now[name])

    def _carries_text(self, name: str, fill: Swatch) -> bool:
        text = f"{name}-foreground"
        trials = (self.now | {name: fill, text: ink} for ink in _FARTHEST_INK.values())
        return any(all(pair.holds(trial) for pair in _DRAWN.get(text, ())) for trial in trials)

    def _apart(self, one: Swatch, other: Swatch) -> bool:
        return closest(one, other, self.now["card"])[0] >= APART

    def _set_apart(self, group: tuple[str, ...]) -> None:
        """Each colour in turn takes the nearest place that is left. The order that costs least wins."""
        if all(self._apart(self.now[one], self.now[other]) for one, other in combinations(group, 2)):
            return
        places = {
            name: list(filter(partial(self._carries_text, name), self._legible(name, self.now))) or [self.now[name]]
            for name in group
        }
        # Where room is short, the nearest places leave gaps that nothing fits in. Then pack them from one end.
        packed = {name: sorted(places[name], key=lambda place: place.lightness) for name in group}
        outcomes = list(self._seatings(places)) or list(self._seatings(packed))
        self.now |= min(
            outcomes, key=lambda taken: sum(map(self._cost, taken, taken.values(), strict=False)), default={}
        )
        for text in (f"{name}-foreground" for name in group if name in _FILLS):
            self._settle_ink(text)

    def _seatings(self, places: Mapping[str, Sequence[Swatch]]) -> Iterator[dict[str, Swatch]]:
        """For each order in which it works, every colour at its first place that is apart from those before it."""
        for order in permutations(places):
            taken: dict[str, Swatch] = {}
            for name in order:
                left = (place for place in places[name] if all(self._apart(place, it) for it in taken.values()))
                if (place := next(left, None)) is None:
                    break
                taken[name] = place
            else:
                yield taken

    def _take_back(self, name: str) -> bool:
        """Move a changed token nearer to where it was, if all that it takes part in passes there."""
        others = [self.now[other] for group in GROUPS if name in group for other in group if other != name]
        cost = self._cost(name, self.now[name])
        for trial in self._trials(name, self.now, cost):
            if (
                self._cost(name, trial[name]) < cost
                and all(pair.holds(trial) for pair in _INVOLVING[name])
                and all(self._apart(trial[name], other) for other in others)
                and not any(surface_failures(trial, self.mode))
            ):
                self.now = trial
                return True
        return False


@lru_cache(maxsize=16384)
def _at(colour: Swatch, lightness: float, alpha: float) -> Swatch:
    return swatch(from_oklch(lightness, colour.chroma, colour.hue, alpha))
