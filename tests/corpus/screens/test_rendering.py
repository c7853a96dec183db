"""The built-ins and the shell, as Chromium draws them."""

import re

import pytest

from core.settings import Settings
from corpus.bundle import Bundle
from corpus.screens import builtin
from packs.knobs import KNOBS
from renderer.pictures.distance import VISIBLE
from service.context import open_context
from service.sets.control import distance_between, ends, visible_knobs
from service.stimuli.inspection import measurements_for
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest
from worker.renders import Priority

pytestmark = pytest.mark.anyio

FRAGMENTS = [f"fourup__fragment-{knob}" for knob in KNOBS]
# The two widest type systems with the most padding and the heaviest lines, and the smallest controls.
TIGHT_FITS = [
    {"typography": "geometric", "density": "spacious", "border": "heavy"},
    {"typography": "technical", "density": "spacious", "border": "heavy"},
    {"typography": "rounded", "density": "compact", "border": "faint"},
]


@pytest.fixture(scope="module")
async def context(tmp_path_factory):
    async with open_context(Settings(home=tmp_path_factory.mktemp("home"))) as opened:
        yield opened


async def job(context, bundle, **fields):
    return await job_for(context, StimulusRequest(bundle=bundle, **fields))


def test_built_ins_have_no_script_and_no_colour_outside_their_tokens():
    for bundle in builtin.bundles():
        rest = re.sub(r"(?::root|\.dark) \{[^}]*\}", "", bundle.html)
        assert not re.search(r"<script|#[0-9a-f]{3}|\b(?:rgb|hsl|oklch)\(|filter:|url\(", rest), bundle.id


@pytest.mark.parametrize("id", builtin.IDS)
async def test_a_built_in_fits_a_phone(context, id):
    for knobs in TIGHT_FITS:
        measurements = await measurements_for(
            context, await job(context, id, knobs=knobs, viewport="360x800"), Priority.BATCH
        )
        assert (measurements.overflow, measurements.clipped, measurements.small_targets) == (0, (), ()), knobs


@pytest.mark.parametrize(("id", "mode"), [("finance", "dark"), ("scheduling", "light"), ("learning", "light")])
async def test_a_screen_in_each_kind_of_frame_shows_every_knob_strongly(context, id, mode):
    strengths = await visible_knobs(context, await job(context, builtin.PREFIX + id, mode=mode))
    assert [knob for knob, strength in strengths.items() if strength > 3 * VISIBLE] == list(KNOBS)


@pytest.mark.parametrize(("id", "knob"), list(zip(FRAGMENTS, KNOBS, strict=True)))
async def test_a_fragment_shows_its_knob(context, id, knob):
    assert context.corpus.entry(id).isolates == knob
    assert await distance_between(context, ends(await job(context, id), knob), Priority.BATCH) > 3 * VISIBLE


async def test_the_shell_gives_every_knob_to_a_bare_component(context):
    context.corpus.put(Bundle("bare", "<div style='width: 200px; color: #123456'>A line of text</div>"))
    framed = await job(context, "bare", shell=True)
    assert list(await visible_knobs(context, framed)) == list(KNOBS)
    (run,) = (
        run for run in (await measurements_for(context, framed, Priority.BATCH)).runs if run.text == "A line of text"
    )
    left, top, right, bottom = run.box
    assert 600 < left < right < 1000 and 400 < top < bottom < 600
