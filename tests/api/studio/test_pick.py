import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, assert_accessible, at_round, downloaded

DOCS = (Path(__file__).parents[3] / "docs" / "frontends.md").read_text()


def answers(client, id):
    events = client.get(f"/v1/elicitations/{id}/export").json()["events"]
    return [(event["answer"]["pick"], event["answer"]["worst"]) for event in events if event["kind"] == "answered"]


def test_a_run_by_keyboard_resumes_and_ends_on_the_profile_and_a_pack(open_page, client, elicit):
    id = elicit(bundles=["fourup__analytics", "fourup__crm"])
    page = at_round(open_page(f"/pick/{id}"), 1)
    assert_accessible(page)
    for key, number in (("3", 2), ("n", 3), ("u", 2)):
        page.keyboard.press(key)
        at_round(page, number)
    page.reload()
    at_round(page, 2).keyboard.press("z")
    page.keyboard.press("4")
    expect(page.get_by_role("dialog").get_by_role("img", name="design 4")).to_be_visible()
    assert_accessible(page)
    page.keyboard.press("Enter")
    at_round(page, 3).keyboard.press("r")

    expect(page.get_by_text("Passed all ten gates")).to_be_visible()
    assert [pick for pick, _ in answers(client, id)] == [2, "none", 3, "done"]
    profile = client.get(f"/v1/elicitations/{id}").json()["profile"]
    expect(page.get_by_role("heading", name="A first idea of your taste")).to_be_visible()
    expect(page.locator("#offer h2")).to_have_text("Made for you")
    expect(page.locator("#offer")).to_contain_text(profile["packs"][0]["description"])
    expect(page.locator(".level-value b")).to_have_text([it["level"].capitalize() for it in profile["knobs"].values()])
    expect(page.locator(".shot img")).to_have_count(2)
    assert_accessible(page)
    file = downloaded(page, page.get_by_role("link", name="Tailwind 4"))
    assert file == client.get(profile["packs"][0]["exports"]["css"]).content
    archive = ZipFile(BytesIO(downloaded(page, page.get_by_role("link", name="Download the pack"))))
    assert page.locator(".apply pre").inner_text().partition("add ./")[2] in archive.namelist()
    page.get_by_role("button", name="Undo my last answer").click()
    at_round(page, 3)


def test_cards_appear_together_and_take_no_answer_before(open_page, client, elicit):
    id = elicit()
    last = client.get(f"/v1/elicitations/{id}").json()["round"]["cards"][3]["url"]
    page, held, arrived = open_page("about:blank"), [], []
    page.route(last, lambda route: held.append(route))
    page.on("requestfinished", lambda request: "/v1/cards/" in request.url and arrived.append(request))
    page.goto(f"/pick/{id}")
    while len(arrived) < 3 or not held:
        page.wait_for_timeout(20)
    page.keyboard.press("1")
    assert page.locator(".choice img").count() == 0
    assert_accessible(page)
    held[0].continue_()
    expect(page.locator(".choice img")).to_have_count(4)
    assert answers(client, id) == []


def test_best_and_worst_on_a_phone(open_page, client, elicit):
    id = elicit(format="best_worst")
    page = at_round(open_page(f"/pick/{id}", **PHONE), 1)
    cards = page.locator(".choice")
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=1)
    assert len({(box["width"], box["height"]) for box in (card.bounding_box() for card in cards.all())}) == 1
    assert cards.first.bounding_box()["height"] > 280
    assert page.locator(".choice img").first.evaluate("image => image.naturalWidth") == 780
    page.get_by_role("button", name="Choose design 1").tap()
    page.get_by_role("button", name="Undo").tap()
    page.get_by_role("button", name="Choose design 2").tap()
    expect(page.get_by_role("heading")).to_contain_text("least")
    assert_accessible(page)
    cards.nth(3).tap()
    expect(page.get_by_role("dialog").get_by_role("img", name="design 4")).to_be_visible()
    assert answers(client, id) == [], "A tap on a picture only enlarges it."
    page.get_by_role("button", name="Choose 4").tap()
    at_round(page, 2)
    assert answers(client, id) == [(1, 3)]


def test_ratings_show_one_card(open_page, client, elicit):
    id = elicit(format="rating")
    page = open_page(f"/pick/{id}", **PHONE)
    page.get_by_role("button", name="Like", exact=True).tap()
    expect(page.get_by_text("1 rated: it takes both likes and dislikes")).to_be_visible()
    page.keyboard.press("1")
    expect(page.get_by_text("2 rated: about 3% of the way")).to_be_visible()
    expect(page.locator(".choice img")).to_have_count(1)
    assert_accessible(page)
    assert [pick for pick, _ in answers(client, id)] == ["like", "dislike"]


def test_a_failed_answer_is_sent_again_and_a_stale_one_catches_up(open_page, client, elicit, refusals):
    refusals += [503, 409]
    id = elicit()
    page = at_round(open_page(f"/pick/{id}"), 1)
    page.route("**/answers", lambda route: route.fulfill(status=503, json={"detail": "No database."}), times=1)
    page.keyboard.press("2")
    expect(page.get_by_role("alert")).to_contain_text("No database.")
    page.get_by_role("button", name="Try again").click()
    at_round(page, 2)
    client.post(f"/v1/elicitations/{id}/answers", json={"round": 2, "pick": 0}).raise_for_status()
    page.keyboard.press("4")
    at_round(page, 3)
    assert [pick for pick, _ in answers(client, id)] == [1, 0]


def test_a_dead_link_says_so(open_page, refusals):
    refusals.append(404)
    page = open_page("/pick/withdrawn")
    expect(page.get_by_text("This link does not work")).to_be_visible()
    assert_accessible(page)


def test_the_docs_frontend_runs_from_another_origin(open_page, client, elicit, server, tmp_path):
    [example] = re.findall(r"^```html\n(.*?)^```", DOCS, re.MULTILINE | re.DOTALL)
    (tmp_path / "index.html").write_text(example.replace("http://127.0.0.1:8000", server))
    id = elicit()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever, daemon=True).start()
        try:
            page = open_page(f"http://localhost:{site.server_port}/?id={id}")
        finally:
            site.shutdown()
    page.get_by_alt_text("Design 3").click()
    expect(page.get_by_role("heading")).to_contain_text("Round 2")
    page.get_by_role("button", name="This is right").click()
    expect(page.get_by_role("heading")).to_contain_text("Your pack")
    assert [pick for pick, _ in answers(client, id)] == [2, "done"]


def test_the_result_shows_a_brand_that_moved_and_leaves_out_a_held_font(open_page, elicit):
    page = at_round(open_page(f"/pick/{elicit(brand='red', font='Poppins')}"), 1)
    page.keyboard.press("r")
    expect(page.locator("#brand-moved")).to_be_visible()
    expect(page.locator("#brand-moved [data-slot=light]")).to_have_css("background-color", "rgb(238, 0, 0)")
    expect(page.locator(".level-value")).to_have_count(6)
