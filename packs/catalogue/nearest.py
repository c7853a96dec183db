"""The packs that are nearest to a vector, each with how it differs in plain words."""

import math
from collections.abc import Iterable, Mapping

from pydantic import BaseModel, ConfigDict, Field

from core.errors import InputError
from packs.knobs import KNOBS, Knob, Vector, knob_named
from packs.limits import Limits
from packs.pack import Pack

CLOSE = 0.2  # About three quarters of a level on every ordered knob.

_LESS_AND_MORE = frozendict(
    contrast=("softer", "starker"),
    radius=("squarer", "rounder"),
    shadow=("flatter", "deeper"),
    border=("fainter", "heavier"),
    density=("roomier", "tighter"),
    chroma=("greyer", "more colourful"),
)


class Match(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: str
    name: str
    description: str
    position: Vector
    distance: float = Field(description="0 is the same vector, and 1 the far end of every knob.")
    close: bool
    knobs: Mapping[str, str] = Field(description="How the pack compares on each knob that was given.")


class Shortlist(BaseModel):
    model_config = ConfigDict(frozen=True)

    matches: tuple[Match, ...]
    close: bool = Field(description="Whether the best match is close.")
    advice: str | None = Field(description="Why not, and what to do.")


def distance(one: Vector, other: Vector, weights: Mapping[str, float] | None = None) -> float:
    """The weighted mean gap over the knobs that both set. Each is scaled to 0..1, and typography is 0 or 1."""
    return _distance(one.levels(), other.levels(), _weights(weights))


def nearest(
    packs: Iterable[Pack],
    vector: Vector,
    weights: Mapping[str, float] | None = None,
    limits: Limits | None = None,
    count: int = 3,
) -> Shortlist:
    """A knob without a weight has weight 1. A pack outside the limits is never returned."""
    wanted, weighted = vector.levels(), _weights(weights)
    allowed = (pack for pack in packs if limits is None or limits.allows(pack.position))
    scored = ((_distance(wanted, pack.position.levels(), weighted), pack) for pack in allowed)
    best = sorted(scored, key=lambda found: (round(found[0], 9), found[1].id))[:count]
    matches = tuple(_match(pack, gap, wanted, weighted) for gap, pack in best)
    if matches and matches[0].close:
        return Shortlist(matches=matches, close=True, advice=None)
    why = "No pack is within these limits"
    if matches:
        why = f"No pack is close: {matches[0].name} is {matches[0].distance:.2f} away, and close is up to {CLOSE:g}"
    return Shortlist(matches=matches, close=False, advice=f"{why}. Mint one at this vector with `fourup packs mint`.")


def weights_with(weights: Mapping[str, float], font: str | None) -> Mapping[str, float]:
    """A held font takes the place of a pack's own, so which that is does not count."""
    return {**weights, "typography": 0} if font else weights


def _weights(given: Mapping[str, float] | None) -> dict[str, float]:
    weights = dict.fromkeys(KNOBS, 1.0) | {knob_named(name).name: weight for name, weight in (given or {}).items()}
    for name, weight in weights.items():
        if not (math.isfinite(weight) and weight >= 0):
            raise InputError(f"The weight of {name} is {weight}: give a number from 0 up.", field=f"weights.{name}")
    heaviest = max(weights.values()) or 1
    return {name: weight / heaviest for name, weight in weights.items()}


def _distance(one: Mapping[str, float], other: Mapping[str, float], weights: Mapping[str, float]) -> float:
    gaps = total = 0.0
    for name, level in one.items():
        if name in other:
            knob = KNOBS[name]
            gaps += weights[name] * (abs(level - other[name]) / knob.top if knob.ordered else level != other[name])
            total += weights[name]
    return gaps / total if total else 0.0


def _match(pack: Pack, gap: float, wanted: Mapping[str, float], weights: Mapping[str, float]) -> Match:
    has = pack.position.levels()
    return Match(
        id=pack.id,
        name=pack.name,
        description=pack.description,
        position=pack.position,
        distance=round(gap, 4),
        close=gap <= CLOSE,
        knobs={name: _compare(KNOBS[name], has[name], wanted[name], weights[name]) for name in wanted if name in has},
    )


def _compare(knob: Knob, has: float, wanted: float, weight: float) -> str:
    own, asked = (knob.levels[int(level + 0.5)] for level in (has, wanted))
    gap = abs(has - wanted)
    if weight == 0:
        return f"{own.capitalize()}; this knob was given no weight."
    if gap <= 0.5:
        return f"{own.capitalize()}, as wanted."
    if not knob.ordered:
        return f"{own.capitalize()} rather than {asked}."
    degree = "a little" if gap / knob.top < 0.4 else "much"
    return f"{own.capitalize()}: {degree} {_LESS_AND_MORE[knob.name][has > wanted]} than wanted."
