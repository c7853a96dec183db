from contextlib import closing

from playwright.sync_api import expect

from learner import session
from learner.log import Answer
from learner.storage.store import Store
from tests.api.routes.taste.test_studies import answer_rounds, create, join, section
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
    expect(page.get_by_text("too early for your second sitting")).to_be_visible()


def test_a_first_sitting_shows_its_result_after_the_retest(open_page, client):
    study = create(client, "stability", retest_days=0).json()
    first, _ = (answer_rounds(client, join(client, study, "ann").json()) for _ in range(2))
    expect(open_page(f"/pick/{first['id']}").get_by_text("Download the pack")).to_be_visible()


def test_a_personal_link_resumes_on_another_device_and_offers_to_finish_after_five_answers(open_page, client):
    study = create(client, "size").json()
    url = f"/v1/elicitations/{join(client, study, 'ann').json()['id']}"
    for number in range(1, 5):
        client.post(f"{url}/answers", json={"round": number, "pick": number % 4}).raise_for_status()
    page = open_page(study["link"] + "?respondent=Ann")
    expect(page.get_by_text("Round 5 of")).to_be_visible()
    expect(page.get_by_role("button", name="This is right")).to_be_hidden()
    page.keyboard.press("2")
    expect(page.get_by_role("button", name="This is right")).to_be_enabled()


def test_a_stored_sitting_that_ended_early_says_so_and_goes_on(open_page, client, server_home):
    id = join(client, create(client, "size").json()).json()["id"]
    with closing(Store(server_home)) as store:
        store.change(id, lambda history: session.answer(history, 1, Answer(pick="done")))
    page = open_page(f"/pick/{id}")
    expect(page.get_by_text("This sitting does not count yet")).to_be_visible()
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_text("Round 1 of")).to_be_visible()


def test_a_broken_link_says_so_as_it_opens(open_page, refusals):
    refusals.append(404)
    expect(open_page("/join/5bce").get_by_text("This link does not work")).to_be_visible()
