import pytest

from tests.corpus.folders import PAGE, zipped


def test_following_the_links_gives_every_screen_once(client):
    response = client.get("/v1/bundles", params={"kind": "Screen", "builtin": True, "limit": 5, "verdict": ""})
    ids = [entry["id"] for entry in response.json()]
    while "next" in response.links:
        response = client.get(response.url.join(response.links["next"]["url"]))
        ids += [entry["id"] for entry in response.json()]
    assert len(set(ids)) == len(ids) == int(response.headers["x-total-count"]) == 12


@pytest.mark.parametrize(("name", "allowed"), [("knob", "radius"), ("verdict", "good"), ("kind", "screen")])
def test_a_bad_filter_names_what_is_allowed(client, name, allowed):
    response = client.get("/v1/bundles", params={name: "other"})
    assert response.status_code == 422
    assert allowed in response.json()["allowed"]


def test_an_upload_can_be_found_replaced_and_removed(client):
    files = {"file": ("note.html", PAGE), "meta": ("meta.json", '{"name": "Note", "tags": ["Stationery"]}')}
    first, again = (client.post("/v1/bundles", files=files) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()["status"]) == (201, 200, "unchanged")
    assert [entry["id"] for entry in client.get("/v1/bundles?tag=stationery").json()] == ["note"]

    replaced = client.put("/v1/bundles/note", content=zipped({"any/bundle.html": "<p>New"})).json()
    assert replaced["status"] == "updated"
    assert client.get("/v1/bundles/note").json()["digest"] == replaced["digest"] != first.json()["digest"]

    assert client.delete("/v1/bundles/note").status_code == 204
    assert client.get("/v1/bundles/note").status_code == 404


def test_an_upload_replaces_another_only_by_its_id(client):
    def post(html, **form):
        return client.post("/v1/bundles", data=form, files={"file": ("ledger.html", html)}).json()

    first, second, again = post("<p>One"), post("<p>Two"), post("<p>Two")
    assert (first["id"], second["status"], second["namesake"]) == ("ledger", "added", "ledger")
    assert (again["id"], again["status"]) == (second["id"], "unchanged")
    assert client.get("/v1/bundles/ledger").json()["digest"] == first["digest"]
    assert post("<p>Three", id="ledger")["status"] == "updated"
    for id in ("ledger", second["id"]):
        client.delete(f"/v1/bundles/{id}").raise_for_status()


def test_an_upload_is_found_by_file_name_and_title_and_renamed(client):
    page = "<TITLE>Wombats &amp;\n owls</TITLE><p>Hello<svg><title>Icon</title></svg>"
    added = client.post("/v1/bundles", data={"id": "w"}, files={"file": ("Q3 figures.html", page)}).json()
    assert added["name"] == "Wombats & owls"
    assert client.patch("/v1/bundles/w", json={"name": "Marsupials"}).json()["name"] == "Marsupials"
    for words in ("q3 figures.html", "wombats", "marsupials"):
        assert [entry["id"] for entry in client.get("/v1/bundles", params={"q": words}).json()] == ["w"]
    for id, name in (("w", " "), ("fourup__crm", "Mine")):
        assert client.patch(f"/v1/bundles/{id}", json={"name": name}).status_code == 422
    client.delete("/v1/bundles/w").raise_for_status()


@pytest.mark.parametrize(
    ("id", "page", "field"), [("../up", PAGE, "id"), ("fourup__crm", PAGE, "id"), ("a", "", "file")]
)
def test_a_bad_upload_names_its_field(client, id, page, field):
    response = client.post("/v1/bundles", data={"id": id}, files={"file": ("note.html", page)})
    assert (response.status_code, response.json()["field"]) == (422, field)
