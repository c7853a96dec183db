"""What the result page claims, and its summary."""

import pytest
from playwright.sync_api import expect

from learner.log import Round
from learner.simulation.clients import Client
from tests.api.studio.pages import PHONE, clipboard

PATH = "/v1/elicitations"


def answer(client, id, choose):
    """Answers until it is finished."""
    view = client.get(f"{PATH}/{id}").json()
    while round := view["round"]:
        body = {"round": round["number"], "pick": choose(round)}
        view = client.post(f"{PATH}/{id}/answers", json=body).raise_for_status().json()
    return view


@pytest.mark.parametrize(("format", "pick", "count"), [("pick", "", 0), ("pick", "none", 15), ("rating", "dislike", 3)])
def test_a_result_without_a_preference_says_that_nothing_was_learned(open_page, client, elicit, format, pick, count):
    id = elicit(format=format, mint=False)
    answer(client, id, lambda round: pick if round["number"] <= count else "done")
    page = open_page(f"/pick/{id}", **PHONE)
    expect(page.get_by_role("heading", name="Nothing was learned about your taste")).to_be_visible()
    expect(page.locator("#offer")).to_contain_text("A starting point")
    assert not any(claim in page.inner_text("#result").lower() for claim in ("%", "recommended", "by knob", "close"))


def test_a_learned_taste_shows_packs_in_the_brand_and_checks_one_when_it_is_chosen(open_page, client, elicit):
    id, person = elicit(brand="#2563eb", mint=False), Client.draw(1, error=0)

    def choose(round):
        cards = [card["knobs"] for card in round["cards"]]
        return person.answer(Round(**round | {"screen": round["bundle"], "cards": cards})).pick

    packs = answer(client, id, choose)["profile"]["packs"]
    page, waits = open_page("about:blank"), []

    def hold_gates(route):
        waits.append(route.request.url.rpartition("=")[2])
        if waits[-1] == "false":
            route.continue_()

    page.route(f"**/{id}?wait=*", hold_gates)
    page.goto(f"/pick/{id}")
    expect(page.get_by_role("heading", name="This is your taste")).to_be_visible()
    expect(page.locator("#offer")).to_contain_text("The brand colour among")
    with page.expect_request(lambda request: request.url.endswith("wait=true")):
        page.get_by_role("button", name="% like your taste").nth(1).click()
    expect(page.locator("#offer h2")).to_have_text(packs[1]["name"])
    assert waits[:2] == ["false", "recommended"]


def test_a_result_names_its_client_and_has_a_summary_to_send_and_print(open_page, client, elicit):
    id = elicit(label="Sam <b>", context="portal", mint=False, limits={"unacceptable": {"radius": "pill"}})
    pack = answer(client, id, lambda round: 0 if round["number"] < 3 else "done")["profile"]["packs"][0]
    page = open_page(f"/pick/{id}")
    page.get_by_role("button", name="Copy the summary").click()
    lines = clipboard(page).splitlines()
    assert lines[:2] == ["Sam <b> · portal · From 2 answers", "A first idea of your taste"]
    assert {"Radius never pill", f"Our best guess: {pack['name']}", f"Download: {pack['exports']['zip']}"} < set(lines)
    assert b"/Count 1\n" in page.pdf()
