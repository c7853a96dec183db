"""Which pixels of a picture changed, where, and by how much."""

import io
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pydantic import BaseModel, ConfigDict
lazy from scipy import ndimage  # A fifth of a second to import, which an unchanged suite never pays.

from renderer.pictures.distance import Pixels, decode, delta, oklab

ROUNDING = 0.005
"""In OKLab: just over one 8-bit step in every channel, by which two processors may round an edge differently."""
MAX_REGIONS = 20
_NEAR = 12  # Pixels. Changes this close are one region, so a word is not reported letter by letter.
_BAND = 1 << 20  # Pixels converted at once, which bounds memory on a long page.
_STRONG = 0.05  # From here a change is painted solid. `#fff` against `#f5f5f5` is 0.03.
_INK = (225, 29, 110)
_PALETTE = bytes([255, 255, 255, *_INK, *_INK])
_OPACITY = bytes([0, 110, 255])


class Region(BaseModel):
    """A box around changes that lie together, in pixels of the picture."""

    model_config = ConfigDict(frozen=True)

    x: int
    y: int
    width: int
    height: int
    pixels: int


class Difference(BaseModel):
    model_config = ConfigDict(frozen=True)

    pixels: int
    """How many changed. One that only one of the pictures has counts."""
    share: float
    largest: float
    """The largest OKLab difference: 0 is none, and about 0.8 is black against white."""
    before: tuple[int, int]
    """Width and height."""
    after: tuple[int, int]
    regions: tuple[Region, ...]
    """The largest, largest first."""


@dataclass(frozen=True)
class Diff:
    difference: Difference
    marks: NDArray[np.uint8]
    """For each pixel: 0 unchanged, 1 changed a little, 2 changed much."""

    def overlay(self) -> bytes:
        """A PNG to lay over either picture: clear where nothing changed."""
        image, encoded = Image.fromarray(self.marks), io.BytesIO()
        image.putpalette(_PALETTE)
        image.save(encoded, "png", transparency=_OPACITY, compress_level=3)
        return encoded.getvalue()


def diff(before: bytes, after: bytes, tolerance: float = ROUNDING) -> Diff:
    """Compare two encoded pictures, aligned at the top left. A pixel has changed if it moved more than `tolerance`."""
    old, new = decode(before), decode(after)
    height, width = np.minimum(old.shape, new.shape)
    marks = np.zeros(np.maximum(old.shape, new.shape).tolist(), np.uint8)
    marks[: old.shape[0], : old.shape[1]] = marks[: new.shape[0], : new.shape[1]] = 2
    largest, rows = 0.0, max(1, _BAND // width)
    for top in range(0, height, rows):
        band = np.s_[top : min(top + rows, height), :width]
        moved = _moved(old[band], new[band])
        marks[band] = (moved > tolerance).view(np.uint8) + (moved > max(tolerance, _STRONG))
        largest = max(largest, float(moved.max()))
    pixels = int(np.count_nonzero(marks))
    difference = Difference(
        pixels=pixels,
        share=round(pixels / marks.size, 6),
        largest=round(largest, 4),
        before=(old.shape[1], old.shape[0]),
        after=(new.shape[1], new.shape[0]),
        regions=_regions(marks) if pixels else (),
    )
    return Diff(difference, marks)


def _moved(old: Pixels, new: Pixels) -> NDArray[np.float32]:
    moved, unlike = np.zeros(old.shape, np.float32), old != new
    moved[unlike] = delta(oklab(old[unlike]), oklab(new[unlike]))
    return moved


def _regions(marks: NDArray[np.uint8]) -> tuple[Region, ...]:
    padded = np.pad(marks > 0, [(0, -side % _NEAR) for side in marks.shape])
    cells = padded.reshape(-1, _NEAR, padded.shape[1] // _NEAR, _NEAR)
    counts = cells.sum(axis=1, dtype=np.int32).sum(axis=2)
    labels, _ = ndimage.label(counts, np.ones((3, 3)))
    sizes, boxes = np.bincount(labels.ravel(), counts.ravel())[1:], ndimage.find_objects(labels)
    regions = []
    for index in np.argsort(-sizes, kind="stable")[:MAX_REGIONS]:
        down, across = boxes[index]
        own = cells[down, :, across] & (labels[down, across] == index + 1)[:, None, :, None]
        ys = np.flatnonzero(own.any(axis=(2, 3))) + down.start * _NEAR
        xs = np.flatnonzero(own.any(axis=(0, 1))) + across.start * _NEAR
        regions.append(
            Region(x=xs[0], y=ys[0], width=xs[-1] - xs[0] + 1, height=ys[-1] - ys[0] + 1, pixels=sizes[index])
        )
    return tuple(regions)
