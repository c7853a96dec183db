import pytest

from packs.knobs import KNOBS
from tests.pictures import SCREEN, SMALL, TEXT_ONLY, opened


def make(client, **fields):
    answer = client.post("/v1/sets", json=SMALL | fields)
    assert answer.status_code == 200, answer.text
    return answer.json()


def levels(made, knob):
    return [card["knobs"][knob] for card in made["cards"]]


@pytest.mark.parametrize("vary", [["radius"], ["density"], ["chroma", "typography"]])
def test_four_cards_differ_on_the_varied_knobs_alone(client, vary):
    made = make(client, vary=vary, knobs={"shadow": "raised"}, seed=7)
    assert {knob for knob in KNOBS if len(set(levels(made, knob))) > 1} == set(vary)
    assert levels(made, "shadow") == [2] * 4
    assert len({client.get(card["url"]).content for card in made["cards"]}) == 4
    assert made["control"]["ok"], made["control"]["problems"]


def test_a_knob_that_is_neither_varied_nor_given_stays_as_drawn(client):
    for card in make(client, vary=["radius"], knobs={"shadow": 2}, seed=7)["cards"]:
        assert card["knobs"].keys() == KNOBS.keys()
        alone = client.get(f"/v1/render/{SCREEN}.png?viewport=800x500&shadow=2&radius={card['knobs']['radius']}")
        assert client.get(card["url"]).content == alone.content


def test_a_request_repeats_and_a_seed_only_reorders(client):
    first, again, other = (make(client, vary=["radius"], knobs={"shadow": 2}, seed=seed) for seed in (7, 7, 8))
    assert first == again
    assert levels(first, "radius") != levels(other, "radius")
    assert {card["url"] for card in first["cards"]} == {card["url"] for card in other["cards"]}


def test_a_pack_reports_the_held_knobs_at_its_own_position(client):
    pack = client.get("/v1/packs").json()[0]
    made = make(client, vary=["radius"], pack=pack["id"], control="off")
    assert made["control"] is None
    for knob in KNOBS.keys() - {"radius"}:
        assert levels(made, knob) == [pack["position"][knob]] * 4


def test_a_partial_theme_leaves_the_other_knobs_where_the_bundle_has_them(client):
    theme = client.post("/v1/themes", content=":root { --radius: 0rem; --primary: #3b5bdb }").json()["id"]
    own, themed = (
        client.get(f"/v1/skin/{SCREEN}?viewport=800x500&theme={id}").json()["position"] for id in ("", theme)
    )
    assert themed["radius"] == 0 < own["radius"]
    assert [themed[knob] for knob in ("contrast", "border")] == [own[knob] for knob in ("contrast", "border")]


def test_a_callers_own_vectors_keep_their_order(client):
    made = make(client, vectors=[{"radius": level} for level in (4, 0, 2.67, 1.33)], knobs={"shadow": 2})
    assert (made["vary"], levels(made, "radius")) == (["radius"], [4, 0, 2.67, 1.33])


def test_an_invisible_knob_is_refused_with_those_that_work(client, add_bundle):
    asked = {"bundle": add_bundle("spine-words", TEXT_ONLY), "vary": ["radius"], "viewport": "400x300"}
    refusal = client.post("/v1/sets", json=asked)
    assert refusal.status_code == 422
    assert "typography" in refusal.json()["allowed"]
    assert "radius" not in refusal.json()["allowed"]
    assert not make(client, **asked, control="report")["control"]["ok"]


def test_levels_that_look_alike_move_apart(client, add_bundle):
    # From the middle of the knob on, these are as round as they can be.
    page = "<style>p { margin: 4px; height: 16px; border-radius: 8px; background: #111 }</style>" + "<p>Due</p>" * 9
    made = make(client, bundle=add_bundle("low-bars", page), vary=["radius"], viewport="200x200")
    first, _, third, last = sorted(levels(made, "radius"))
    assert (first, last) == (0, 4)
    assert third < 2.67


def test_any_failed_check_is_refused_by_name_unless_a_report_is_asked_for(client, add_bundle):
    page = """<style>body { margin: 0 } main { padding: 24px; container-type: inline-size }
        @container (width < 352px) { b { display: none } }</style><main>Orders <b>of this week</b></main>"""
    asked = {"bundle": add_bundle("drops-words", page), "vary": ["density"], "viewport": "400x300"}
    refusal = client.post("/v1/sets", json=asked)
    assert (refusal.status_code, refusal.json()["field"]) == (422, "control")
    assert "do not have the same text" in refusal.json()["detail"]
    assert not make(client, **asked, control="report")["control"]["same_text"]


@pytest.mark.parametrize(
    ("fields", "field", "hint"),
    [
        ({}, "vary", "radius"),
        ({"vary": ["roundness"]}, "vary", "radius"),
        ({"vary": ["radius"], "chroma": 3}, "chroma", "inside `knobs`"),
        ({"vary": ["radius"], "knobs": {"chroma": 9}}, "chroma", "vivid"),
        ({"vectors": [{"radius": 1}] * 4}, "vectors", "the same"),
        ({"vectors": [{"radius": 1}]}, "vectors", "4"),
        ({"vary": ["radius"], "vectors": [{"shadow": level} for level in range(4)]}, "vary", "shadow"),
    ],
)
def test_a_bad_set_names_its_fault(client, fields, field, hint):
    answer = client.post("/v1/sets", json=SMALL | fields)
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert hint in answer.json()["detail"]


def test_a_sheet_shows_the_cards_in_their_order(client):
    made = make(client, vary=["radius"], knobs={"shadow": 2}, seed=7)
    answer = client.get(made["sheet"])
    sheet = opened(answer.content).tobytes()
    places = []
    for card in made["cards"]:
        picture = opened(client.get(card["url"]).content).convert("RGB")
        rows = [picture.crop((0, top, 800, top + 1)).tobytes() for top in range(500)]
        assert all(row in sheet for row in rows[::25])
        places.append(next(sheet.find(row) for row in rows if sheet.count(row) == 1))
    assert max(places[:2]) < min(places[2:])
    assert "radius.png" in answer.headers["content-disposition"]
    assert client.get(made["sheet"], headers={"if-none-match": answer.headers["etag"]}).status_code == 304


def test_a_sweep_moves_its_knobs_and_leaves_the_rest_alone(client):
    grid = client.post("/v1/sweeps", json=SMALL | {"vary": ["shadow", "density"], "knobs": {"chroma": 3}}).json()
    assert grid["columns"] == 3
    assert [cell["knobs"] for cell in grid["cells"]] == [
        {"shadow": shadow, "density": density, "chroma": 3} for shadow in range(4) for density in range(3)
    ]
    assert grid["cells"][-1]["label"] == "shadow 3 deep · density 2 compact"


def test_a_sheet_names_its_base(client):
    def head(**base):
        sweep = client.post("/v1/sweeps", json=SMALL | {"vary": ["density"]} | base).json()
        return opened(client.get(sweep["sheet"]).content).crop((0, 0, 600, 110)).tobytes()

    theme = client.post("/v1/themes?name=Forest", content=":root { --primary: green }").json()["id"]
    assert len({head(), head(pack="claret"), head(theme=theme)}) == 3


def test_steps_stop_at_a_knobs_ends(client):
    knobs = {"radius": 4, "shadow": 0.5, "typography": 0}
    cells = client.post("/v1/sweeps", json=SMALL | {"knobs": knobs}).json()["cells"]
    rows = {
        knob: [cell and cell["knobs"].get(knob) for cell in cells[3 * row : 3 * row + 3]]
        for row, knob in enumerate(KNOBS)
    }
    assert (rows["radius"], rows["shadow"], rows["typography"]) == ([3, 4, None], [0, 0.5, 1.5], [5, 0, 1])


def test_chroma_is_visible_between_neighbours_beside_a_brand_that_it_cannot_move(client):
    knobs = {"contrast": 2, "border": 1}
    body = {"bundle": "fourup__settings", "vary": ["chroma"], "knobs": knobs, "brand": "black", "viewport": "900x600"}
    assert client.post("/v1/sets", json=body | {"mode": "light"}).raise_for_status().json()["control"]["ok"]
