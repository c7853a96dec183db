import json

import pytest

from core.errors import InputError
from core.settings import Settings
from corpus.bundle import Bundle
from packs.knobs import KNOBS
from service.audits import outputs
from service.audits.findings import Audit
from service.audits.runs import Scene, audit_all
from service.context import open_context
from service.elicitations.visibility import knobs_shown
from service.stimuli.jobs import job_for
from service.stimuli.requests import StimulusRequest
from tests.service.card import CARD

pytestmark = pytest.mark.anyio

FAULTY = (
    CARD
    + """<p class="cut" style="width: 40px; overflow: hidden; white-space: nowrap">Cut through
    <p class="faint" style="opacity: 0.2">Too faint</p>
    <canvas></canvas><img src="https://pictures.invalid/a.png" alt="">
    <script>document.querySelector("canvas").getContext("webgl"); throw new Error("<b>broken</b>")</script>"""
)
PAGES = {"t__card": CARD, "t__faulty": FAULTY, "t__blank": "<div id=root></div>"}


def quiet(done, total):
    pass


@pytest.fixture(scope="module")
async def context(tmp_path_factory):
    async with open_context(Settings(home=tmp_path_factory.mktemp("home"))) as opened:
        for id, html in PAGES.items():
            opened.corpus.put(Bundle(id, html))
        yield opened


@pytest.fixture(scope="module")
async def audits(context):
    return {audit.id: audit for audit in await audit_all(context, ["t__*"], context.settings.home, quiet)}


async def test_a_sound_page_is_good(audits):
    card = audits["t__card"]
    assert (card.verdict, card.visible_knobs, card.repeats, card.both_modes) == ("good", list(KNOBS), True, True)
    assert card.tokenised > 0.5
    assert card.lowest_contrast.ratio >= 4.5


async def test_each_fault_is_measured_and_is_a_reason(audits):
    faulty = audits["t__faulty"]
    assert faulty.verdict == "limited"
    assert faulty.webgl
    assert faulty.webgl_share == pytest.approx(300 * 150 / (1440 * 900), abs=0.004)
    assert faulty.blocked == ("https://pictures.invalid/a.png",)
    assert faulty.lowest_contrast.text == "Too faint"
    for words in ("WebGL", "broken", "pictures.invalid", "Cut through", "Too faint"):
        assert any(words in reason for reason in faulty.reasons)


async def test_a_blank_page_is_unusable(audits):
    assert (audits["t__blank"].verdict, audits["t__blank"].reasons) == ("unusable", ["The picture is blank."])


async def test_a_page_that_does_not_repeat_is_unusable(audits):
    unsteady = audits["t__card"].model_copy(update={"repeats": False})
    assert (unsteady.verdict, unsteady.reasons) == ("unusable", ["Two renders of it differ."])


async def test_the_corpus_filters_by_what_was_found(context, audits):
    assert [entry.id for entry in context.corpus.page(verdict="unusable").entries] == ["t__blank"]
    assert [entry.id for entry in context.corpus.page(knob="radius").entries] == ["t__card", "t__faulty"]


async def test_a_second_run_audits_only_what_is_left(context, audits, tmp_path):
    context.corpus.put(Bundle("later", "<div id=other></div>"))
    steps = []
    again = await audit_all(context, ["t__*", "later"], tmp_path, lambda *step: steps.append(step))
    assert steps == [(3, 4), (4, 4)]
    assert again[:3] == list(audits.values())


async def test_a_page_that_hangs_is_a_finding(tmp_path):
    (tmp_path / "hangs.html").write_text("<p>Wait<script>for (;;);</script>")
    async with open_context(Settings(home=tmp_path / "home", deadline=2)) as context:
        (audit,) = await audit_all(context, ["hangs.html"], tmp_path, quiet)
    assert (audit.verdict, audit.reasons) == ("unusable", [audit.failure])
    assert audit.failure in outputs.write_outputs(context, [audit], tmp_path / "out").read_text().replace("&#39;", "'")


async def test_a_pattern_that_matches_nothing_is_an_error(context, tmp_path):
    with pytest.raises(InputError, match="matches no id"):
        await audit_all(context, ["nobody__*"], tmp_path, quiet)


async def test_a_newer_stored_audit_is_refused(context, tmp_path):
    digest = context.corpus.put(Bundle("future", "<p>Tomorrow")).digest
    context.corpus.record_audit(digest, "good", [], '{"format": 99}')
    with pytest.raises(InputError, match="format 99"):
        await audit_all(context, ["future"], tmp_path, quiet)


async def test_the_report_has_pages_pictures_and_json(context, audits, tmp_path, monkeypatch):
    monkeypatch.setattr(outputs, "PER_PAGE", 2)
    first = outputs.write_outputs(context, list(audits.values()), tmp_path).read_text()
    assert first.index("t__blank") < first.index("t__faulty")
    assert "t__card" in (tmp_path / "page-2.html").read_text()
    assert "&lt;b&gt;broken" in first
    assert "<b>" not in first
    assert len(list((tmp_path / "pictures").iterdir())) == 3
    written = json.loads((tmp_path / "audit.json").read_text())
    assert [Audit.model_validate(fields) for fields in written] == list(audits.values())


async def test_what_is_visible_is_kept_for_each_scene_and_used_in_that_scene(context):
    flat = "<style>@media (max-width: 399px) { * { border-radius: 0 !important; box-shadow: none !important } }</style>"
    context.corpus.put(Bundle("wide-only", CARD + flat))
    for viewport in ("480x360", "360x360"):
        (audit,) = await audit_all(context, ["wide-only"], context.settings.home, quiet, scene=Scene(viewport=viewport))
    assert audit.other_scenes == {"480x360 light": tuple(KNOBS)}
    assert "shadow" not in audit.visible_knobs

    async def shown(viewport):
        job = await job_for(context, StimulusRequest(bundle="wide-only", viewport=viewport, mode="light"))
        return (await knobs_shown(context, [(context.corpus.entry("wide-only"), job)], measure=False))[0]

    before = (await context.renders.health()).rendered
    assert [await shown("480x360"), await shown("360x360")] == [tuple(KNOBS), tuple(audit.visible_knobs)]
    assert (await context.renders.health()).rendered == before
    assert await shown("320x360") == tuple(audit.visible_knobs)
