"""Baked colours are themed by where they are painted and by what lies behind them."""

import pytest

from packs.colour.maths import over, swatch, wcag
from tests.renderer.camera import KINDS, MIDDLE, look, page

pytestmark = pytest.mark.anyio

LAYERS = KINDS["layers"]
TOKENS = LAYERS[LAYERS.index("<style>") : LAYERS.index("#canvas")] + "</style>"


def fill(style):
    return swatch(style["background-color"])


def ratio(ink, ground):
    return wcag(over(swatch(ink), ground), ground)


@pytest.mark.parametrize("mode", ["light", "dark"])
async def test_text_is_readable_on_what_is_really_behind_it(camera, mode):
    themed = look(mode, **MIDDLE)
    styles = await camera.styles(LAYERS, themed)
    parts = "[getComputedStyle(drawn, '::before').backgroundColor, getComputedStyle(field, '::placeholder').color]"
    before, hint = await camera.evaluate(parts, LAYERS, themed)
    assert ratio(styles["beside"]["color"], fill(styles["sibling"])) >= 4.5
    assert ratio(styles["drawn"]["color"], swatch(before)) >= 4.5
    assert ratio(styles["label"]["fill"], fill(styles["card"])) >= 4.5
    assert ratio(hint, fill(styles["card"])) >= 4.5


async def test_a_picture_keeps_its_veil_and_its_caption_in_the_other_mode(camera):
    drawn, dark = [await camera.styles(LAYERS, it) for it in (look(), look("dark", **MIDDLE))]
    assert dark["caption"]["color"] == "rgb(255, 255, 255)"
    assert dark["veil"]["background-image"] == drawn["veil"]["background-image"]


@pytest.mark.parametrize(("cover", "is_kept"), [(300, True), (9, False)])
async def test_only_a_canvas_that_hides_the_page_is_a_picture(camera, cover, is_kept):
    html = page(
        f"""<main style="height:100vh;background:#000;color:#fff"><canvas id=art style="position:absolute"></canvas>
        <span id=text style="position:relative">Stars</span></main>
        <script>art.getContext("2d").fillRect(0, 0, {cover}, {cover})</script>"""
    )
    assert ((await camera.styles(html, look("light")))["text"]["color"] == "rgb(255, 255, 255)") == is_kept


async def test_one_white_is_the_canvas_a_card_and_one_grey_a_divider(camera):
    styles = await camera.styles(LAYERS, look(**MIDDLE | {"contrast": 4, "border": 3}))
    assert fill(styles["canvas"]).luminance < fill(styles["card"]).luminance - 0.1
    assert styles["rule"]["background-color"] == styles["card"]["border-top-color"]


async def test_a_dark_band_stays_dark_and_takes_the_theme(camera):
    light, dark = [await camera.styles(LAYERS, look(mode, **MIDDLE)) for mode in ("light", "dark")]
    assert fill(light["band"]) == fill(dark["band"]) == fill(dark["canvas"])


async def test_a_page_that_wraps_itself_in_dark_shows_the_mode_asked_for(camera):
    html = page(f"{TOKENS}<main id=band class=dark style='height:100vh;background:var(--background)'></main>")
    assert (await camera.survey(html)).mode == "dark"
    assert fill((await camera.styles(html, look("light")))["band"]).luminance > 0.8


async def test_a_vivid_canvas_gives_way_to_the_mode_and_glass_on_it_stays_clear(camera):
    html = page(
        """<main style="height:100vh;color:#fff;background:linear-gradient(#7e22ce,#c026d3,#fb923c)">
        <div id=glass style="height:50vh;background:#ffffff1a">Welcome</div></main>"""
    )
    assert (await camera.survey(html)).mode == "dark"
    light, dark = [await camera.pixels(html, look(mode, **MIDDLE | {"chroma": 0})) for mode in ("light", "dark")]
    assert light[100:].min() > 200
    assert dark[100:].max() < 80


async def test_a_red_stop_of_the_brands_gradient_is_no_status(camera):
    picture = (await camera.styles(LAYERS, look(chroma=0)))["button"]["background-image"]
    assert max(swatch(f"rgb({stop.partition(')')[0]})").chroma for stop in picture.split("rgb(")[1:]) < 0.01


async def test_filters_and_keyframes_are_reached(camera):
    flat, lifted = [await camera.styles(LAYERS, look("dark", shadow=level)) for level in (0, 3)]
    assert flat["dropped"]["filter"] == " ".join(["drop-shadow(rgba(0, 0, 0, 0) 0px 0px 0px)"] * 2)
    assert lifted["dropped"]["filter"].startswith("drop-shadow(rgb(0, 0, 0) 0px 19.5px")
    assert fill(flat["faded"]).luminance < 0.1


async def test_the_wash_of_a_field_does_not_follow_the_border(camera):
    faint, bold = [await camera.styles(LAYERS, look(border=level)) for level in (0, 3)]
    assert faint["field"]["background-color"] == bold["field"]["background-color"]


async def test_a_components_own_variable_has_a_role_at_each_use(camera):
    html = page("<style>#box{--main:#333;color:var(--main);border:2px solid var(--main)}</style><p id=box>Tag</p>")
    box = (await camera.styles(html, look(border=0)))["box"]
    assert box["color"] == "rgb(51, 51, 51)" != box["border-top-color"]


async def test_a_switch_keeps_its_shape_also_in_a_snapshot_and_a_tabs_pill_does_not(camera):
    html = page(
        """<style>i{display:block;width:60px;height:30px;border-radius:99px;background:#ddd}</style><i id=toggle></i>
        <div><i id=pill style="position:absolute"></i>Plan</div>"""
    )
    styles = await camera.styles(html, look(radius=0))
    assert styles["pill"]["border-top-left-radius"] == "0px" != styles["toggle"]["border-top-left-radius"]
    assert b"[data-fu-fixed]" in await camera.picture(html, kind="snapshot")


async def test_a_dark_sidebar_stays_dark_in_dark_mode(camera):
    html = page(
        """<nav id=side style="float:left;width:20%;height:100vh;background:#0f172a;color:#fff">Home</nav>
        <p style="color:#111">The list of people takes up the rest of the page.</p>"""
    )
    side = (await camera.styles(html, look("dark", **MIDDLE)))["side"]
    assert fill(side).luminance < 0.05
    assert ratio(side["color"], fill(side)) > 9


@pytest.mark.parametrize("mode", ["light", "dark"])
async def test_a_lone_dark_card_is_a_card(camera, mode):
    html = page("<div id=card style='width:50%;height:50vh;background:#1c1c1e;color:#fff'>Steps</div>")
    picture = await camera.pixels(html, look(mode, **MIDDLE))
    assert int(picture[200, 200, 1]) > int(picture[-1, -1, 1]) + 5


async def test_a_fade_into_the_canvas_takes_its_colour(camera):
    html = page("<div style='height:99px;background:linear-gradient(#fff,#fff0)'></div>")
    picture = await camera.pixels(html, look(**MIDDLE | {"contrast": 4, "chroma": 4}))
    assert abs(picture[1, 1].astype(int) - picture[-1, -1]).max() <= 2


async def test_letters_keep_their_gradient_unless_it_is_lost_on_the_ground(camera):
    clip = "background:linear-gradient(#171717,#525252);background-clip:text;color:transparent"
    html = page(f"{TOKENS}<h1 style='{clip}'><span id=word>Launch</span></h1>")
    light, dark = [(await camera.styles(html, look(mode, **MIDDLE)))["word"] for mode in ("light", "dark")]
    assert swatch(light["-webkit-text-fill-color"]).alpha == 0
    assert swatch(dark["-webkit-text-fill-color"]).luminance > 0.2


async def test_a_green_status_is_not_taken_for_an_emerald_brand(camera):
    html = page("<div style='height:40px;background:#059669'></div><b id=good style='color:#166534'>Paid</b>")
    good = (await camera.styles(html, look(brand="#e11d48", **MIDDLE)))["good"]
    assert swatch(good["color"]).hue == pytest.approx(swatch("#166534").hue, abs=5)


async def test_the_browsers_own_controls_are_untouched_or_themed(camera, plain):
    html = page("<input type=checkbox checked><input type=range><input><select><option>A</select><textarea></textarea>")
    assert (await camera.pixels(html) == await plain(html)).all()
    grey = (await camera.pixels(html, look(**MIDDLE | {"chroma": 0}))).astype(int)
    assert (grey.max(axis=2) - grey.min(axis=2)).max() < 16


async def test_a_colour_that_faded_in_is_the_same_on_a_warm_page(camera):
    html = page(
        """<style>@keyframes in{from{opacity:0;background:#fff}to{opacity:1;background:#e0e0e0}}</style>
        <div style="margin:40.3px;width:260px;padding:2em;border-radius:30px;background:#e0e0e0;
        box-shadow:9px 9px 30px #000;animation:in 1s both">Soft</div>"""
    )
    looks = [look(**MIDDLE | it) for it in ({"contrast": 0}, {"border": 3}, {"shadow": 0}, {"shadow": 3})]
    warm = [await camera.picture(html, it) for it in looks]
    assert warm[2:] == [await camera.picture(html, it, fresh=True) for it in looks[2:]]


async def test_a_dark_design_lies_where_it_is_seen_and_not_where_its_light_tokens_do(camera):
    html = page("""<style>:root{--background:#fff;--foreground:#111;--primary:#171717;--card:#fff}</style>
        <main style="height:100vh;background:#09090b;color:#fafafa">Night ferry
        <p style="width:200px;padding:16px;background:#7c3aed">Book</p></main>""")
    assert (await camera.survey(html)).position.chroma > 2
