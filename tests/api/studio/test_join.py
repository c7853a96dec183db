from playwright.sync_api import expect

from tests.api.routes.taste.test_studies import answer_rounds, create, section
from tests.api.studio.pages import PHONE, assert_accessible


def through_the_rounds(open_page, client, link):
    page = open_page(link, **PHONE)
    page.get_by_role("button", name="Start").tap()
    expect(page.get_by_text("Round 1 of")).to_be_visible()
    answer_rounds(client, client.get(f"/v1/elicitations/{page.url.rpartition('/')[2]}").json())
    return page


def test_the_link_resumes_at_the_questions_which_take_a_card_or_an_option(open_page, client):
    study = create(client, "tolerance").json()
    page = through_the_rounds(open_page, client, study["link"])
    page.goto(study["link"])
    page.get_by_role("button", name="Choose design 3").tap()
    expect(page.get_by_text("Question 2 of 12")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Yes, it would matter").tap()
    expect(page.get_by_text("Question 3 of 12")).to_be_visible()
    (sitting,) = section(client, study)["sittings"]
    assert [it["topic"] for it in sitting["replies"]] == ["spot", "mind"] and sitting["replies"][1]["reply"] == "yes"


def test_a_first_sitting_ends_on_the_date_of_the_second(open_page, client, refusals):
    refusals.append(409)
    link = create(client, "stability").json()["link"] + "?respondent=ann"
    page = through_the_rounds(open_page, client, link)
    page.reload()
    expect(page.get_by_text("One more sitting to go")).to_be_visible()
    page.goto(link)
    page.get_by_role("button", name="Start").tap()
    expect(page.get_by_text("too early for your second sitting")).to_be_visible()
