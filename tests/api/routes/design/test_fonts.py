"""The held font, from an upload to every place that takes it."""

import pytest

from tests.packs.fonts.samples import font_file
from tests.pictures import SCREEN

VIEW = {"viewport": "600x400"}


def upload(client, family, *weights):
    files = [("files", (f"{weight}.woff2", font_file(family, weight, "woff2"))) for weight in weights]
    return client.post("/v1/fonts", files=files)


@pytest.fixture(scope="module")
def house(client):
    posted = upload(client, "House Sans", 400, 700)
    assert posted.status_code == 201
    assert posted.json() == [{"id": "House Sans", "source": "added", "styles": ["400", "700"], "for_text": True}]
    return "House Sans"


def test_an_uploaded_font_sets_all_text_at_every_level_of_typography(client, house):
    assert house in [family["id"] for family in client.get("/v1/fonts").json()]
    plain, *held = (
        client.get(f"/v1/render/{SCREEN}.png", params=VIEW | asked).content
        for asked in ({"typography": 1}, {"font": "house sans", "typography": 1}, {"font": house, "typography": 3})
    )
    assert held[0] == held[1] != plain
    skin = client.get(f"/v1/skin/{SCREEN}", params=VIEW | {"font": house}).json()
    assert skin["tokens"]["font-sans"] == skin["tokens"]["font-heading"] == '"House Sans", sans-serif'
    assert '@font-face{font-family:"House Sans"' in skin["css"]


def test_an_elicitation_in_a_font_never_asks_of_typography(client, house):
    state = client.post("/v1/elicitations", json={"font": house, "brand": "red", "prefetch": False, "seed": 7}).json()
    assert (state["font"], state["brand"]["given"], state["brand"]["exact"]) == (house, "#ff0000", False)
    assert state["brand"]["light"] in state["brand"]["note"]
    while state["round"]:
        assert "typography" not in state["round"]["vary"]
        answer = {"round": state["round"]["number"], "pick": 0}
        state = client.post(f"/v1/elicitations/{state['id']}/answers", json=answer).json()
    assert state["answered"] > 3


@pytest.mark.parametrize(
    ("path", "body", "field", "hint"),
    [
        ("/v1/sets", {"bundle": SCREEN, "vary": ["radius"], "font": "Arial"}, "font", "Poppins"),
        ("/v1/sets", {"bundle": SCREEN, "vary": ["typography"], "font": "Inter"}, "vary", "nothing to vary"),
        ("/v1/sweeps", {"bundle": SCREEN, "vary": ["typography"], "font": "Inter"}, "vary", "nothing to vary"),
        ("/v1/elicitations", {"font": "Thin Only"}, "font", "A regular and a bold"),
        ("/v1/elicitations", {"brand": "#0f766e80"}, "brand", "see-through"),
    ],
)
def test_what_cannot_be_held_is_refused(client, path, body, field, hint):
    upload(client, "Thin Only", 400)
    problem = client.post(path, json=body).json()
    assert (problem["status"], problem["field"]) == (422, field) and hint in problem["detail"]


def test_one_bad_file_adds_none(client):
    files = [("files", ("good.ttf", font_file("Never Added"))), ("files", ("notes.txt", b"hello"))]
    assert "notes.txt" in client.post("/v1/fonts", files=files).json()["detail"]
    assert "Never Added" not in client.get("/v1/fonts").text


def test_an_export_keeps_the_family_that_its_theme_names(client):
    theme = client.post("/v1/themes", content=":root { --primary: teal; --font-sans: Outfit, sans-serif }").json()
    asked = {"bundle": SCREEN, "theme": theme["id"], "knobs": {"radius": 3}} | VIEW
    assert '--font-sans: "Outfit", "Inter", sans-serif' in client.post("/v1/exports?format=css", json=asked).text
    assert "Outfit" not in client.post("/v1/exports?format=css", json=asked | {"font": "Bitter"}).text
