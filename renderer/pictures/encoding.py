"""From the browser's frame to the picture that was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import ceil, floor

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from core.errors import InputError
from renderer.job import Frame
from renderer.pictures.bitmap import Bitmap

MASK = "#ff00ff"
_LONGEST_SIDES = frozendict(webp=("WebP", 16383), jpeg=("JPEG", 65500))
_OPTIONS: frozendict[str, dict[str, int]] = frozendict(
    webp={"quality": 92, "method": 0},
    jpeg={"quality": 92, "subsampling": 0},  # Subsampling would smear coloured text and hairlines.
)


@dataclass(frozen=True)
class Screenshot:
    data: bytes
    is_final: bool
    """Not where another job could have had the same frame as a `Bitmap`: both must end as the same bytes."""

    def image(self) -> Image.Image:
        return Image.open(BytesIO(self.data)).convert("RGB")

    def pixels(self) -> NDArray[np.uint8]:
        return np.asarray(self.image())

    def png(self) -> bytes:
        return self.data if self.is_final else Bitmap.of(self.image()).png()


type Shot = Bitmap | Screenshot


def encode_picture(shot: Shot, frame: Frame, masks: Sequence[Sequence[float]]) -> bytes:
    """`masks` are left, top, right and bottom in CSS pixels."""
    if frame.format == "png" and frame.thumbnail is None and not masks:
        return shot.png()
    picture = shot.image()
    for box in masks:
        left, top, right, bottom = (side * frame.scale for side in box)
        if right > left and bottom > top:
            ImageDraw.Draw(picture).rectangle((floor(left), floor(top), ceil(right) - 1, ceil(bottom) - 1), MASK)
    if frame.thumbnail and frame.thumbnail < picture.width:
        size = (frame.thumbnail, max(round(picture.height * frame.thumbnail / picture.width), 1))
        picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=1.5)
    if frame.format == "png":
        return Bitmap.of(picture).png()
    name, longest = _LONGEST_SIDES[frame.format]
    if max(picture.size) > longest:
        raise InputError(
            f"{name} holds {longest:,} pixels a side, and this picture has {max(picture.size):,}: use PNG.",
            field="format",
            allowed=("png",),
        )
    written = BytesIO()
    picture.save(written, frame.format, **_OPTIONS[frame.format])
    return written.getvalue()
