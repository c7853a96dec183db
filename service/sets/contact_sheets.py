"""Contact sheets: labelled stimuli of one bundle, side by side in one picture."""

import asyncio
import re
from collections.abc import Collection, Sequence
from functools import cache
from io import BytesIO
from pathlib import PurePath

from PIL import Image, ImageDraw, ImageFont
from pydantic import BaseModel, ConfigDict

from packs.fonts import FONT_DIR
from packs.knobs import KNOBS, Vector
from renderer.job import Format, Job
from service.context import Context
from service.stimuli.jobs import with_knobs
from service.stimuli.requests import StimulusRequest
lazy from service.stimuli.looks.themes import stored_theme

# A mid grey with no hue, so that the ground favours neither a light nor a dark card, nor any brand.
_GROUND, _INK, _QUIET = "#d4d4d4", "#141414", "#4d4d4d"
_GAP, _HEAD, _LABEL = 32, 116, 38  # Pixels: between cells, above the first row, above each picture.
_PICTURES = (2880, 12_000)  # The most that a row is wide and a column high. WebP ends at 16,383.
_NARROWEST = 340  # Of a cell: room for a label that names two knobs.


class Cell(BaseModel):
    model_config = ConfigDict(frozen=True)

    label: str
    knobs: Vector


class Sheet(BaseModel):
    model_config = ConfigDict(frozen=True)

    title: str
    caption: str
    job: Job
    """What the cells share: all but the knobs."""
    columns: int
    cells: tuple[Cell | None, ...]
    """Row by row. `None` leaves a place empty."""

    def job_of(self, cell: Cell) -> Job:
        return with_knobs(self.job, cell.knobs)


def label_of(knobs: Vector, names: Collection[str]) -> str:
    """As in "radius 4 pill · density 0.67"."""
    return " · ".join(
        f"{name} {level:g} {KNOBS[name].levels[int(level)]}" if level.is_integer() else f"{name} {level:g}"
        for name, level in knobs.levels().items()
        if name in names
    )


def base_label(context: Context, request: StimulusRequest) -> str:
    """What the knobs start from. A job knows that only by its digest."""
    if request.theme is None:
        return f"pack {request.pack}" if request.pack else "as drawn"
    stored = re.fullmatch("[0-9a-f]{64}", request.theme)
    return f"theme {stored_theme(context, request.theme).name if stored else PurePath(request.theme).name}"


def caption_of(job: Job, base: str, varied: Collection[str]) -> str:
    """What is held."""
    held = label_of(job.look.knobs, KNOBS.keys() - varied)
    size = f"{job.frame.width}x{job.frame.height}"
    return " · ".join(filter(None, (base, size, job.look.mode, job.look.brand, job.look.font, held)))


def columns_for(job: Job, cells: int) -> int:
    """Upright pictures stand in one row, and others in two."""
    return cells if job.frame.height > job.frame.width else -(-cells // 2)


async def draw_sheet(context: Context, sheet: Sheet, format: Format = "png") -> bytes:
    pictures = await asyncio.gather(*(context.renders.get(sheet.job_of(cell)) for cell in sheet.cells if cell))
    return await asyncio.to_thread(_drawn, sheet, pictures, format)


def _drawn(sheet: Sheet, pictures: Sequence[bytes], format: Format) -> bytes:
    images = [Image.open(BytesIO(picture)) for picture in pictures]  # Reads their sizes, and decodes nothing yet.
    rows = -(-len(sheet.cells) // sheet.columns)
    widest, highest = (max(image.size[axis] for image in images) for axis in (0, 1))
    scale = min(1, _PICTURES[0] / sheet.columns / widest, _PICTURES[1] / rows / highest)
    width, height = max(_NARROWEST, round(widest * scale)), round(highest * scale) + _LABEL
    canvas = Image.new("RGB", (_GAP + sheet.columns * (width + _GAP), _HEAD + rows * (height + _GAP)), _GROUND)
    _write(canvas, sheet.title, (_GAP, 28), canvas.width - 2 * _GAP, 32)
    _write(canvas, sheet.caption, (_GAP, 72), canvas.width - 2 * _GAP, 20, quiet=True)
    places = [(place, cell) for place, cell in enumerate(sheet.cells) if cell]
    for (place, cell), image in zip(places, images, strict=True):
        row, column = divmod(place, sheet.columns)
        left, top = _GAP + column * (width + _GAP), _HEAD + row * (height + _GAP)
        _write(canvas, cell.label, (left, top), width, 24)
        size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
        canvas.paste(image.convert("RGB").resize(size, Image.Resampling.LANCZOS, reducing_gap=2), (left, top + _LABEL))
        image.close()
    canvas.save(encoded := BytesIO(), format, quality=90, compress_level=2, method=1)
    return encoded.getvalue()


def _write(canvas: Image.Image, text: str, at: tuple[int, int], room: int, size: int, *, quiet: bool = False) -> None:
    """One line, set smaller where it would not fit."""
    weight = "Regular" if quiet else "SemiBold"
    text = " ".join(text.split())
    fitting = int(size * room / max(room, _font(weight, size).getlength(text)))
    ImageDraw.Draw(canvas).text(at, text, _QUIET if quiet else _INK, _font(weight, max(8, fitting)))


@cache
def _font(weight: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_DIR / "inter" / f"Inter-{weight}.ttf", size)
