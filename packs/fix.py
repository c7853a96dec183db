"""The smallest changes of lightness that take a theme through the colour gates. Hue and alpha stay."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, permutations

from packs.colour import Swatch, from_oklch, swatch
from packs.gates import swatches
from packs.gates.contrast import PAIRS, Colours
from packs.gates.tones import RISING, surface_failures
from packs.gates.vision import APART, GROUPS, closest
from packs.pack import Pack
from packs.ramps import ramps_of
from packs.tokens import COLOURS, MODES, Base, Mode

STEP = 0.004  # Of OKLCH lightness; about one 8-bit step.

_PAGE = (*RISING, "muted")
_DRAWN = {name: tuple(pair for pair in PAIRS if pair.ink == name) for name in COLOURS}
_INVOLVING = {name: tuple(pair for pair in PAIRS if name in pair.tokens) for name in COLOURS}
_FILLS = tuple(name for name in COLOURS if f"{name}-foreground" in COLOURS and name not in _PAGE)
_FARTHEST_INK = {"light": swatch("#000000"), "dark": swatch("#ffffff")}


@dataclass(frozen=True)
class Change:
    token: str
    mode: Mode
    before: str
    after: str
    lightness: float
    """What was added to the OKLCH lightness."""


def fix(pack: Pack, movable: Collection[tuple[Mode, str]] | None = None) -> tuple[Pack, tuple[Change, ...]]:
    """Mend a pack that has every colour, moving only the `movable` tokens if they are given.

    What lightness cannot mend, such as text that is nearly transparent, is left for the gates to report.
    """
    blocks = {"light": dict(pack.base.light), "dark": dict(pack.base.dark)}
    changes = []
    for mode in MODES:
        given = swatches(blocks[mode])
        free = {name for name in COLOURS if movable is None or (mode, name) in movable}
        for name, colour in _Mending(given, free, mode).mended().items():
            if colour != given[name]:
                moved = round(colour.lightness - given[name].lightness, 3)
                changes.append(Change(name, mode, blocks[mode][name], colour.hex, moved))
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
        self.now = dict(given)

    def mended(self) -> dict[str, Swatch]:
        for name in _PAGE:
            self._settle_surface(name)
        for name in _FILLS:
            self._settle_fill(name)
        for name in COLOURS:
            self.now[name] = self._nearest_legible(name, self.now) or self.now[name]
        for group in GROUPS:
            self._set_apart(group)
        while sum(map(self._take_back, COLOURS)):
            pass
        return self.now

    def _options(self, name: str, within: float = 2) -> Iterator[tuple[float, Swatch]]:
        """A token's colours with their distances from the given one, nearest first."""
        own = self.given[name]
        yield 0, own
        for steps in range(1, int(min(within, 1 + STEP) / STEP) + 1 if name in self.free else 0):
            for lightness in (own.lightness - steps * STEP, own.lightness + steps * STEP):
                if -STEP < lightness < 1 + STEP:
                    yield steps * STEP, _at(own, lightness)

    def _cost(self, name: str, colour: Swatch) -> float:
        return abs(colour.lightness - self.given[name].lightness)

    def _nearest_legible(self, name: str, among: Colours, within: float = 2) -> Swatch | None:
        trial = dict(among)
        for _, trial[name] in self._options(name, within):
            if all(pair.holds(trial) for pair in _DRAWN[name]):
                return trial[name]
        return None

    def _settle_surface(self, name: str) -> None:
        """A surface moves only if it is out of order, or if not even black or white could be read on it."""
        settled = _PAGE[: _PAGE.index(name) + 1]
        pairs = [pair for pair in PAIRS if name in (pair.surface, pair.under) and pair.under in settled]
        pairs = [pair for pair in pairs if pair.surface in (name, pair.ink)]
        trial = self.now | {pair.ink: _FARTHEST_INK[self.mode] for pair in pairs}
        for _, trial[name] in self._options(name):
            in_order = not any(surface_failures({below: trial[below] for below in settled}, self.mode))
            if in_order and all(pair.holds(trial) for pair in pairs):
                self.now[name] = trial[name]
                return

    def _settle_fill(self, name: str) -> None:
        """Move a fill and its text by the least in sum."""
        text, trial, least = f"{name}-foreground", dict(self.now), 2.0
        for cost, trial[name] in self._options(name):
            if cost >= least:
                return
            if all(pair.holds(trial) for pair in _DRAWN[name]):
                ink = self._nearest_legible(text, trial, least - cost)
                if ink and cost + self._cost(text, ink) < least:
                    least = cost + self._cost(text, ink)
                    self.now |= {name: trial[name], text: ink}

    def _apart(self, one: Swatch, other: Swatch) -> bool:
        return closest(one, other, self.now["card"])[0] >= APART

    def _set_apart(self, group: tuple[str, ...]) -> None:
        """Each colour in turn takes the nearest place that is left. The order that costs least wins."""
        if all(self._apart(self.now[one], self.now[other]) for one, other in combinations(group, 2)):
            return
        places = {name: list(self._places(name)) for name in group}
        outcomes = []
        for order in permutations(group):
            taken: dict[str, Swatch] = {}
            for name in order:
                left = (place for place in places[name] if all(self._apart(place, it) for it in taken.values()))
                if (place := next(left, None)) is None:
                    break
                taken[name] = place
            else:
                outcomes.append(taken)
        self.now |= min(outcomes, key=lambda taken: sum(map(self._cost, taken, taken.values())), default={})
        for text in (f"{name}-foreground" for name in group if name in _FILLS):
            self.now[text] = self._nearest_legible(text, self.now) or self.now[text]

    def _places(self, name: str) -> Iterator[Swatch]:
        if name not in self.free:
            yield self.now[name]
            return
        trial = dict(self.now)
        for _, trial[name] in self._options(name):
            if all(pair.holds(trial) for pair in _DRAWN[name]):
                yield trial[name]

    def _take_back(self, name: str) -> bool:
        """Move a changed token nearer to where it was, if all that it takes part in passes there."""
        trial = dict(self.now)
        others = [self.now[other] for group in GROUPS if name in group for other in group if other != name]
        cost = self._cost(name, self.now[name])
        for _, trial[name] in self._options(name, cost):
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
def _at(colour: Swatch, lightness: float) -> Swatch:
    return swatch(from_oklch(lightness, colour.chroma, colour.hue, colour.alpha))
