import pytest

from core.errors import InputError, NotFoundError
from packs.knobs import Vector
from service.context import Context, open_context
from service.stimuli.jobs import job_for
from service.stimuli.looks.fonts import add_fonts
from service.stimuli.looks.themes import base_of, look_for, notes_for, store_theme
from service.stimuli.requests import StimulusRequest
from tests.packs.fonts.samples import font_file

CSS = ":root { --primary: teal; --font-sans: Acme, serif }"


@pytest.fixture
def context(settings):
    return Context(settings)


@pytest.fixture
def theme(tmp_path):
    (tmp_path / "theme.css").write_text(CSS)
    return tmp_path / "theme.css"


def look(context, **asked):
    return look_for(context, knobs=Vector(), **asked)


@pytest.mark.anyio
async def test_a_file_and_the_same_theme_stored_give_one_look(context, theme):
    id, _ = store_theme(context, CSS.encode(), "posted")
    assert look(context, theme=theme) == look(context, theme=id)
    assert (await base_of(context, look(context, theme=id))).light == {
        "primary": "#008080",
        "font-sans": '"Literata", serif',
    }


def test_an_edited_file_gives_another_look(context, theme):
    before = look(context, theme=theme)
    theme.write_text(CSS.replace("teal", "navy"))
    assert look(context, theme=theme) != before


def test_an_added_font_changes_only_the_looks_that_name_it(context, theme, tmp_path):
    before, pack = look(context, theme=theme), look(context, pack="graphite")
    assert "Acme is missing" in notes_for(context, theme=theme)[-1]
    (tmp_path / "acme.ttf").write_bytes(font_file("Acme"))
    (added,) = add_fonts(context.settings, [tmp_path / "acme.ttf"])
    assert (before.fonts, look(context, theme=theme).fonts) == ((), (added.digest,))
    assert look(context, pack="graphite") == pack


@pytest.mark.anyio
async def test_a_worker_draws_an_added_font_that_is_not_on_its_disk(fleet_settings, theme, tmp_path):
    (tmp_path / "page.html").write_text("<body style='font: 40px sans-serif'>quick brown fox</body>")
    (tmp_path / "acme.ttf").write_bytes(font_file("Acme"))
    theme.write_text(":root { --font-sans: Acme, Inter }")
    request = StimulusRequest(bundle="page.html", theme=theme.name, viewport="400x100")
    async with open_context(fleet_settings.model_copy(update={"home": tmp_path / "home"})) as context:
        before = await context.renders.get(await job_for(context, request, tmp_path))
        add_fonts(context.settings, [tmp_path / "acme.ttf"])
        assert await context.renders.get(await job_for(context, request, tmp_path)) != before


@pytest.mark.parametrize("brand", ["Teal", " #008080", "008080", "rgb(0, 128, 128)"])
def test_a_brand_has_one_spelling(context, brand):
    assert look(context, brand=brand).brand == "#008080"


@pytest.mark.parametrize(
    ("asked", "cause"),
    [({"brand": "tael"}, "'tael' is not a colour"), ({"pack": "graphite", "theme": "a"}, "give one of them")],
)
def test_a_bad_request_is_refused(context, asked, cause):
    with pytest.raises(InputError, match=cause):
        look(context, **asked)


def test_an_id_is_never_a_path_or_another_kind_of_blob(context, theme):
    for id in (str(theme), "0" * 64, context.keep(b"a bundle")):
        with pytest.raises(NotFoundError, match="There is no theme"):
            look(context, theme=id)


def test_a_file_over_the_limit_names_the_setting(settings, theme):
    with pytest.raises(InputError, match="FOURUP_MAX_THEME_BYTES"):
        look(Context(settings.model_copy(update={"max_theme_bytes": 10})), theme=theme)
