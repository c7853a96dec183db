"""The tokens that a stimulus is drawn with, gathered for export."""

import asyncio

from packs.minting.mint import describe
from packs.minting.ramps import ramps_of
from packs.pack import Pack
from packs.theme.position import brand_of
from packs.tokens import MODES, Base
from service.context import Context
from service.stimuli.jobs import job_for, position_of
from service.stimuli.previews import preview_of
from service.stimuli.requests import StimulusRequest


async def pack_of(context: Context, request: StimulusRequest) -> Pack:
    """Both modes, whichever the request names. The pack is neither gated nor stored."""
    jobs = [await job_for(context, request.model_copy(update={"mode": mode})) for mode in MODES]
    light, dark = (preview.tokens for preview in await asyncio.gather(*(preview_of(context, job) for job in jobs)))
    base, position = Base.of_modes(light, dark), await position_of(context, jobs[0], pack=request.pack)
    return Pack("custom", "Custom", describe(position), position, brand_of(base), base, ramps_of(base))
