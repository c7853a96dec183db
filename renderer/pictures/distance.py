"""How far apart pictures look, in OKLab (https://bottosson.github.io/posts/oklab/)."""

import io
from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from PIL import Image

type Pixels = NDArray[np.uint32]
"""Rows of pixels, each the bytes R, G, B and 255, so that one comparison tests a whole pixel."""

VISIBLE = 1.0
"""The distance from which two cards can be told apart. `UNIT` puts it at 1."""
UNIT = 0.3  # The pooled difference of the faintest pairs that could be told apart; see docs/control.md.
CELL = 2  # CSS pixels to a side. Four cards on one screen are seen at half size.
# The room's light on the screen. Without it OKLab puts #000 as far from #010101 as #fff is from #e9e9e9.
FLARE = 0.01

_CODES = np.arange(256) / 255
_LIGHT = np.where(_CODES <= 0.04045, _CODES / 12.92, ((_CODES + 0.055) / 1.055) ** 2.4)
_SEEN = (FLARE + (1 - FLARE) * _LIGHT).astype(np.float32)
_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ],
    np.float32,
)
_TO_LAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ],
    np.float32,
)


def decode(picture: bytes, reduce: int = 1) -> Pixels:
    """The pixels of a PNG, WebP or JPEG, averaged over squares of `reduce` to a side."""
    with Image.open(io.BytesIO(picture)) as opened:
        image = opened if opened.mode == "RGB" else opened.convert("RGB")
        if reduce > 1:
            image = image.reduce(reduce)
        return np.frombuffer(image.tobytes("raw", "RGBX"), np.uint32).reshape(image.height, image.width)


def as_seen(picture: bytes, css_width: int) -> Pixels:
    """A picture of a viewport that is `css_width` wide, at the size that `distances` expects."""
    with Image.open(io.BytesIO(picture)) as image:
        return decode(picture, round(CELL * image.width / css_width))


def oklab(pixels: Pixels) -> NDArray[np.float32]:
    """Rows L, a and b for a flat array of pixels."""
    light = _SEEN.take(pixels.view(np.uint8).reshape(-1, 4)[:, :3].T)
    # Not `@`: BLAS would start threads for a 3 x 3 matrix, and take the browser's cores.
    lab: NDArray[np.float32] = np.einsum("ij,jn->in", _TO_LAB, np.cbrt(np.einsum("ij,jn->in", _TO_CONES, light)))
    return lab


def delta(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.float32]:
    """The OKLab difference at each pixel."""
    gap = first - second
    difference: NDArray[np.float32] = np.sqrt(np.einsum("in,in->n", gap, gap))
    return difference


def distances(pictures: Sequence[Pixels]) -> dict[tuple[int, int], float]:
    """The distance between each pair of pictures from `as_seen`, over the area that all of them cover.

    It is the cube root of the sum of cubed differences. A sum, unlike a mean, is not thinned by empty canvas, and the
    cube lets a few corners that change much weigh as much as a whole screen that changes a little.
    """
    height, width = (min(picture.shape[axis] for picture in pictures) for axis in (0, 1))
    flat = [picture[:height, :width].ravel() for picture in pictures]
    # Screens are mostly flat colour, so convert one pixel for each stretch in which no picture changes.
    turns = np.zeros(height * width, bool)
    turns[0] = True
    for pixels in flat:
        turns[1:] |= pixels[1:] != pixels[:-1]
    starts = np.flatnonzero(turns)
    lengths = np.diff(starts, append=turns.size).astype(np.float32)
    labs = [oklab(pixels[starts]) for pixels in flat]
    found = {}
    for first, second in combinations(range(len(labs)), 2):
        difference = delta(labs[first], labs[second])
        pooled = (difference * difference * difference * lengths).sum(dtype=np.float64)
        found[first, second] = round(float(np.cbrt(pooled)) / UNIT, 2)
    return found


def is_blank(picture: bytes) -> bool:
    """Whether a picture is one flat colour."""
    pixels = decode(picture)
    return bool((pixels == pixels[0, 0]).all())
