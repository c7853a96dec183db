"""Values between a knob's whole levels. A curve lists one value for each level."""

from collections.abc import Sequence

Curve = Sequence[float]


def value_at(curve: Curve, level: float) -> float:
    below = min(int(level), len(curve) - 2)
    return curve[below] + (curve[below + 1] - curve[below]) * (level - below)


def level_of(curve: Curve, value: float) -> float:
    """The level at which a rising or falling curve has this value, or the nearer end."""
    sign = 1 if curve[-1] > curve[0] else -1
    for below in range(len(curve) - 1):
        if sign * value < sign * curve[below + 1]:
            return below + max((value - curve[below]) / (curve[below + 1] - curve[below]), 0)
    return len(curve) - 1
