import pytest

from core.database.access import Database
from packs.catalogue.store import Catalogue
from packs.importing.files import read_theme
from tests.packs.edits import edited


def test_the_listing_has_the_shipped_packs_and_drafts_only_on_request(client, server_home):
    catalogue = Catalogue(Database.at(server_home))
    catalogue.put(edited({"input": "#eeeeee"}), "draft")
    listed = {pack["id"]: pack for pack in client.get("/v1/packs").json()}
    assert listed["graphite"]["position"]["chroma"] == 0
    assert "sound" not in listed
    assert client.get("/v1/packs?drafts=true").json()[-1]["shelf"] == "draft"
    report = client.get("/v1/packs/sound/gates?browser=false").json()
    catalogue.remove("sound")
    assert not report["passed"]
    failure = report["gates"][2]["failures"][0]
    assert (failure["token"], failure["mode"], failure["threshold"]) == ("input", "light", 3)


@pytest.mark.parametrize("format", ["css", "css-v3", "shadcn", "dtcg"])
def test_a_pack_is_served_in_each_format(client, format):
    response = client.get("/v1/packs/Harbour", params={"format": format})
    assert response.headers["content-type"].startswith("text/css") == format.startswith("css")
    assert read_theme(response.content).pack.position == Catalogue().get("harbour").position


def test_unknown_packs_and_formats_are_problems(client):
    missing = client.get("/v1/packs/harbor")
    assert missing.status_code == 404 and "Did you mean harbour" in missing.json()["detail"]
    assert "shadcn" in client.get("/v1/packs/harbour?format=scss").json()["allowed"]


def test_a_look_is_exported_with_both_modes(client):
    look = {"bundle": "fourup__fragment-radius", "knobs": {"radius": 0}, "viewport": "400x300"}
    variables = client.post("/v1/exports?format=ShadCN", json=look).json()["cssVars"]
    assert variables["light"]["radius"] == "0rem"
    assert variables["dark"]["background"] != variables["light"]["background"]


def test_nearest_keeps_to_limits(client):
    wish = {"knobs": {"radius": "pill"}, "weights": {"radius": 2}, "limits": {"must": {"radius": [0, 1]}}}
    found = client.post("/v1/packs/nearest", json=wish).json()
    assert [match["position"]["radius"] for match in found["matches"]] == [1, 1, 1]
    assert not found["close"]
    assert client.post("/v1/packs/nearest", json=wish | {"weights": {"radius": -1}}).status_code in (400, 422)
