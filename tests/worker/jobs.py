"""Small bundles, and jobs on them that no other test has asked for."""

import itertools

from core.errors import UnknownBundleError
from corpus.bundle import Bundle
from packs.knobs import Vector
from renderer.job import Frame, Job, Look

CARD = """<!doctype html>
<style>
:root {{ --background: {colour}; --foreground: #111; --card: #fff; --primary: #2563eb; --radius: .5rem }}
body {{ margin: 0; background: var(--background); color: var(--foreground) }}
div {{ margin: 24px; padding: 16px; background: var(--card); border: 1px solid #888; border-radius: var(--radius) }}
</style>
<div>{text}</div>
<script>{script}</script>
"""
FRAME = Frame(width=240, height=120)

_packed = {}
_serial = itertools.count(1)


def card(text="A card", colour="#dde5ee", script=""):
    return CARD.format(text=text, colour=colour, script=script)


def digest_of(html):
    bundle = Bundle("card", html)
    _packed[bundle.digest] = bundle.pack()
    return bundle.digest


async def assets(digest):
    if digest not in _packed:
        raise UnknownBundleError(f"Nothing is stored as {digest}.")
    return _packed[digest]


def new_radius():
    """Successive ones are far enough apart to give different pictures."""
    return next(_serial) * 1.543 % 4


def new_job(html=None):
    return Job(bundle=digest_of(html or card()), look=Look(knobs=Vector(radius=round(new_radius(), 3))), frame=FRAME)
