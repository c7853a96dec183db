"""The knob space as arrays. Axis 0 is the knobs, in the order of `KNOBS`, padded to the longest."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from packs.knobs import KNOBS, Vector

type Array = NDArray[np.floating]

NAMES = tuple(KNOBS)
ORDERED = tuple(index for index, name in enumerate(NAMES) if KNOBS[name].ordered)
TYPOGRAPHY = NAMES.index("typography")
TOPS = np.array([knob.top for knob in KNOBS.values()])
LEVELS = np.arange(TOPS.max() + 1, dtype=float)
EXISTS = np.less_equal(LEVELS, TOPS[:, None])


def gap(knob: int, one: ArrayLike, other: ArrayLike) -> Array:
    """Distance on one knob, from 0 to 1. Two type systems are the same or wholly apart."""
    steps = _steps(one, other)
    return np.asarray(np.minimum(steps, 1) if knob == TYPOGRAPHY else steps / TOPS[knob])


def gaps(one: ArrayLike, other: ArrayLike) -> Array:
    """`gap` for every knob. The last axis is the knobs, and the others broadcast."""
    steps = _steps(one, other)
    return np.asarray(np.minimum(steps / np.where(np.arange(len(NAMES)) == TYPOGRAPHY, 1, TOPS), 1))


def near(knob: int, one: ArrayLike, other: ArrayLike) -> NDArray[np.bool_]:
    """Whether two levels are within one level of each other. Type systems must be the same."""
    return np.asarray(_steps(one, other) <= (0 if knob == TYPOGRAPHY else 1))


def as_array(vectors: Iterable[Vector]) -> Array:
    """One row for each vector. An unset knob is NaN."""
    return np.array([[getattr(vector, name) for name in NAMES] for vector in vectors], dtype=float)


def as_vector(levels: Iterable[float]) -> Vector:
    return Vector(**dict(zip(NAMES, map(float, levels), strict=True)))


def _steps(one: ArrayLike, other: ArrayLike) -> Array:
    return np.asarray(np.abs(np.asarray(one, float) - np.asarray(other, float)))
