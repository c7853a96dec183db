"""The contrast of text against what is really painted behind it."""

from collections.abc import Iterable

import numpy as np
from pydantic import BaseModel, ConfigDict

from packs.colour.maths import swatch, wcag
from renderer.measure.measurements import Run, painted
from renderer.pictures.distance import Pixels


class Legibility(BaseModel):
    model_config = ConfigDict(frozen=True)

    ratio: float
    """As WCAG 2.2 defines it."""
    text: str
    ink: str
    ground: str


def legibility_of(runs: Iterable[Run], pixels: Pixels) -> list[Legibility]:
    """For a picture at scale 1. The ground is read from it, so gradients, pictures and sibling boxes count."""
    found = []
    for run in runs:
        left, top, right, bottom = run.box
        box = pixels[top:bottom, left:right]
        if min(box.shape):
            # Letters fill much of a tight box, but little of its rim.
            rim = np.concatenate([box[0], box[-1], box[:, 0], box[:, -1]]).view(np.uint8).reshape(-1, 4)
            ground = f"#{np.median(rim[:, :3], axis=0).astype(np.uint8).tobytes().hex()}"
            ink = painted(run.ink, ground, run.opacity)
            ratio = round(wcag(swatch(ink), swatch(ground)), 2)
            found.append(Legibility(ratio=ratio, text=run.text, ink=ink, ground=ground))
    return found
