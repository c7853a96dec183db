"""One gesture takes one step, and an undo takes back one answer."""

import pytest
from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, at_round

PATH = "/v1/elicitations"


def double_tap(page, target, between):
    """By their own times the taps are 240 ms apart, however long the page takes over what happens `between` them."""
    box, session = target.bounding_box(), page.context.new_cdp_session(page)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left", "clickCount": 1}
    now = page.evaluate("Date.now() / 1000")
    for time, then in ((now, between), (now + 0.24, lambda: None)):
        for type in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", point | {"type": type, "timestamp": time})
        then()


def steps(client, id):
    return [it["kind"] for it in client.get(f"{PATH}/{id}/export").json()["events"] if it["kind"] != "shown"]


def test_a_double_tap_is_one_step(open_page, client, elicit):
    id = elicit()
    page = at_round(open_page(f"/pick/{id}", **PHONE), 1)
    for name, number in (("Choose design 2", 2), ("None of these", 3), ("Undo", 2)):
        double_tap(page, page.get_by_role("button", name=name), lambda number=number: at_round(page, number))
        page.wait_for_timeout(500)
        at_round(page, number)
    assert steps(client, id) == ["answered", "answered", "undone"]


def test_a_double_tap_leaves_the_best_selected(open_page, elicit):
    page = at_round(open_page(f"/pick/{elicit(format='best_worst')}", **PHONE), 1)
    double_tap(page, page.get_by_role("button", name="Choose design 2"), lambda: None)
    expect(page.get_by_role("heading")).to_contain_text("least")


@pytest.mark.parametrize("how", ["retry", "stale tab"])
def test_undo_on_the_result_takes_back_one_answer(open_page, client, elicit, refusals, how):
    refusals.append(503)
    id = elicit(mint=False)
    for number, pick in enumerate((0, 1, "done"), 1):
        client.post(f"{PATH}/{id}/answers", json={"round": number, "pick": pick}).raise_for_status()
    page = open_page(f"/pick/{id}")
    undo = page.get_by_role("button", name="Undo my last answer")
    undo.wait_for()
    if how == "retry":
        page.route("**/undo", lambda route: route.fetch() and route.fulfill(status=503, json={}), times=1)
        undo.click()
        page.get_by_role("button", name="Try again").click()
    else:
        client.post(f"{PATH}/{id}/undo").raise_for_status()
        undo.click()
    at_round(page, 3)
    assert steps(client, id).count("undone") == 1
