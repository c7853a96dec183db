"""Auditing one bundle."""

import asyncio
import io
from collections.abc import Sequence

from PIL import Image

from packs.knobs import KNOBS
from packs.tokens import MODES
from renderer.distance import VISIBLE, decode, is_blank
from renderer.errors import BundleFailedError
from renderer.facts import Facts
from renderer.job import Job
from renderer.legibility import Legibility, legibility_of
from service.audits.findings import Effect, Findings
from service.context import Context
from service.control import control_of, distance_between, ends, facts_for
from service.stimuli import survey_of, with_knobs
from worker.renders import Priority

MOST_LISTED = 20
_REDUCTION = 3  # A report's pictures are 480 px wide.


async def examine(context: Context, job: Job) -> tuple[Findings, bytes | None]:
    """The findings, and one strip of pictures: as drawn, themed light and dark, then both ends of each knob."""
    try:
        return await _examine(context, job)
    except BundleFailedError as error:
        return Findings(failure=str(error)), None


async def _examine(context: Context, job: Job) -> tuple[Findings, bytes]:
    async def view(job: Job) -> tuple[bytes, Facts]:
        return await asyncio.gather(context.renders.get(job, Priority.BATCH), facts_for(context, job, Priority.BATCH))

    survey = await survey_of(context, job, Priority.BATCH)
    picture, facts = await view(job)
    drawn = Findings(
        tokenised=survey.tokenised,
        literals=survey.literals[:MOST_LISTED],
        webgl=any(name.startswith(("webgl", "experimental-webgl", "webgpu")) for name in facts.contexts),
        canvas=bool(facts.contexts),
        blocked=facts.blocked[:MOST_LISTED],
        errors=facts.errors,
        blank=await asyncio.to_thread(is_blank, picture),
    )
    if drawn.blank:
        return drawn, await asyncio.to_thread(_strip, [picture])

    # A set pins all seven knobs, so this is the page that each knob is tried on.
    pinned = with_knobs(job, survey.position)
    effects, extremes = {}, []
    for knob in KNOBS:
        control = await control_of(context, ends(pinned, knob), [knob], Priority.BATCH)
        effects[knob] = Effect(visible=not control.invisible, strength=control.varied[knob], leaks=control.leaks())
        extremes += [await view(end) for end in ends(pinned, knob)]
    warm, fresh = await context.renders.get(pinned, Priority.BATCH), await context.renders.fresh(pinned)
    light, dark = (pinned.model_copy(update={"look": pinned.look.model_copy(update={"mode": mode})}) for mode in MODES)
    views = [(picture, facts), await view(light), await view(dark)]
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


def _faintest(views: Sequence[tuple[bytes, Facts]]) -> Legibility | None:
    found = (item for picture, facts in views for item in legibility_of(facts.runs, decode(picture)))
    return min(found, key=lambda item: item.ratio, default=None)


def _strip(pictures: Sequence[bytes]) -> bytes:
    tiles = [Image.open(io.BytesIO(picture)).reduce(_REDUCTION) for picture in pictures]
    width, height = tiles[0].size
    strip = Image.new("RGB", (width, height * len(tiles)))
    for place, tile in enumerate(tiles):
        strip.paste(tile, (0, place * height))
    strip.save(encoded := io.BytesIO(), "webp", quality=80, method=0)
    return encoded.getvalue()
