"""Gate I: statuses, and the series of a chart, stay apart for people who lack one kind of cone."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from coloraide import Color

from packs.colour.maths import Rgb, Swatch, over, swatch
from packs.colour.pairs import Colours
from packs.gates.report import Failure, floored
from packs.tokens import CHARTS, STATUSES, Mode

APART = 0.05  # In OKLab; about two and a half just-noticeable differences.
DEFICIENCIES = ("protan", "deutan", "tritan")
GROUPS = (STATUSES, CHARTS)


def closest(one: Swatch, other: Swatch, card: Swatch) -> tuple[float, str]:
    """The least distance between two colours on a card, and the deficiency that gives it."""
    seen = (_simulated(over(colour, card).rgb) for colour in (one, other))
    return min(zip(map(math.dist, *seen, strict=False), DEFICIENCIES, strict=True))


def vision_failures(colours: Colours, mode: Mode) -> Iterator[Failure]:
    card = colours.get("card") or swatch("#ffffff")
    for group in GROUPS:
        for one, other in combinations([name for name in group if name in colours], 2):
            distance, deficiency = closest(colours[one], colours[other], card)
            if distance < APART:
                shown = floored(distance, 3)
                message = f"{shown:g} from {one} under {deficiency} vision, below {APART:g}"
                yield Failure(gate="I", token=other, mode=mode, measured=shown, threshold=APART, message=message)


@lru_cache(maxsize=4096)
def _simulated(rgb: Rgb) -> tuple[list[float], ...]:
    linear = Color("srgb", rgb).convert("srgb-linear")
    return tuple(linear.filter(deficiency).convert("oklab").coords() for deficiency in DEFICIENCIES)
