"""What a job gives, taken from a page: a picture, measurements, a survey or a snapshot."""

from collections.abc import Callable, Sequence
from functools import partial

from core.errors import InputError
from packs.tokens import Base
from renderer.browser.typefaces import AddedFont, shipped_for
from renderer.job import Frame, Job
from renderer.limits import Limits
from renderer.measure.measurements import measurements_of
from renderer.messages import BOXES, HEIGHT, SNAPSHOT
from renderer.pictures.encoding import encode_picture
from renderer.scenes.warm_page import SceneAnalysis, WarmPage
from renderer.theming.skin import skin_for

type Result = bytes | Callable[[], bytes]
"""Finished, or the work that is left once the page is free."""


async def result_of(
    job: Job, page: WarmPage, analysis: SceneAnalysis, base: Base | None, fonts: Sequence[AddedFont], limits: Limits
) -> Result:
    if job.kind == "survey":
        reactive = await page.follows(analysis) != "nothing"
        return analysis.survey.model_copy(update={"reactive": reactive}).model_dump_json().encode()
    skin = skin_for(analysis.survey, job.look, base)
    await page.show(analysis, skin, (*shipped_for(skin.layout), *fonts))
    if job.kind == "picture":
        return await _picture(page, job.frame, limits)
    if job.kind == "snapshot":
        return (await page.tab.call(SNAPSHOT, skin.css)).encode(errors="replace")
    measured = await page.tab.measure()
    measurements = measurements_of(
        measured, blocked=analysis.blocked, errors=analysis.errors, contexts=analysis.contexts
    )
    return measurements.model_dump_json().encode()


async def _picture(page: WarmPage, frame: Frame, limits: Limits) -> Result:
    tab = page.tab
    masks = await tab.call(BOXES, {"selectors": frame.mask, "onPage": frame.full_page}) if frame.mask else []
    if None in masks:
        raise InputError(f"The mask {frame.mask[masks.index(None)]!r} is not a CSS selector.", field="mask")
    height = await tab.call(HEIGHT, None) if frame.full_page else None
    if height:
        limits.check_page(height, frame)
    masked = [box for boxes in masks for box in boxes or ()]
    return partial(encode_picture, await tab.shoot(height, sticky=page.is_sticky), frame, masked)
