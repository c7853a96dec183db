"""Sweeps: what one knob does, what two do together, and what a step of each would do."""

from itertools import product
from pathlib import Path

from pydantic import Field, field_validator

from core.errors import InputError
from packs.knobs import KNOBS, Knob, Vector
from service.context import Context
from service.sets.contact_sheets import Cell, Sheet, base_label, caption_of, columns_for, label_of
from service.stimuli.jobs import job_for, position_of
from service.stimuli.requests import KnobNames, StimulusRequest, require_free


class SweepRequest(StimulusRequest):
    """Stimuli around a vector. A knob that is neither varied nor given is left alone."""

    vary: KnobNames = Field(
        (), description="One knob gives all its levels, two a grid, and none a step down and up for every knob."
    )

    @field_validator("vary")
    @classmethod
    def _fits_a_sheet(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if len(names) > 2:
            raise InputError(f"A sweep varies one knob or two, and not {len(names)}.", field="vary")
        return names


async def plan_sweep(context: Context, request: SweepRequest, folder: Path | None = None) -> Sheet:
    """Renders no picture."""
    require_free(request, request.vary)
    job = await job_for(context, request, folder)
    cells: list[Cell | None]
    if request.vary:
        levels = [range(len(KNOBS[name].levels)) for name in request.vary]
        cells = [_cell(request.knobs, dict(zip(request.vary, each, strict=True))) for each in product(*levels)]
        columns = len(levels[1]) if len(levels) > 1 else columns_for(job, len(cells))
    else:
        position = (await position_of(context, job, pack=request.pack)).levels()
        free = (knob for knob in KNOBS.values() if not (request.font and knob.name == "typography"))
        cells = [cell for knob in free for cell in _steps(request.knobs, knob, position[knob.name])]
        columns = 3
    title = f"{Path(request.bundle).name}: {' by '.join(request.vary) or 'a step down and up'}"
    caption = caption_of(job, base_label(context, request), request.vary)
    return Sheet(title=title, caption=caption, job=job, columns=columns, cells=tuple(cells))


def _steps(knobs: Vector, knob: Knob, level: float) -> tuple[Cell | None, Cell, Cell | None]:
    """An end has no step beyond it. Typography has no ends, so it goes round."""
    down, up = (
        min(max(level + step, 0), knob.top) if knob.ordered else (level + step) % len(knob.levels) for step in (-1, 1)
    )
    here = Cell(label=f"now: {label_of(Vector.of({knob.name: level}), KNOBS)}", knobs=knobs)
    return (
        _cell(knobs, {knob.name: down}) if down != level else None,
        here,
        _cell(knobs, {knob.name: up}) if up != level else None,
    )


def _cell(knobs: Vector, levels: dict[str, float]) -> Cell:
    moved = Vector.of(levels).over(knobs)
    return Cell(label=label_of(moved, levels), knobs=moved)
