"""An engine with the means to hand it pages and to read what it made of them."""

import asyncio
import hashlib
import json
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image

from core.settings import Settings
from corpus.bundle import Bundle
from corpus.sites.visit import Visit
from packs.knobs import Vector
from renderer.job import Frame, Job, Look
from renderer.measure.measurements import Measurements
from renderer.scheduling.engine import Engine
from renderer.theming.survey import Survey
from worker.local import limits_of

KINDS = {path.stem: path.read_text() for path in sorted((Path(__file__).parent / "bundles").glob("*.html"))}
SMALL = Frame(width=900, height=500)
GREEN = (0, 128, 0)
MIDDLE = {"contrast": 2, "radius": 2, "shadow": 1, "border": 1, "typography": 0, "density": 1, "chroma": 2}


def pixels(picture):
    return np.asarray(Image.open(BytesIO(picture)).convert("RGB"))


def page(body):
    return f"<!doctype html><body style='margin:0'>{body}"


def look(mode=None, brand=None, **knobs):
    return Look(mode=mode, brand=brand, exact_brand=bool(brand), knobs=Vector(**knobs))


class Camera:
    def __init__(self, slots=None, **settings):
        self.assets = {}
        self.engine = Engine(self._asset, limits_of(Settings(**settings)), slots=slots)

    async def _asset(self, digest):
        return self.assets[digest]

    def keep(self, data):
        digest = hashlib.sha256(data).hexdigest()
        self.assets[digest] = data
        return digest

    def job(self, html, look=None, frame=SMALL, files=None, kind="picture", allow_missing=()):
        bundle = self.keep(Bundle("test", html, files or {}).pack())
        if allow_missing:
            bundle = self.keep(Visit(bundle, allow_missing=allow_missing).pack())
        return Job(bundle=bundle, look=look or Look(), frame=frame, kind=kind)

    async def picture(self, *what, fresh=False, **how):
        return await self.engine.run(self.job(*what, **how), fresh=fresh)

    async def pixels(self, *what, **how):
        return pixels(await self.picture(*what, **how))

    async def measurements(self, *what, **how):
        return Measurements.model_validate_json(await self.picture(*what, kind="measurements", **how))

    async def survey(self, *what, **how):
        return Survey.model_validate_json(await self.picture(*what, kind="survey", **how))

    async def follows(self, *what):
        return (await self.picture(*what, kind="reactivity")).decode()

    async def evaluate(self, expression, *what, **how):
        """An expression's value on the page that has just been shot."""
        work = asyncio.create_task(self.picture(*what, **how))
        await asyncio.sleep(0)
        (slot,) = self.engine._scheduler.running
        await work
        *_, page = slot.pages.values()
        return json.loads(await page.tab.evaluate(f"JSON.stringify({expression})"))

    async def styles(self, *what, **how):
        """The computed style of each element that has an id."""
        read = "(style) => Object.fromEntries([...style].map((name) => [name, style.getPropertyValue(name)]))"
        each = f"[...document.querySelectorAll('[id]')].map((it) => [it.id, ({read})(getComputedStyle(it))])"
        return await self.evaluate(f"Object.fromEntries({each})", *what, **how)
