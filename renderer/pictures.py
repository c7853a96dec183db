"""From the browser's PNG to the picture that was asked for."""

from collections.abc import Sequence
from io import BytesIO
from math import ceil, floor

from PIL import Image, ImageDraw

from packs.errors import InputError
from renderer.job import Frame

MASK = "#ff00ff"
_WEBP_SIDE = 16383
_OPTIONS: dict[str, dict[str, int]] = {
    "png": {"compress_level": 1},
    "webp": {"quality": 92, "method": 0},
    "jpeg": {"quality": 92, "subsampling": 0},  # Subsampling would smear coloured text and hairlines.
}


def is_as_shot(frame: Frame) -> bool:
    return frame.format == "png" and frame.thumbnail is None and not frame.mask


def develop(png: bytes, frame: Frame, masks: Sequence[Sequence[float]]) -> bytes:
    """`masks` are left, top, right and bottom in CSS pixels."""
    picture = Image.open(BytesIO(png)).convert("RGB")
    for box in masks:
        left, top, right, bottom = (side * frame.scale for side in box)
        if right > left and bottom > top:
            ImageDraw.Draw(picture).rectangle((floor(left), floor(top), ceil(right) - 1, ceil(bottom) - 1), MASK)
    if frame.thumbnail and frame.thumbnail < picture.width:
        size = (frame.thumbnail, max(round(picture.height * frame.thumbnail / picture.width), 1))
        picture = picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=1.5)
    if frame.format == "webp" and max(picture.size) > _WEBP_SIDE:
        raise InputError(f"WebP holds {_WEBP_SIDE} pixels a side, and this picture has {max(picture.size)}: use PNG.")
    written = BytesIO()
    picture.save(written, frame.format, **_OPTIONS[frame.format])
    return written.getvalue()
