"""The tokens that a stimulus is drawn with, gathered for export."""

import asyncio

from packs.colour.maths import to_hex
from packs.held import Held
from packs.minting.completing import with_fonts_pinned
from packs.minting.mint import describe
from packs.minting.ramps import ramps_of
from packs.pack import Pack
from packs.theme.position import brand_of
from packs.tokens import MODES, Base
from service.context import Context
from service.stimuli.jobs import job_for, position_of
from service.stimuli.looks.fonts import added_faces
from service.stimuli.looks.themes import stored_theme
from service.stimuli.previews import Preview, preview_of
from service.stimuli.requests import StimulusRequest


async def pack_of(context: Context, request: StimulusRequest) -> Pack:
    """Both modes, whichever the request names. The pack is neither gated nor stored."""
    jobs = [await job_for(context, request.model_copy(update={"mode": mode})) for mode in MODES]
    previews = await asyncio.gather(*(preview_of(context, job) for job in jobs))
    named = await asyncio.to_thread(_named_fonts, context, request)
    light, dark = (_with_own_names(preview, named) for preview in previews)
    base, position = Base.of_modes(light, dark), await position_of(context, jobs[0], pack=request.pack)
    look = jobs[0].look
    brand = to_hex(look.brand) if look.brand else brand_of(base)
    words = describe(position, Held(look.brand, look.font, look.exact_brand))
    return Pack("custom", "Custom", words, position, brand, base, ramps_of(base), exact_brand=look.exact_brand)


def _named_fonts(context: Context, request: StimulusRequest) -> Base:
    """The base's stacks as its author wrote them, each followed by the family that draws it here."""
    if request.theme:
        base = stored_theme(context, request.theme).base
    else:
        base = context.catalogue.get(request.pack).base if request.pack else Base()
    return with_fonts_pinned(base, {face.family for face in added_faces(context.settings)}, stand_in=True)


def _with_own_names(preview: Preview, named: Base) -> dict[str, str]:
    """A stimulus names only the families that are here. The user's app may have the others."""
    own = {**named.light, **named.dark} if preview.mode == "dark" else {**named.dark, **named.light}
    if "font-sans" in own:
        own.setdefault("font-heading", own["font-sans"])
    return preview.tokens | {name: own[name] for name in own if name.startswith("font-") and name not in preview.moved}
