"""Which four vectors a set shows."""

import random
from collections.abc import Sequence

from packs.knobs import KNOBS, Knob, Vector

CARDS = 4

# The L4 orthogonal array: in any two of its columns, each pairing of levels occurs once.
_ORTHOGONAL = ((0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0))


def design(vary: Sequence[str], seed: int) -> list[Vector]:
    """Levels of the varied knobs alone, in the order shown. Each level of a knob is on as many cards as any other.

    Two or three knobs take their two ends, crossed so that their effects can be told apart. One knob takes four
    evenly spaced levels. So does each of four or more knobs, which four cards cannot cross.
    """
    chance = random.Random(str(seed))  # A number would lose its sign.
    knobs = [knob for knob in KNOBS.values() if knob.name in vary]
    if 1 < len(knobs) <= len(_ORTHOGONAL):
        pairs = [_spread(knob, 2, chance) for knob in knobs]
        columns = [[pair[side] for side in sides] for pair, sides in zip(pairs, _ORTHOGONAL, strict=False)]
    else:
        columns = [_spread(knob, CARDS, chance) for knob in knobs]
    cards = [
        Vector.of({knob.name: level for knob, level in zip(knobs, levels, strict=True)})
        for levels in zip(*columns, strict=True)
    ]
    chance.shuffle(cards)
    return cards


def _spread(knob: Knob, count: int, chance: random.Random) -> list[float]:
    """Levels from end to end, shuffled. A knob that has no ends gives a sample of its levels."""
    levels = [knob.top * step / (count - 1) for step in range(count)] if knob.ordered else range(knob.top + 1)
    return chance.sample(levels, count)
