from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, assert_accessible, drop, query_of


def test_each_dropped_file_is_added_or_refused_by_name_and_can_be_found_and_renamed(open_page, client, refusals):
    refusals.append(422)
    page = open_page("/corpus?q=quokka", **PHONE)
    expect(page.get_by_text("No bundle matches")).to_be_visible()
    drop(page, {"logo.png": "x", "empty.html": "", "Quokka list.html": "<p>A", "b.html": "<title>Quokka map</title>"})
    report = page.get_by_role("dialog", name="2 of 4 could not be added")
    expect(report.get_by_role("listitem")).to_contain_text(
        ["logo.png is not an HTML file", "empty.html holds no HTML", "added", "added"]
    )
    assert_accessible(page)
    expect(page.locator(".tile b")).to_have_text(["Quokka list", "Quokka map"])

    report.get_by_role("button", name="Open b").click()
    page.get_by_role("textbox", name="Name").fill("Habitats")
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_role("heading", name="Habitats")).to_be_visible()
    expect(page.locator(".tile b")).to_have_text(["Quokka list", "Habitats"])

    page.once("dialog", lambda question: question.accept())
    page.get_by_role("button", name="Remove").press("Enter")
    expect(page.get_by_role("button", name="Quokka list")).to_be_focused()
    client.delete("/v1/bundles/Quokka list").raise_for_status()


def test_a_second_file_of_one_name_replaces_the_first_only_after_a_yes(open_page, client):
    first = client.post("/v1/bundles", files={"file": ("board.html", "<p>First draft")}).json()
    page = open_page("/?viewport=320x200&bundle=board")
    shown = page.frame_locator("iframe:not(.waiting)").locator("p")
    expect(shown).to_have_text("First draft")
    drop(page, {"board.html": "<p>Second draft"})
    expect(shown).to_have_text("Second draft")
    second = query_of(page)["bundle"]
    assert client.get("/v1/bundles/board").json()["digest"] == first["digest"]

    page.get_by_role("button", name="Replace board instead").click()
    expect(page.get_by_role("button", name="Open board", exact=True)).to_be_focused()
    assert query_of(page)["bundle"] == "board"
    assert client.get("/v1/bundles/board").json()["digest"] != first["digest"]
    assert client.get(f"/v1/bundles/{second}").status_code == 404
    expect(page.get_by_text("Exact screenshot")).to_be_visible()
    expect(shown).to_have_text("Second draft")
    page.close()
    client.delete("/v1/bundles/board").raise_for_status()
