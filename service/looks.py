"""The tokens that a stimulus is drawn with, gathered for export."""

import asyncio

from packs.mint import describe
from packs.pack import Pack
from packs.position import brand_of
from packs.ramps import ramps_of
from packs.tokens import MODES, Base
from service.context import Context
from service.previews import preview_of
from service.requests import StimulusRequest
from service.stimuli import job_for, position_of


async def pack_of(context: Context, request: StimulusRequest) -> Pack:
    """Both modes, whichever the request names. The pack is neither gated nor stored."""
    jobs = [await job_for(context, request.model_copy(update={"mode": mode})) for mode in MODES]
    light, dark = (preview.tokens for preview in await asyncio.gather(*(preview_of(context, job) for job in jobs)))
    base, position = Base.of_modes(light, dark), await position_of(context, jobs[0], pack=request.pack)
    return Pack("custom", "Custom", describe(position), position, brand_of(base), base, ramps_of(base))
