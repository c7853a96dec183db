import json

from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, assert_accessible, downloaded, query_of
from tests.corpus.apps import PAGES
from tests.corpus.folders import write

MARKUP = "<img src=x onerror=console.error(1)>"
CARD = "<style>:root{--primary:#06c} p{background:var(--primary);color:#fff;padding:9rem}</style><p>Hello"


def test_a_pack_shows_its_gates_and_exports(open_page, client):
    page = open_page("/packs?q=nothing+like+this&bundle=fourup__fragment-radius")
    expect(page.get_by_text("No pack matches")).to_be_visible()
    page.get_by_role("searchbox").fill("Graphite")
    expect(page.locator(".tile img")).to_have_count(1)
    assert_accessible(page)

    page.get_by_role("button", name="Graphite").press("Enter")
    expect(page.locator("#gates").get_by_text("passed")).to_have_count(10)
    assert_accessible(page)
    page.get_by_role("radio", name="DTCG").check()
    assert downloaded(page, page.get_by_role("button", name="Download")) == client.get("/v1/packs/graphite").content
    page.get_by_role("link", name="Adjust in Explore").click()
    expect(page.get_by_label("Base", exact=True)).to_have_value("pack:graphite")
    assert query_of(page) == {"bundle": "fourup__fragment-radius", "pack": "graphite"}


def test_a_bundle_is_audited_and_removed_and_its_words_stay_text(open_page, client):
    meta = json.dumps({"name": MARKUP, "description": MARKUP, "author": MARKUP, "tags": ["studio-marked"]})
    client.post("/v1/bundles", files={"file": ("marked.html", CARD), "meta": ("meta.json", meta)}).raise_for_status()
    assert client.get("/v1/bundles/marked/audit").status_code == 404
    page = open_page("/corpus?q=studio-marked&verdict=unaudited", **PHONE)
    expect(page.locator(".tile b")).to_have_text(MARKUP)
    assert_accessible(page)

    page.locator(".tile").tap()
    expect(page.get_by_role("heading", name=MARKUP)).to_be_visible()
    findings = page.locator("#audit li")
    expect(findings.filter(has_text="Verdict")).to_contain_text("limited")
    expect(findings.filter(has=page.get_by_text("Shadow", exact=True))).to_contain_text("no effect")
    assert_accessible(page)
    assert "chroma" in client.get("/v1/bundles/marked/audit").json()["visible_knobs"]
    expect(page.locator(".tile")).to_have_count(0)

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("No bundle matches")).to_be_visible()
    expect(page.get_by_role("searchbox")).to_be_focused()


def test_a_sites_folder_shows_its_routes_to_choose_from(open_page, client, tmp_path):
    page = open_page("/corpus?q=handbook")
    folder = write(tmp_path / "handbook", {**PAGES, ".env": "KEY=1"})
    page.get_by_label("Add a built site").set_input_files(folder)
    chooser = page.get_by_role("dialog", name="Choose pages of handbook")
    expect(chooser.get_by_role("checkbox")).to_have_count(3)
    assert_accessible(page)
    chooser.get_by_role("searchbox").fill("abo")
    chooser.get_by_role("checkbox", name="/about/").check()
    chooser.get_by_role("button", name="Add 1 page").click()
    expect(page.locator(".bundles > .region .tile")).to_have_count(2)
    for id in ("handbook", "handbook__about"):
        client.delete(f"/v1/bundles/{id}").raise_for_status()
