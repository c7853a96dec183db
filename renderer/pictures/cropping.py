"""The part of some pictures that best shows how they differ, when each has only a small space."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from PIL import Image

from renderer.pictures.distance import UNIT, VISIBLE, delta, oklab

PLAIN = 2.5 * VISIBLE
"""The distance from which a difference is seen without looking for it, so that no closer view is needed."""
ZOOMS = (0.7, 1.0)  # Closer views, in shown pixels to a CSS pixel of the page.
STRIDE = 8  # Shown pixels between the places that are tried.
NEARLY = 0.9  # A crop with this share of the best distance wins if it is wider, or nearer to where reading starts.


@dataclass(frozen=True)
class Crop:
    """In shares of the picture's width and height."""

    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class View:
    crop: Crop
    distance: float | None
    """Between the two pictures that are most alike, as they are shown. None for a single picture."""


def best_view(pictures: Sequence[bytes], css_width: int, space: tuple[int, int]) -> View:
    """The widest view in which all are plainly different. Failing that, the one in which they differ most."""
    images = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    views = []
    for view in _views(images, css_width, space):
        if view.distance is None or view.distance >= PLAIN:
            return view
        views.append(view)
    most = max(view.distance or 0 for view in views)
    return next(view for view in views if (view.distance or 0) >= NEARLY * most)


def _views(images: Sequence[Image.Image], css_width: int, space: tuple[int, int]) -> Iterator[View]:
    """From the whole width to the closest."""
    for width in (space[0], *(round(css_width * zoom) for zoom in ZOOMS if css_width * zoom * NEARLY > space[0])):
        height = max(round(images[0].height * width / images[0].width), 1)
        across, down = space[0], min(space[1], height)
        if len(images) < 2:
            yield View(Crop(0, 0, 1, down / height), None)
            return
        apart = _least_distances([it.resize((width, height), Image.Resampling.BOX) for it in images], across, down)
        enough = apart >= min(PLAIN, NEARLY * apart.max())
        column = _place(enough.any(axis=0))
        row = _place(enough[:, column])
        crop = Crop(column * STRIDE / width, row * STRIDE / height, across / width, down / height)
        yield View(crop, round(float(apart[row, column]), 2))


def _place(enough: np.ndarray) -> int:
    """The page's own edge, where reading starts, if that will do. Otherwise the middle, which centres what differs."""
    places = np.flatnonzero(enough)
    return 0 if enough[0] else int(places[len(places) // 2])


def _least_distances(images: Sequence[Image.Image], across: int, down: int) -> np.ndarray:
    """[row, column] of each place for the window: what `distances` gives for the closest pair there."""
    labs = [oklab(np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32)) for image in images]
    pooled = []
    for first, second in combinations(labs, 2):
        cubes = (delta(first, second) ** 3).reshape(images[0].height, images[0].width)
        sums = np.pad(cubes, ((1, 0), (1, 0))).cumsum(axis=0, dtype=np.float64).cumsum(axis=1)
        within = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
        pooled.append(within[::STRIDE, ::STRIDE])
    return np.asarray(np.cbrt(np.min(pooled, axis=0).clip(0)) / UNIT)
