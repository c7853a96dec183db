from playwright.sync_api import expect

from tests.api.studio.pages import assert_accessible, clipboard
from tests.processes import Api

KEY = "a-key-for-the-designer-alone"


def test_the_designer_gives_the_key_once_and_the_client_never(open_page, refusals, tmp_path):
    refusals.append(401)
    with Api(tmp_path, api_key=KEY) as api:
        linked = open_page(f"{api.url}/corpus?q=zzzz&open=fourup__fragment-radius")
        linked.get_by_label("API key", exact=True).click()  # It fails if another dialog is in the way.
        assert linked.locator("#entry").evaluate("dialog => dialog.open")
        linked.close()

        page = open_page(f"{api.url}/?viewport=640x400")
        expect(page.get_by_role("dialog", name="This server needs its API key")).to_be_visible()
        assert_accessible(page)
        for key, shown in (("wrong", "That is not this server's key."), (KEY, "Exact screenshot")):
            page.get_by_label("API key", exact=True).fill(key)
            page.keyboard.press("Enter")
            expect(page.get_by_text(shown)).to_be_visible()
        expect(page.locator("#bundle img")).to_be_visible()

        page.get_by_role("link", name="Invite").click()
        page.get_by_label("Client", exact=True).fill("Acme")
        page.get_by_role("button", name="Make a link").click()
        page.locator("#made").get_by_role("link", name="Clients").click()
        expect(page.get_by_role("listitem").filter(has_text="Acme")).to_contain_text("not started")
        assert_accessible(page)
        page.get_by_role("button", name="Copy link").click()

        client = open_page(clipboard(page))
        client.get_by_role("button", name="A screen in design 2").click()
        expect(client.get_by_text("Round 2 of")).to_be_visible()
        for each in (page, client):
            each.close()
