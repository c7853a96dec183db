import io

from PIL import Image

PATH = "/v1/elicitations"
SPACE = {"width": 180, "height": 250}
# On a phone it has nothing that a knob changes.
WIDE_ONLY = """<style>
:root { --primary: #2563eb; --background: #fff; --radius: 8px } body { background: var(--background) }
div { width: 200px; height: 120px; margin: 40px; background: var(--primary); border-radius: var(--radius) }
@media (width < 500px) { div { display: none } }
</style><div></div><p>Hello</p>"""
HELD = {"contrast": 2, "shadow": 0, "border": 1, "typography": 0, "density": 1, "chroma": 2}


def fitted(client, bundle):
    asked = {"prefetch": False, "viewport": "640x400", "bundles": [bundle], "limits": {"must": HELD}, "seed": 1}
    view = client.post(PATH, json=asked).raise_for_status().json()
    fit = client.get(f"{PATH}/{view['id']}/cards", params=SPACE).raise_for_status().json()
    assert [it["knobs"] for it in fit["cards"]] == [it["knobs"] for it in view["round"]["cards"]]
    assert fit["round_id"] == view["round"]["id"] and fit["distance"] >= 1
    return view["id"], Image.open(io.BytesIO(client.get(fit["cards"][0]["url"]).content)).size


def test_cards_have_a_phones_layout_unless_that_hides_the_difference(client, add_bundle):
    assert fitted(client, "fourup__analytics")[1] == (780, 1688)
    id, size = fitted(client, add_bundle("wide-only", WIDE_ONLY))
    assert size == (640, 400)
    assert client.get(f"{PATH}/{id}/cards", params=SPACE | {"width": 9999}).status_code == 422
    client.post(f"{PATH}/{id}/answers", json={"round": 1, "pick": "done"}).raise_for_status()
    assert client.get(f"{PATH}/{id}/cards", params=SPACE).status_code == 409
