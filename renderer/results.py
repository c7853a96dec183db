"""What a job gives, taken from a stage: a picture, measurements, a survey or a snapshot."""

import asyncio
from collections.abc import Sequence

from packs.errors import InputError
from packs.tokens import Base
from renderer.errors import BundleFailedError
from renderer.facts import facts_of
from renderer.job import MAX_PAGE_HEIGHT, MAX_PIXELS, Frame, Job
from renderer.pictures import develop, is_as_shot
from renderer.runtime import source
from renderer.skin import skin_for
from renderer.stage import Stage, Study
from renderer.tab import Tab
from renderer.typefaces import AddedFont, shipped_for


async def result_of(job: Job, stage: Stage, study: Study, base: Base | None, fonts: Sequence[AddedFont]) -> bytes:
    if job.kind == "survey":
        reactive = await stage.follows(study) != "nothing"
        return study.survey.model_copy(update={"reactive": reactive}).model_dump_json().encode()
    skin = skin_for(study.survey, job.look, base)
    await stage.show(study, skin, (*shipped_for(skin.layout), *fonts))
    if job.kind == "picture":
        return await _picture(stage.tab, job.frame)
    if job.kind == "snapshot":
        return str(await stage.tab.call("snapshot", skin.css)).encode(errors="replace")
    measured = await stage.tab.inspect(f"({source('measure.js').rstrip().rstrip(';')})()")
    facts = facts_of(measured, blocked=study.blocked, errors=study.errors, contexts=study.contexts)
    return facts.model_dump_json().encode()


async def _picture(tab: Tab, frame: Frame) -> bytes:
    masks = await tab.call("boxes", {"selectors": frame.mask, "onPage": frame.full_page}) if frame.mask else []
    if None in masks:
        raise InputError(f"The mask {frame.mask[masks.index(None)]!r} is not a CSS selector.", field="mask")
    png = await tab.shoot(await _height(tab, frame) if frame.full_page else None)
    if is_as_shot(frame):
        return png
    return await asyncio.to_thread(develop, png, frame, [box for boxes in masks for box in boxes])


async def _height(tab: Tab, frame: Frame) -> int:
    height = int(await tab.call("height"))
    most = min(MAX_PAGE_HEIGHT, int(MAX_PIXELS / frame.width / frame.scale**2))
    if height > most:
        raise BundleFailedError(
            f"The page is {height} px tall, and at this width and scale a full page may be {most} px. "
            "Lower the scale, or turn full_page off and give a taller viewport."
        )
    return height
