import json
from io import BytesIO
from zipfile import ZipFile

from tests.pictures import SCREEN, opened

CSS = ":root { --background: #ffeedd; --foreground: #ddccbb; --radius: 0 }"


def render(client, id, **options):
    return client.get(f"/v1/render/{SCREEN}.png", params={"theme": id, "viewport": "600x400", **options})


def test_a_failing_theme_is_reported_and_previewed_but_not_listed(client):
    posted = client.post("/v1/themes?name=Peach", content=CSS)
    theme = posted.json()
    assert (posted.status_code, theme["name"], theme["position"]["radius"]) == (201, "Peach", 0)
    assert {gate["id"]: gate["status"] for gate in theme["gates"]["gates"]}["C"] == "failed"
    assert client.get(f"/v1/themes/{theme['id']}").json()["tokens"] == theme["tokens"]
    assert max(opened(render(client, theme["id"]).content).convert("RGB").getcolors(1 << 24))[1] == (255, 238, 221)
    assert "peach" not in [pack["id"] for pack in client.get("/v1/packs").json()]


def test_a_missing_font_is_refused_until_a_stand_in_is_asked_for(client):
    theme = client.post("/v1/themes", json={"cssVars": {"theme": {"font-sans": "Nowhere Sans"}}}).json()
    assert theme["needs_stand_in"]
    refused = render(client, theme["id"])
    assert refused.status_code == 422
    assert "Nowhere Sans" in refused.json()["detail"]
    assert render(client, theme["id"], stand_in=True).status_code == 200


def test_an_unreadable_theme_and_an_unknown_id_are_problems(client):
    refused = client.post("/v1/themes", content=":root { --primary: bleu }")
    assert (refused.status_code, refused.json()["field"]) == (422, "theme")
    assert client.get(f"/v1/themes/{'0' * 64}").status_code == 404


def test_a_zip_of_modes_is_refused_with_candidates_and_then_read_by_a_mapping(client):
    archive = BytesIO()
    with ZipFile(archive, "w") as zipped:
        for mode, colours in {"Light": ("#fafafa", "#111111", "#0f766e"), "Dark": ("#111", "#eee", "#5eead4")}.items():
            tokens = {name: {"$value": colour} for name, colour in zip(("bg", "text", "sea"), colours, strict=True)}
            zipped.writestr(f"Colours/{mode}.tokens.json", json.dumps(tokens))
        zipped.writestr("__MACOSX/Colours/._Light.tokens.json", b"\0")
    assert client.post("/v1/themes", content=archive.getvalue()).json()["allowed"] == ["primary=sea"]
    tokens = client.post("/v1/themes?map=primary=sea", content=archive.getvalue()).json()["tokens"]
    assert (tokens["light"]["primary"], tokens["dark"]["primary"]) == ("#0f766e", "#5eead4")
