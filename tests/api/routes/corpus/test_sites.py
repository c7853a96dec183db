from tests.corpus.apps import APP, ORDERS, PAGES, storybook
from tests.corpus.folders import zipped


def uploaded(client, name, files):
    return client.post("/v1/bundles", files={"file": (f"{name}.zip", zipped(files))}).json()


def test_an_uploaded_site_lists_its_pages_and_adds_those_that_are_chosen(client):
    assert uploaded(client, "manual", PAGES)["pages"] == 3
    assert [page["path"] for page in client.get("/v1/bundles/manual/pages").json()][:2] == ["/", "/about/"]
    (about,) = client.post("/v1/bundles/manual/pages", json={"paths": ["about"]}).json()
    chosen = {"paths": ["/"], "steps": ["click a"], "state": "Clicked"}
    (state,) = client.post(f"/v1/bundles/{about['id']}/pages", json=chosen).json()
    assert (about["id"], about["description"], state["id"]) == ("manual__about", "About us", "manual__clicked")
    refused = client.get("/v1/render/manual.png", params={"path": "/abuot"})
    assert (refused.status_code, refused.json()["field"]) == (404, "path")


def test_an_uploaded_storybook_shows_its_first_story(client):
    assert uploaded(client, "book", storybook()).items() >= {"id": "book", "name": "Forms/Button/Primary"}.items()


def test_a_route_with_mocks_and_steps_gives_a_set_a_picture_and_an_elicitation(client):
    uploaded(client, "spa", APP)
    mocks = client.post("/v1/mocks", content=zipped(ORDERS)).json()["id"]
    screen = {"path": "/orders", "steps": ["hover text=Teapot"], "mocks": mocks, "viewport": "200x120"}
    card = client.post("/v1/sets", json={"bundle": "spa", "vary": ["radius"], "control": "report", **screen})
    card = card.json()["cards"][0]
    picture = client.get("/v1/render/spa.png", params=screen | {"radius": card["knobs"]["radius"]})
    assert picture.content == client.get(card["url"]).content
    (page,) = client.post("/v1/bundles/spa/pages", json={"paths": ["/orders"], "mocks": mocks}).json()
    asked = {"bundles": [page["id"]], "prefetch": False, "viewport": "200x120"}
    assert client.get(client.post("/v1/elicitations", json=asked).json()["round"]["cards"][0]["url"]).is_success


def test_mocks_are_never_a_path_on_the_server(client, tmp_path):
    refused = client.get("/v1/render/fourup__crm.png", params={"mocks": str(tmp_path)})
    assert (refused.status_code, refused.json()["field"]) == (422, "mocks")
