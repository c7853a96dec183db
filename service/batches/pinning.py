"""A batch shows its bundles, packs and fonts as they were when it was accepted."""

from collections.abc import Iterable
from contextlib import suppress

from core.errors import NotFoundError
from service.context import Context
from service.stimuli.looks.fonts import added_fonts
from service.stimuli.pins import PinnedFace, Pins
from service.stimuli.requests import StimulusRequest


def pins_for(context: Context, items: Iterable[StimulusRequest]) -> Pins:
    named = {(item.bundle, item.pack) for item in items}
    packs = {}
    for name in {pack for _, pack in named if pack and context.catalogue.shelf_of(pack)}:
        with suppress(NotFoundError):
            packs[name] = context.keep(context.catalogue.source(name))
    return Pins(
        bundles={it.id: (it.digest, it.kind) for it in context.corpus.entries({bundle for bundle, _ in named})},
        packs=packs,
        faces=tuple(
            PinnedFace(
                digest=it.digest,
                family=it.face.family,
                weights=it.face.weights,
                italic=it.face.italic,
                latin=it.face.latin,
            )
            for it in added_fonts(context.settings)
        ),
    )
