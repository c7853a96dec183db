from dataclasses import replace

import pytest

from core.errors import InputError, InvisibleKnobError
from core.settings import Settings
from corpus.bundle import Bundle
from packs.knobs import KNOBS, Vector
from renderer.job import Frame, Job, Look
from renderer.measure.legibility import legibility_of
from renderer.pictures.distance import VISIBLE, decode
from renderer.scenes import results
from renderer.theming.skin import skin_for
from service.context import open_context
from service.sets.control import control_of, ends, judge
from service.sets.enforcement import require_controlled
from service.stimuli.inspection import measurements_for
from service.stimuli.jobs import with_knobs
from tests.service.card import CARD
from worker.renders import Priority

pytestmark = pytest.mark.anyio

MIDDLE = Vector(contrast=2, radius=2, shadow=1, border=1, typography=0, density=1, chroma=2)
APART = {(0, 1): 5.0}


@pytest.fixture(scope="module")
async def context(tmp_path_factory):
    async with open_context(Settings(home=tmp_path_factory.mktemp("home"))) as opened:
        yield opened


def job_of(context, html, knobs=MIDDLE, mode=None):
    digest = context.hold(Bundle("page", html).pack())
    return Job(bundle=digest, look=Look(knobs=knobs, mode=mode), frame=Frame(width=480, height=360))


async def measurements_of(context, html):
    return await measurements_for(context, job_of(context, html, Vector()), Priority.INTERACTIVE)


@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize("knob", KNOBS)
async def test_each_knob_is_visible_and_holds_the_others(context, knob, mode):
    control = await control_of(context, ends(job_of(context, CARD, mode=mode), knob), [knob])
    assert control.problems == ()
    assert control.ok
    assert control.held.keys() == KNOBS.keys() - {knob}
    assert control.varied[knob] >= VISIBLE


@pytest.mark.parametrize("knob", KNOBS)
async def test_a_knob_that_moves_without_being_named_is_found(context, knob):
    named = "radius" if knob == "shadow" else "shadow"
    cards = [await measurements_for(context, job, Priority.INTERACTIVE) for job in ends(job_of(context, CARD), knob)]
    control = judge(cards, APART, {named: 5})
    assert [name for name, held in control.held.items() if not held.ok] == [knob]
    assert not control.ok
    assert control.held[knob].where in control.problems[0]


@pytest.mark.parametrize(
    ("old", "new", "text", "structure"), [(">13<", ">18<", False, True), ("<i></i>", "<hr>", True, False)]
)
async def test_other_text_or_structure_is_found(context, old, new, text, structure):
    control = judge(
        [await measurements_of(context, html) for html in (CARD, CARD.replace(old, new))], APART, {"radius": 5}
    )
    assert (control.same_text, control.same_structure, control.ok) == (text, structure, False)


async def test_cards_that_look_alike_fail_the_set(context):
    job = job_of(context, CARD)
    jobs = [with_knobs(job, Vector(radius=level).over(MIDDLE)) for level in (0, 0.05, 4)]
    control = await control_of(context, jobs, ["radius"])
    assert control.problems == ("Cards 0 and 1 look alike.",)
    with pytest.raises(InputError, match="Cards 0 and 1 look alike"):
        await require_controlled(context, job, control)


async def test_an_invisible_knob_is_refused_even_behind_a_visible_one(context):
    job = job_of(context, "<body style='font: 24px sans-serif'><h1>Only words</h1><p>and no box to round")
    jobs = [job, with_knobs(job, Vector(radius=4, typography=3).over(MIDDLE))]
    control = await control_of(context, jobs, ["radius", "typography"])
    assert control.invisible == ("radius",)
    with pytest.raises(InvisibleKnobError, match=r"radius .* is invisible") as refusal:
        await require_controlled(context, job, control)
    assert "typography" in refusal.value.allowed
    assert "radius" not in refusal.value.allowed


async def test_measurements_list_what_is_in_use(context):
    measurements = await measurements_of(context, CARD)
    assert measurements.colours()["#2563eb"] == "button"
    assert measurements.radii() == {"8px": "main"}
    assert measurements.shadows() == {(("0 4 8 0", "#0000001a"),): "main"}
    assert (measurements.clipped, measurements.small_targets, measurements.overflow) == ((), (), 0)


async def test_measurements_find_layout_faults(context):
    measurements = await measurements_of(
        context,
        """<body style="margin: 0; white-space: nowrap">
        <p class="a" style="width: 40px; overflow: hidden">Cut through
        <p class="b" style="width: 40px; overflow: hidden; text-overflow: ellipsis">Shortened on purpose
        <p class="c" style="width: 40px; overflow: auto">Can be scrolled to
        <p class="d" style="width: 1px; height: 1px; overflow: hidden">For screen readers</p>
        <button style="width: 16px; height: 16px; padding: 0"></button>
        <div style="width: 500px; height: 1px"></div>""",
    )
    assert [(piece.text, piece.ellipsis) for piece in measurements.clipped] == [
        ("Cut through", False),
        ("Shortened on purpose", True),
    ]
    assert [(target.where, target.width) for target in measurements.small_targets] == [("button", 16)]
    assert measurements.overflow == 20


async def test_text_contrast_is_read_against_what_is_painted(context):
    html = """<body style="margin: 0; background: #fff">
        <div style="position: absolute; width: 300px; height: 40px; background: #000"></div>
        <p class="a" style="position: relative; margin: 0; padding: 10px; color: #fff">On a sibling
        <p class="b" style="color: #767676">Just enough
        <p class="c" style="position: absolute; top: 200px; color: #eee">Under a dialog</p>
        <div style="position: absolute; top: 180px; width: 300px; height: 90px; background: #fff"></div>"""
    picture = await context.renders.get(job_of(context, html, Vector()))
    found = legibility_of((await measurements_of(context, html)).runs, decode(picture))
    assert {item.text: item.ratio for item in found} == {"On a sibling": 21, "Just enough": 4.54}


async def test_a_line_that_only_darkens_is_a_leak(context):
    cards = [await measurements_of(context, html) for html in (CARD, CARD.replace("#d4d4d8", "#c0c0c4"))]
    control = judge(cards, APART, {"contrast": 5})
    assert control.problems == ("border is not held: width and strength of lines changed on main.",)


@pytest.mark.parametrize(
    "extra",
    [
        "<style>body { border: 1px solid var(--input, #777) }</style>",
        "<style>h1 { border-bottom: 1px solid var(--primary) }</style>",
        "<style>button b { background: color-mix(in srgb, var(--card) 30%, transparent) }</style>"
        "<button><b>Half clear</b></button>",
    ],
    ids=["an opaque line on a moving surface", "a line in the brand colour", "a see-through fill"],
)
async def test_what_only_follows_the_varied_knob_is_no_leak(context, extra):
    job = job_of(context, CARD + extra, Vector(chroma=0).over(MIDDLE))
    for knob in ("contrast", "chroma"):
        assert (await control_of(context, ends(job, knob), [knob])).problems == ()


async def test_text_that_a_card_has_lost_is_found_on_its_pixels(context, monkeypatch):
    # As if the survey had missed the outline, so that the renderer checks and mends nothing.
    monkeypatch.setattr(results, "skin_for", lambda *given: replace(skin_for(*given), is_doubtful=False))
    html = """<body style="background:#fff;color:#111"><p>Plain words</p>
        <div style="outline:20px solid #0001;outline-offset:-20px;height:40px">Struck out</div>"""
    control = await control_of(context, ends(job_of(context, html, Vector()), "border"), ["border"])
    assert [[it.text for it in card] for card in control.unreadable][1] == ["Struck out"]
    assert any("Card 1 has unreadable text: 'Struck out'" in problem for problem in control.problems)
