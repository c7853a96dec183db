import re
from io import BytesIO

from PIL import Image
from playwright.sync_api import expect

from packs.importing.files import read_theme
from tests.api.studio.pages import PHONE, assert_accessible, clipboard, downloaded, drop, query_of
from tests.packs.fonts.samples import font_file

SMALL = "/?viewport=640x400"
SCRIPTED = """<!doctype html><style>:root{--primary:#06c;--radius:8px} p{background:var(--primary);color:#fff}</style>
<body onload="document.body.append('loaded')"><script>
  document.body.append(Object.assign(document.createElement("p"), {textContent: "Made by script"}));
  console.error("The bundle's script ran.");
</script>"""
COLOURED_IN_DARK = """<style>:root{--primary:#06c} .dark{--primary:#39f} body{background:#fff} p{display:none}
.dark p{display:block;height:9rem;background:var(--primary)}</style><p></p><hr style="border:0">"""
CANVAS = """<body style="margin:0"><canvas id=art width=200 height=100>A chart</canvas>
<script>Object.assign(art.getContext("2d"), {fillStyle: "red"}).fillRect(0, 0, 200, 100)</script>"""


def rested(page):
    expect(page.locator("#preview")).to_have_attribute("data-state", "ready")
    expect(page.get_by_text("Exact screenshot")).to_be_visible()
    return page


def live(page):
    return page.frame_locator("iframe:not(.waiting)")


def test_the_snapshot_follows_a_drag_and_back_undoes_it_whole(open_page):
    page = rested(open_page(SMALL))
    assert_accessible(page)
    card = live(page).locator(".card").first
    drawn = card.evaluate("card => getComputedStyle(card).borderTopLeftRadius")
    box = page.get_by_role("slider", name="Radius").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.9, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=8)
    expect(card).to_have_css("border-top-left-radius", "0px")
    assert "radius" not in query_of(page)
    page.mouse.up()
    assert query_of(rested(page))["radius"] == "0"

    page.go_back()
    expect(card).to_have_css("border-top-left-radius", drawn)
    assert query_of(page) == {"viewport": "640x400"}


def test_the_url_holds_every_control(open_page):
    page = rested(open_page(SMALL))
    page.get_by_label("Base", exact=True).select_option(label="Claret")
    page.get_by_role("textbox", name="Brand", exact=True).fill("teal")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="technical").check()
    page.get_by_role("slider", name="Density").press("Home")
    page.get_by_role("radio", name="Dark").check()
    page.get_by_role("radio", name="Phone").check()
    wanted = {"pack": "claret", "brand": "teal", "typography": "4", "density": "0", "mode": "dark"}
    assert query_of(page) == wanted | {"viewport": "390x844"}

    page.get_by_role("button", name="Copy link").click()
    other = rested(open_page(clipboard(page), color_scheme="dark", **PHONE))
    expect(other.get_by_label("Base", exact=True)).to_have_value("pack:claret")
    expect(other.get_by_label("Pick a brand colour")).to_have_value("#008080")
    expect(other.get_by_role("slider", name="Density")).to_have_value("0")
    for name in ("technical", "Dark", "Phone"):
        expect(other.get_by_role("radio", name=name)).to_be_checked()
    assert other.locator("#preview img").evaluate("image => image.naturalWidth") == 390
    assert_accessible(other)

    other.get_by_role("button", name="Unset density").click()
    assert "density" not in query_of(other)


def test_a_pasted_theme_is_the_base_and_comes_back_as_css(open_page, refusals):
    refusals.append(422)
    page = rested(open_page(SMALL + "&radius=square"))
    page.get_by_role("button", name="Paste a theme").click()
    page.keyboard.type("no theme")
    page.get_by_role("button", name="Use as the base").click()
    expect(page.locator("#theme").get_by_role("alert")).not_to_be_empty()
    assert_accessible(page)
    page.locator("textarea").fill(":root { --primary: #0a7d33; --primary-foreground: white }")
    page.get_by_role("button", name="Use as the base").click()
    expect(page.get_by_role("button", name="Copy primary: #0a7d33")).to_be_visible()

    page.get_by_role("button", name="Get the CSS").click()
    exported = read_theme(downloaded(page, page.get_by_role("button", name="Download")), "theme").pack
    assert (exported.base.light["primary"], exported.position.radius) == ("#0a7d33", 0)
    assert exported.base.dark["background"] != exported.base.light["background"]
    page.get_by_role("button", name="Copy", exact=True).click()
    assert "--primary: #0a7d33" in clipboard(page)


def test_readings_list_every_pair_and_lead_to_the_nearest_pack(open_page, client):
    [sage] = [pack for pack in client.get("/v1/packs").json() if pack["id"] == "sage"]
    page = rested(open_page(SMALL + "".join(f"&{knob}={level}" for knob, level in sage["position"].items())))
    page.set_viewport_size({"width": 1280, "height": 720})
    swatch, contrast = page.locator(".swatch").last.bounding_box(), page.locator("#contrast").bounding_box()
    assert swatch["x"] + swatch["width"] < contrast["x"]
    page.get_by_role("button", name="pairs pass").click()
    expect(page.get_by_role("row", name="muted-foreground on card")).to_contain_text("passes")
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Sage 100% alike").click()
    assert query_of(page) == {"viewport": "640x400", "pack": "sage"}


def test_a_dropped_file_is_previewed_without_its_script_and_with_its_dead_knobs_marked(open_page, client):
    page = rested(open_page(SMALL))
    drop(page, {"My page.html": SCRIPTED})
    expect(live(page).get_by_text("Made by script")).to_have_count(1)
    expect(page.locator("iframe")).to_have_attribute("sandbox", "allow-same-origin")
    expect(page.locator("[data-knob=shadow]").get_by_text("no effect here")).to_be_visible()
    expect(page.locator("[data-knob=chroma]").get_by_text("no effect here")).to_be_hidden()
    client.delete(f"/v1/bundles/{query_of(page)['bundle']}").raise_for_status()


def test_no_effect_is_measured_for_the_look_that_is_shown(open_page, client):
    client.put("/v1/bundles/dark-only", content=COLOURED_IN_DARK).raise_for_status()
    page = open_page("/?viewport=320x200&bundle=dark-only&mode=light")
    chroma, shadow = (page.locator(f"[data-knob={knob}]").get_by_text("no effect") for knob in ("chroma", "shadow"))
    expect(chroma).to_be_visible()
    with page.expect_response("**/knobs?*mode=dark*"):
        page.get_by_role("radio", name="Dark").check()
    expect(shadow).to_be_visible()
    expect(chroma).to_be_hidden()
    client.delete("/v1/bundles/dark-only").raise_for_status()


def test_a_canvas_is_in_the_live_preview(open_page, client):
    client.put("/v1/bundles/drawn", content=CANVAS).raise_for_status()
    page = rested(open_page("/?viewport=320x200&bundle=drawn"))
    page.locator("#preview img").evaluate("screenshot => screenshot.remove()")
    shown = Image.open(BytesIO(page.locator("iframe").screenshot())).convert("RGB")
    assert [shown.getpixel(at) == (255, 0, 0) for at in ((190, 90), (210, 90), (190, 110))] == [True, False, False]
    client.delete("/v1/bundles/drawn").raise_for_status()


def test_a_dropped_theme_stays_in_the_list_and_its_download_says_what_is_left_out(open_page):
    page = rested(open_page(SMALL))
    page.get_by_role("button", name="Paste a theme").click()
    drop(page, {"forest.css": ":root { --primary: #0a7d33; --hero-glow: red }"}, on="textarea")
    expect(page.locator("textarea")).to_have_value(re.compile("hero-glow"))
    page.get_by_role("button", name="Use as the base").click()
    base = page.get_by_label("Base", exact=True)
    expect(base.locator("option:checked")).to_have_text("forest")
    base.select_option(label="Claret")
    page.reload()
    base.select_option(label="forest")
    expect(page.get_by_role("button", name="Copy primary: #0a7d33")).to_be_visible()
    page.get_by_role("button", name="Get the CSS").click()
    expect(page.locator("#exports")).to_contain_text("left out: --hero-glow")


def test_a_bad_link_says_why_and_the_chooser_leads_out(open_page, refusals):
    refusals.append(404)
    page = open_page(SMALL + "&bundle=gone")
    expect(page.get_by_role("alert")).to_contain_text("gone")
    assert_accessible(page)
    page.locator("#bundle").press("Enter")
    page.keyboard.type("zzzz")
    expect(page.get_by_text("No bundle matches")).to_be_visible()
    page.get_by_role("searchbox").fill("traffic overview")
    expect(page.get_by_text("1 bundle", exact=True)).to_be_visible()
    assert_accessible(page)
    page.locator(".tile").press("Enter")
    assert query_of(rested(page)) == {"viewport": "640x400"}


def test_steps_sweeps_and_grids_move_the_look(open_page, client):
    page = open_page(SMALL + "&view=steps&shadow=0")
    expect(page.locator(".cell")).to_have_count(21)
    expect(page.get_by_text("The knob ends here")).to_have_count(1)
    page.get_by_role("button", name="shadow 1 subtle").click()
    assert query_of(page)["shadow"] == "1"

    page.get_by_role("radio", name="Sweep").check()
    page.get_by_label("Knob to sweep").select_option("density")
    expect(page.locator(".cell img")).to_have_count(3)
    assert_accessible(page)
    asked = {"bundle": "fourup__analytics", "viewport": "640x400", "knobs": {"shadow": 1}, "vary": ["density"]}
    sheet = client.get(client.post("/v1/sweeps", json=asked).json()["sheet"]).content
    assert downloaded(page, page.get_by_role("button", name="Contact sheet")) == sheet

    page.get_by_role("radio", name="Grid").check()
    page.get_by_label("Second knob").select_option("border")
    expect(page.locator(".cell")).to_have_count(12)
    page.locator(".cell").last.click()
    assert query_of(page).items() >= {"density": "2", "border": "3", "shadow": "1"}.items()
    expect(page.locator(".cell[aria-current]")).to_have_text("border 3 heavy · density 2 compact")


def test_the_wipe_compares_with_the_original_or_a_pinned_look(open_page):
    page = open_page(SMALL + "&view=compare")
    expect(page.get_by_text("Nothing to compare yet")).to_be_visible()
    page.get_by_role("slider", name="Chroma").press("Home")
    expect(page.get_by_text("of the picture differs")).to_be_visible()
    page.get_by_label("Difference map").check()
    expect(page.get_by_alt_text("The pixels that differ")).to_be_visible()
    page.get_by_role("slider", name="Wipe").press("End")
    expect(page.get_by_alt_text("Before")).to_have_css("clip-path", "inset(0px 0% 0px 0px)")
    assert_accessible(page)

    page.get_by_role("button", name="Pin as before").click()
    expect(page.get_by_text("Nothing to compare yet")).to_be_visible()
    assert query_of(page)["before"] == "chroma=0"


def test_a_font_is_uploaded_and_held_and_a_moved_brand_shows_both_swatches(open_page):
    page = rested(open_page(f"{SMALL}&brand=red&typography=1"))
    expect(page.locator("#brand-moved")).to_contain_text(re.compile("#ff0000.*#ee0000"))
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Upload a font").click()
    choosing.value.set_files({"name": "own.ttf", "mimeType": "font/ttf", "buffer": font_file("Studio Own")})
    expect(page.get_by_label("Font", exact=True)).to_have_value("Studio Own")
    expect(live(page).locator("body")).to_have_css("font-family", '"Studio Own", sans-serif')
    assert "typography" not in query_of(rested(page))
    assert_accessible(page)
