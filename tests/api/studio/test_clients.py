"""Inviting clients, and finding them again."""

from playwright.sync_api import expect

from tests.api.studio.pages import PHONE, assert_accessible, clipboard, downloaded, drop
from tests.api.studio.test_results import PATH, answer


def inviter(page, client):
    """Submits the form, with nothing rendered ahead, and gives the setup that was stored."""

    def hasten(route):
        asked = route.request.post_data_json
        route.continue_(post_data=asked and asked | {"prefetch": False, "mint": False})

    page.route(f"**{PATH}", hasten)

    def invite():
        with page.expect_response(lambda response: response.request.method == "POST") as response:
            page.get_by_role("button", name="Make a link").press("Enter")
        id = response.value.json()["id"]
        expect(page.get_by_label("Link", exact=True)).to_have_value(f"{client.base_url}/pick/{id}")
        return client.get(f"{PATH}/{id}/export").json()["setup"]

    return invite


def test_the_form_sets_limits_font_mode_and_screens(open_page, client):
    page = open_page("/invite")
    for level in ("square", "pill", "editorial"):
        page.get_by_label(f"Allow {level}").uncheck()
    page.get_by_label("Brand colour").fill("red")
    page.locator("[name=font]").select_option("Poppins")
    page.get_by_label("Screens are").select_option("dark")
    drop(page, {f"invited-{name}.html": f"<h1>{name}</h1>" for name in ("one", "two")})
    page.get_by_role("dialog", name="Added to the corpus").get_by_label("Close").click()
    page.get_by_label("Leave out invited-two").click()
    page.get_by_role("button", name="Choose or add").click()
    page.locator("[data-id=fourup__analytics]").click()
    expect(page.locator("#chooser [aria-pressed=true]").first).to_be_visible()
    page.keyboard.press("Escape")

    setup = inviter(page, client)()
    assert setup["limits"]["unacceptable"] == {"radius": [[0, 0], [4, 4]]}
    assert (setup["font"], setup["mode"]) == ("Poppins", "dark")
    assert [screen["id"] for screen in setup["screens"]] == ["invited-one", "fourup__analytics"]
    expect(page.locator("#brand-moved")).to_be_visible()
    assert_accessible(page)


def test_a_name_links_nobody(open_page, client):
    page = open_page("/invite", **PHONE)
    invite, people = inviter(page, client), page.get_by_label("Same person as")
    page.get_by_label("Client", exact=True).fill("Namesake")
    first, second = invite(), invite()
    expect(people.locator("option")).to_have_count(3)
    people.select_option(index=2)
    assert second["respondent"] != first["respondent"] == invite()["respondent"]
    expect(people).to_have_value("")
    assert_accessible(page)


def test_the_list_is_the_servers_with_search_pages_downloads_and_removal(open_page, client, elicit):
    limits = {"must": {"chroma": [0, 2]}}
    ids = [elicit(label=f"Listed {n} <i>", context="portal", limits=limits, mint=False) for n in range(26)]
    pack = answer(client, ids[-1], lambda round: 0 if round["number"] < 3 else "done")["profile"]["packs"][0]
    answer(client, ids[-2], lambda _: "done")
    page = open_page("/clients", **PHONE)
    page.get_by_role("searchbox").fill("LISTED portal")
    rows = page.locator(".client-list > li")
    page.wait_for_url("**q=*")
    expect(page.get_by_text("26 clients")).to_be_visible()
    expect(rows.locator(".badge")).to_have_text(["partly learned", "nothing learned", *["not started"] * 23])
    expect(rows.first).to_contain_text("Listed 25 <i>")
    expect(rows.first).to_contain_text("Chroma only grey to moderate")
    assert downloaded(page, page.get_by_role("link", name="Tailwind 4")) == client.get(pack["exports"]["css"]).content
    assert_accessible(page)

    page.get_by_role("button", name="Older").click()
    expect(rows).to_have_count(1)
    page.get_by_role("button", name="Copy link").click()
    assert clipboard(page).endswith(f"/pick/{ids[0]}")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove Listed 0").click()
    expect(rows).to_have_count(25)
    assert client.get(f"{PATH}/{ids[0]}").status_code == 404
