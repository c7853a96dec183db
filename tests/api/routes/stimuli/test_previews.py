import re
from urllib.parse import urljoin

import pytest
from playwright.sync_api import sync_playwright

from core.settings import Settings
from packs.fonts import FONT_DIR, TYPE_SYSTEMS, face_of
from packs.knobs import KNOBS
from renderer.environment import find_chromium
from service.stimuli.looks.fonts import add_fonts
from tests.pictures import SCREEN, TEXT_ONLY, opened


def skin(client, bundle=SCREEN, **query):
    return client.get(f"/v1/skin/{bundle}", params={"viewport": "800x500", **query}).json()


def rendered(client):
    return re.search(r"^fourup_renders_total (.+)", client.get("/metrics").text, re.MULTILINE)[1]


def test_a_skin_follows_the_knobs_without_a_render(client):
    soft = skin(client, contrast=0)
    before = rendered(client)
    stark = skin(client, contrast=4, radius=1.5)
    assert rendered(client) == before
    assert stark["position"].keys() == KNOBS.keys()
    assert stark["snapshot"] == soft["snapshot"]
    assert "radius" in set(stark["moved"]) - set(soft["moved"])
    assert stark["contrast"][0]["wcag"] > soft["contrast"][0]["wcag"] >= 4.5


def test_a_difference_map_marks_what_changed_and_nothing_else(client):
    square, round = (skin(client, radius=level)["url"] for level in (0, 4))
    assert client.get("/v1/diff", params={"before": square, "after": square}).json()["pixels"] == 0
    found = client.get("/v1/diff", params={"before": square, "after": round}).json()
    alphas = opened(client.get(found["map"]).content).convert("RGBA").getchannel("A").histogram()
    assert 0 < found["pixels"] == 800 * 500 - alphas[0] < 800 * 500 / 4


@pytest.mark.parametrize("path", ["inter/missing.ttf", "%2e%2e/faces.py", "added/" + "0" * 64])
def test_only_font_files_are_served(client, path):
    assert client.get(f"/v1/fonts/{path}").status_code == 404


def test_a_skin_says_where_a_snapshot_finds_an_added_font(client, server_home):
    add_fonts(Settings(home=server_home), [FONT_DIR / "bitter" / "Bitter-Regular.ttf"], family="Preview Slab")
    theme = client.post("/v1/themes", content=':root { --primary: teal; --font-sans: "Preview Slab" }').json()["id"]
    look = skin(client, theme=theme)
    address = re.search(r'font-family:"Preview Slab";[^}]*url\("(.+?)"', look["css"])[1]
    assert face_of(client.get(urljoin(look["snapshot"], address)).content).family == "Preview Slab"


def test_a_snapshot_runs_no_script_and_takes_a_skin_with_its_fonts(client, add_bundle):
    scripted = """<script>document.body.append("Drawn by script"); window.ran = true</script>
    <img src="missing.png" onerror="window.ran = true">"""
    look = skin(client, add_bundle("spine-scripted", TEXT_ONLY + scripted), typography="editorial")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=find_chromium(None)) as browser:
        page = browser.new_page()
        page.goto(look["snapshot"])
        assert "Drawn by script" in page.inner_text("body")
        # Even a script that had got into the snapshot would not run.
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = true'}))")
        assert page.evaluate("window.ran") is None

        page.evaluate("css => document.getElementById('fourup-skin').textContent = css", look["css"])
        page.screenshot()
        loaded = page.evaluate("[...document.fonts].filter(face => face.status == 'loaded').map(face => face.family)")
    assert TYPE_SYSTEMS[3].heading in [family.strip('"') for family in loaded]
