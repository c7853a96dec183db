"""What a job gives, taken from a page: a picture, measurements, a survey, a snapshot or its gaps."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial

from core.errors import InputError
from packs.tokens import Base
from renderer.browser.typefaces import AddedFont, shipped_for
from renderer.gaps import GAPS, require_whole
from renderer.job import Frame, Job
from renderer.limits import Limits
from renderer.measure.measurements import measurements_of
from renderer.messages import BOXES, EXTENT, SNAPSHOT, WEBGL_SHARE
from renderer.pictures.encoding import Shot, encode_picture
from renderer.scenes.readability import Readability
from renderer.scenes.warm_page import SceneAnalysis, WarmPage
from renderer.theming.skin import skin_for

type Result = bytes | Callable[[], bytes]
"""Finished, or the work that is left once the page is free."""


async def result_of(
    job: Job, page: WarmPage, analysis: SceneAnalysis, base: Base | None, fonts: Sequence[AddedFont], limits: Limits
) -> Result:
    if job.kind == "gaps":
        return GAPS.dump_json(analysis.gaps)
    require_whole(analysis.gaps, page.allow_missing)
    if job.kind == "survey":
        return analysis.survey.model_dump_json().encode()
    if job.kind == "reactivity":
        return (await page.follows(analysis)).encode()
    skin = skin_for(analysis.survey, job.look, base)
    fonts = (*shipped_for(skin.layout), *fonts)
    await page.show(analysis, skin, fonts)
    readability = Readability(page, analysis, skin, fonts, partial(_shot, page, job.frame, limits))
    if job.kind == "picture":
        return await _picture(readability, job.frame)
    if job.kind == "snapshot":
        return (await page.tab.call(SNAPSHOT, skin.css)).encode(errors="replace")
    async with readability.mended() if skin.is_doubtful else nullcontext():
        measured = await page.tab.measure()
    unreadable = () if skin.is_doubtful else await readability.unreadable()
    measurements = measurements_of(
        measured, blocked=analysis.blocked, errors=analysis.errors, contexts=analysis.contexts
    )
    webgl = await page.tab.call(WEBGL_SHARE, None) if analysis.contexts else 0.0
    return (
        measurements.model_copy(update={"unreadable": unreadable, "webgl": round(webgl, 3)}).model_dump_json().encode()
    )


async def _picture(readability: Readability, frame: Frame) -> Result:
    tab = readability.page.tab
    masks = await tab.call(BOXES, {"selectors": frame.mask, "onPage": frame.full_page}) if frame.mask else []
    if None in masks:
        raise InputError(f"The mask {frame.mask[masks.index(None)]!r} is not a CSS selector.", field="mask")
    masked = [box for boxes in masks for box in boxes or ()]
    async with readability.mended() if readability.skin.is_doubtful else nullcontext(await readability.shoot()) as shot:
        return partial(encode_picture, shot, frame, masked)


async def _shot(page: WarmPage, frame: Frame, limits: Limits) -> Shot:
    extent = await page.tab.call(EXTENT, None) if frame.full_page else None
    if extent:
        limits.check_page(extent["height"], frame)
    return await page.tab.shoot(extent, sticky=page.is_sticky)
