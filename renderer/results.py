"""What a job gives, taken from a stage: a picture, measurements, a survey or a snapshot."""

from collections.abc import Callable, Sequence
from functools import partial

from packs.errors import InputError
from packs.tokens import Base
from renderer.facts import facts_of
from renderer.job import Frame, Job
from renderer.limits import Limits
from renderer.pictures import develop
from renderer.runtime import source
from renderer.skin import skin_for
from renderer.stage import Stage, Study
from renderer.typefaces import AddedFont, shipped_for

Result = bytes | Callable[[], bytes]
"""Finished, or the work that is left once the page is free."""


async def result_of(
    job: Job, stage: Stage, study: Study, base: Base | None, fonts: Sequence[AddedFont], limits: Limits
) -> Result:
    if job.kind == "survey":
        reactive = await stage.follows(study) != "nothing"
        return study.survey.model_copy(update={"reactive": reactive}).model_dump_json().encode()
    skin = skin_for(study.survey, job.look, base)
    await stage.show(study, skin, (*shipped_for(skin.layout), *fonts))
    if job.kind == "picture":
        return await _picture(stage, job.frame, limits)
    if job.kind == "snapshot":
        return str(await stage.tab.call("snapshot", skin.css)).encode(errors="replace")
    measured = await stage.tab.inspect(f"({source('measure.js').rstrip().rstrip(';')})()")
    facts = facts_of(measured, blocked=study.blocked, errors=study.errors, contexts=study.contexts)
    return facts.model_dump_json().encode()


async def _picture(stage: Stage, frame: Frame, limits: Limits) -> Result:
    tab = stage.tab
    masks = await tab.call("boxes", {"selectors": frame.mask, "onPage": frame.full_page}) if frame.mask else []
    if None in masks:
        raise InputError(f"The mask {frame.mask[masks.index(None)]!r} is not a CSS selector.", field="mask")
    height = await tab.call("height") if frame.full_page else None
    if height:
        limits.check_page(height, frame)
    return partial(
        develop, await tab.shoot(height, sticky=stage.is_sticky), frame, [box for boxes in masks for box in boxes]
    )
