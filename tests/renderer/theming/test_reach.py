"""Every knob and both modes reach each kind of bundle."""

import pytest

from packs.colour.maths import over, swatch, wcag
from packs.held import Held
from packs.knobs import KNOBS
from packs.theme.resolving import resolve
from packs.tokens import Base
from renderer.job import Look
from tests.renderer.camera import KINDS, MIDDLE, look, page

pytestmark = pytest.mark.anyio


def px(length):
    return float(length.removesuffix("px"))


@pytest.mark.parametrize("kind", ["v4", "v3", "plain", "baked", "layers"])
async def test_with_no_knob_set_a_bundle_is_as_a_plain_browser_draws_it(camera, plain, kind):
    assert (await camera.pixels(KINDS[kind]) == await plain(KINDS[kind])).all()


@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize("kind", KINDS)
async def test_each_step_of_each_knob_changes_the_picture(camera, kind, mode):
    for name, knob in KNOBS.items():
        pictures = {await camera.picture(KINDS[kind], look(mode, **MIDDLE | {name: it})) for it in range(knob.top + 1)}
        assert len(pictures) == len(knob.levels), name


@pytest.mark.parametrize("kind", KINDS)
async def test_levels_are_absolute(camera, kind):
    styles = await camera.styles(KINDS[kind], look(radius=0, shadow=0, border=3, typography=3))
    assert styles["card"]["border-bottom-left-radius"] == "0px"
    assert styles["card"]["border-bottom-width"] == "3px"
    assert set(styles["card"]["box-shadow"].replace("rgba(0, 0, 0, 0)", "").replace(",", "").split()) == {"0px"}
    assert styles["heading"]["font-family"].startswith('"Playfair Display"')
    assert styles["text"]["font-family"].startswith("Literata")
    assert styles["button"]["font-family"].startswith("Literata")


@pytest.mark.parametrize("knobs", [{}, MIDDLE, MIDDLE | {"contrast": 0, "chroma": 4}])
@pytest.mark.parametrize("mode", ["light", "dark"])
@pytest.mark.parametrize("kind", KINDS)
async def test_the_mode_asked_for_shows_and_its_text_is_readable(camera, kind, mode, knobs):
    styles = await camera.styles(KINDS[kind], look(mode, **knobs))
    card = swatch(styles["card"]["background-color"])
    assert (card.luminance < 0.18) == (mode == "dark")
    for name in {"heading", "text", "button", "good", "bad", *(["danger"] if knobs else [])} & styles.keys():
        ground = over(swatch(styles[name]["background-color"]), card)
        assert wcag(over(swatch(styles[name]["color"]), ground), ground) >= (4.5 if knobs else 3.9), name


async def test_rings_dividers_and_rules_are_lines(camera):
    styles = await camera.styles(KINDS["v4"], look(border=3))
    assert " 0px 0px 0px 3px" in styles["ringed"]["box-shadow"]
    assert styles["divided"]["border-bottom-width"] == styles["rule"]["height"] == "3px"
    assert styles["divided"]["border-top-width"] == "0px"


async def test_a_line_in_bare_channels_keeps_its_tone_when_contrast_moves(camera):
    cards = [(await camera.styles(KINDS["v3"], look("dark", **MIDDLE | {"contrast": it})))["card"] for it in (0, 4)]
    soft, stark = (swatch(card["border-bottom-color"]).lightness for card in cards)
    assert soft == pytest.approx(stark, abs=0.005)


async def test_a_longhand_still_overrides_its_shorthand(camera):
    assert (await camera.styles(KINDS["plain"], look(border=3)))["card"]["border-top-width"] == "0px"


async def test_circles_stay_round_while_pills_follow_the_radius(camera):
    styles = await camera.styles(KINDS["v4"], look(radius=0, density=0))
    assert styles["avatar"]["width"] == styles["avatar"]["height"]
    assert px(styles["avatar"]["border-top-left-radius"]) >= px(styles["avatar"]["width"]) / 2
    assert styles["badge"]["border-top-left-radius"] == "0px"


async def test_density_moves_room_and_controls_but_not_icons_or_columns(camera):
    spacious, compact = [await camera.styles(KINDS["v4"], look(density=level)) for level in (0, 2)]
    assert px(spacious["card"]["padding-top"]) > 24 > px(compact["card"]["padding-top"])
    assert px(spacious["button"]["height"]) > 36 > px(compact["button"]["height"]) >= 24
    assert spacious["icon"]["width"] == compact["icon"]["width"] == "16px"
    assert spacious["card"]["width"] == compact["card"]["width"]


async def test_a_focus_ring_is_neither_a_shadow_nor_a_border(camera):
    html = page("<style>#field:focus{box-shadow:0 0 4px 1px #00f}</style><input id=field autofocus>")
    assert "0px 0px 4px 1px" in (await camera.styles(html, look(shadow=0, border=3)))["field"]["box-shadow"]


async def test_the_dominant_hue_takes_the_brand_and_statuses_keep_theirs(camera):
    drawn, styles = [await camera.styles(KINDS["baked"], it) for it in (look(), look(brand="#0891b2", **MIDDLE))]
    for name, part in (("button", "background-color"), ("bar", "fill")):
        assert swatch(styles[name][part]).hue == pytest.approx(swatch("#0891b2").hue, abs=10)
    for name in ("good", "bad"):
        assert swatch(styles[name]["color"]).hue == pytest.approx(swatch(drawn[name]["color"]).hue, abs=5)
    assert styles["axis"]["stroke"] != drawn["axis"]["stroke"]
    assert styles["axis"]["stroke-width"] == "2px"


async def test_at_no_chroma_only_statuses_have_colour(camera):
    styles = await camera.styles(KINDS["baked"], look(chroma=0))
    assert max(swatch(styles[name]["background-color"]).chroma for name in ("card", "button")) < 0.01
    assert swatch(styles["bad"]["color"]).chroma > 0.08


@pytest.mark.parametrize("kind", ["baked", "plain"])
async def test_contrast_and_chroma_keep_to_their_own_channel_of_a_baked_colour(camera, kind):
    drawn, tinted, stark = [await camera.styles(KINDS[kind], it) for it in (look(), look(chroma=3), look(contrast=4))]
    for name, part in (("card", "background-color"), ("text", "color"), ("button", "background-color")):
        assert swatch(tinted[name][part]).luminance == pytest.approx(swatch(drawn[name][part]).luminance, abs=0.01)
    assert swatch(stark["text"]["color"]).chroma == pytest.approx(swatch(drawn["text"]["color"]).chroma, abs=0.01)


async def test_a_bundle_that_resets_its_mode_shows_the_one_asked_for(camera):
    html = KINDS["v4"] + "<script>setTimeout(() => { document.documentElement.className = 'light' }, 300)</script>"
    assert (await camera.pixels(html, look("dark")) == await camera.pixels(KINDS["v4"], look("dark"))).all()


async def test_styles_that_script_adds_are_reached(camera):
    html = page(
        """<div id=ruled></div><div id=host></div><link rel=stylesheet href=side.css><p id=linked></p><script>
        document.head.appendChild(document.createElement("style")).sheet.insertRule("#ruled{border-radius:8px}");
        host.attachShadow({ mode: "open" }).innerHTML = "<style>:host{border-radius:8px}</style>";
        </script>"""
    )
    styles = await camera.styles(html, look(radius=0), files={"side.css": b"#linked{border-radius:8px}"})
    assert {it["border-top-left-radius"] for it in styles.values()} == {"0px"}
    drawn = await camera.styles(html, files={"side.css": b"#linked{border-radius:8px}"})
    assert {it["border-top-left-radius"] for it in drawn.values()} == {"8px"}


async def test_a_base_replaces_the_bundles_theme_and_a_partial_one_amends_it(camera):
    tokens = resolve(Base(), look(**MIDDLE).knobs, Held("crimson"), "light").tokens
    whole, partial = [
        await camera.styles(KINDS["v4"], Look(base=camera.keep(Base(light=it).model_dump_json().encode())))
        for it in (tokens, {"primary": "#008000"})
    ]
    assert swatch(whole["button"]["background-color"]).hex == tokens["primary"]
    assert whole["button"]["border-top-left-radius"] == "8px"
    assert partial["button"]["background-color"] == "rgb(0, 128, 0)"
    assert partial["card"]["background-color"] == "rgb(255, 255, 255)"


async def test_a_survey_says_what_the_bundle_is(camera):
    tokens, baked = [await camera.survey(KINDS[kind]) for kind in ("v3", "baked")]
    assert (tokens.mode, baked.mode) == ("light", "dark")
    assert baked.tokenised < 0.2 < 0.6 < tokens.tokenised
    assert "#4ade80" in baked.literals
    assert [await camera.follows(KINDS[kind]) != "nothing" for kind in ("v3", "chart")] == [False, True]
