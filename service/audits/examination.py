"""Auditing one bundle."""

import asyncio
import io
from collections.abc import Sequence

from PIL import Image

from core.errors import BundleFailedError
from packs.knobs import KNOBS
from packs.tokens import MODES
from renderer.job import Job
from renderer.measure.legibility import Legibility, legibility_of
from renderer.measure.measurements import Measurements
from renderer.pictures.distance import VISIBLE, decode, is_blank
from service.audits.findings import Effect, Findings
from service.context import Context
from service.sets.control import control_of, distance_between, ends
from service.stimuli.inspection import measurements_for, survey_of
from service.stimuli.jobs import with_knobs
from worker.renders import Priority

MOST_LISTED = 20
_REDUCTION = 3  # A report's pictures are 480 px wide.


async def examine(context: Context, job: Job) -> tuple[Findings, bytes | None]:
    """The findings, and one strip of pictures: as drawn, themed light and dark, then both ends of each knob."""
    mode = job.look.mode
    scene = Findings(viewport=f"{job.frame.width}x{job.frame.height}", mode=mode or "light", as_drawn=mode is None)
    try:
        return await _examine(context, job, scene)
    except BundleFailedError as error:
        return scene.model_copy(update={"failure": str(error)}), None


async def _examine(context: Context, job: Job, scene: Findings) -> tuple[Findings, bytes]:
    async def view(job: Job) -> tuple[bytes, Measurements]:
        return await asyncio.gather(
            context.renders.get(job, Priority.BATCH), measurements_for(context, job, Priority.BATCH)
        )

    survey = await survey_of(context, job, Priority.BATCH)
    picture, measurements = await view(job)
    drawn = Findings(
        viewport=scene.viewport,
        mode=job.look.mode or survey.mode,
        as_drawn=scene.as_drawn,
        tokenised=survey.tokenised,
        literals=survey.literals[:MOST_LISTED],
        webgl=any(name.startswith(("webgl", "experimental-webgl", "webgpu")) for name in measurements.contexts),
        webgl_share=measurements.webgl,
        canvas=bool(measurements.contexts),
        blocked=measurements.blocked[:MOST_LISTED],
        errors=measurements.errors,
        blank=await asyncio.to_thread(is_blank, picture),
    )
    if drawn.blank:
        return drawn, await asyncio.to_thread(_strip, [picture])

    effects, extremes = {}, []
    for knob in KNOBS:
        control = await control_of(context, ends(job, knob), [knob], Priority.BATCH)
        effects[knob] = Effect(visible=not control.invisible, strength=control.varied[knob], leaks=control.leaks())
        extremes += [await view(end) for end in ends(job, knob)]
    pinned = with_knobs(job, survey.position)  # As in an elicitation, which sets all seven.
    warm, fresh = await context.renders.get(pinned, Priority.BATCH), await context.renders.fresh(pinned)
    light, dark = (pinned.model_copy(update={"look": pinned.look.model_copy(update={"mode": mode})}) for mode in MODES)
    views = [(picture, measurements), await view(light), await view(dark)]
    clipped = {piece.text: piece for _, seen in (*views, *extremes) for piece in seen.clipped if not piece.ellipsis}
    themed = {
        "knobs": effects,
        "both_modes": await distance_between(context, (light, dark), Priority.BATCH) >= VISIBLE,
        "clipped": tuple(clipped.values())[:MOST_LISTED],
        "lowest_contrast": await asyncio.to_thread(_faintest, views),
        "repeats": warm == fresh,
    }
    strip = await asyncio.to_thread(_strip, [picture for picture, _ in (*views, *extremes)])
    return drawn.model_copy(update=themed), strip


def _faintest(views: Sequence[tuple[bytes, Measurements]]) -> Legibility | None:
    found = (item for picture, measurements in views for item in legibility_of(measurements.runs, decode(picture)))
    return min(found, key=lambda item: item.ratio, default=None)


def _strip(pictures: Sequence[bytes]) -> bytes:
    tiles = [Image.open(io.BytesIO(picture)).reduce(_REDUCTION) for picture in pictures]
    width, height = tiles[0].size
    strip = Image.new("RGB", (width, height * len(tiles)))
    for place, tile in enumerate(tiles):
        strip.paste(tile, (0, place * height))
    strip.save(encoded := io.BytesIO(), "webp", quality=80, method=0)
    return encoded.getvalue()
