import signal

import httpx
import pytest

from packs.knobs import KNOBS
from tests.processes import PATIENCE, Api, wait_for

PATH = "/v1/elicitations"


def begin(client, **body):
    response = client.post(PATH, json={"prefetch": False, "seed": 7, **body})
    assert response.status_code == 201, response.text
    return response.json()


def answer(client, state, pick, **more):
    return client.post(f"{PATH}/{state['id']}/answers", json={"round": state["round"]["number"], "pick": pick, **more})


def test_picks_lead_to_a_profile_and_three_packs_of_the_catalogue(client):
    state = begin(client, mint=False)
    assert client.get(state["round"]["cards"][0]["url"]).headers["content-type"] == "image/png"
    while state["round"]:
        cards = [card["knobs"] for card in state["round"]["cards"]]
        state = answer(client, state, min(range(4), key=lambda at: sum(cards[at].values()))).json()
    assert (state["state"], state["stop"]["reason"]) == ("finished", "resolved")
    assert all(state["profile"]["knobs"][name]["estimate"] <= 1 for name in KNOBS)
    packs = state["profile"]["packs"]
    assert [(pack["source"], pack["gates"]) for pack in packs] == [("catalogue", "passed")] * 3
    assert "--primary" in client.get(packs[0]["exports"]["css"]).text
    assert client.get(packs[0]["preview"]).is_success


def test_the_minted_pack_comes_first_and_the_others_are_gated_when_they_are_asked_for(client):
    state = begin(client, brand="#0F766E", mode="Dark", limits={"must": {"radius": [3, 4]}})
    url, first = f"{PATH}/{state['id']}", answer(client, state, "done").json()["profile"]
    assert first["packs_pending"] and {pack["gates"] for pack in first["packs"]} == {"pending"}
    assert [pack["source"] for pack in first["packs"]] == ["minted"] + ["rebuilt"] * 3
    assert first["packs"][0]["position"] == {name: knob["estimate"] for name, knob in first["knobs"].items()}

    def gates(wait):
        return [pack["gates"] for pack in client.get(url, params={"wait": wait}).json()["profile"]["packs"]]

    wait_for(lambda: gates("recommended")[0] == "passed", "the gates")  # A busy machine outlasts one wait.
    assert gates(False) == ["passed", "pending", "pending", "pending"]
    assert client.get(first["packs"][2]["exports"]["dtcg"]).json()
    assert gates(False) == ["passed", "pending", "passed", "pending"]
    wait_for(lambda: "pending" not in gates(True), "the other gates")
    packs = client.get(url).json()["profile"]["packs"]
    assert packs == [pack | {"gates": "passed"} for pack in first["packs"]]
    assert all(pack["position"]["radius"] >= 3 and "brand colour" in pack["description"] for pack in packs)
    assert client.get(packs[0]["preview"]).is_success and client.get(f"/v1/packs/{packs[0]['id']}").is_success
    assert packs[0]["id"] not in {pack["id"] for pack in client.get("/v1/packs").json()}


def test_a_repeat_counts_once_and_a_conflict_gets_409(client):
    state = begin(client)
    first, again, other = (answer(client, state, pick) for pick in (1, 1, 2))
    assert again.json() == first.json() and first.json()["answered"] == 1
    assert other.status_code == 409
    assert client.post(f"{PATH}/{state['id']}/undo").json()["round"]["cards"] == state["round"]["cards"]


def test_an_answer_to_cards_that_limits_replaced_gets_409(client):
    state = begin(client)
    knob = state["round"]["vary"][0]
    limited = client.post(f"{PATH}/{state['id']}/limits", json={"must": {knob: 1}}).json()
    assert {card["knobs"][knob] for card in limited["round"]["cards"]} == {1}
    assert answer(client, state, 0, round_id=state["round"]["id"]).status_code == 409
    assert answer(client, limited, 0, round_id=limited["round"]["id"]).status_code == 200


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"limits": {"must": {"chroma": 1}, "unacceptable": {"chroma": [0, 2]}}}, 422, "no level of chroma"),
        ({"format": "ranking"}, 422, "best_worst"),
        ({"brand": "not a colour"}, 422, "not a colour"),
        ({"respondent": "a\0b"}, 422, "control characters"),
        ({"bundles": ["fourup__fragment-radius"]}, 422, "None of these bundles"),
        ({"bundles": ["missing"]}, 404, "no bundle 'missing'"),
    ],
)
def test_a_bad_start_is_refused_with_its_reason(client, body, status, said):
    response = client.post(PATH, json=body)
    assert response.status_code == status and said in response.json()["detail"]


@pytest.mark.parametrize("pick", [4, True, 1.5, "maybe", None])
def test_a_bad_pick_names_what_is_allowed(client, pick):
    problem = answer(client, begin(client), pick).json()
    assert (problem["status"], problem["field"]) == (422, "pick") and "none" in problem["allowed"]


def test_only_knobs_that_an_imported_bundle_shows_are_varied(client, add_bundle):
    page = "<body style='font: 60px sans-serif'>" + "Nothing here but words. " * 8
    state = begin(client, prefetch=True, viewport="480x320", bundles=[add_bundle("words-only", page)])
    screen = client.get(f"{PATH}/{state['id']}/export").json()["setup"]["screens"][0]
    assert set(state["round"]["vary"]) <= set(screen["knobs"]) and not {"radius", "shadow"} & set(screen["knobs"])
    client.delete(f"{PATH}/{state['id']}")


def test_export_holds_the_log_and_delete_removes_it(client):
    state = begin(client, format="best-worst")
    answer(client, state, 2, worst=0)
    events = client.get(f"{PATH}/{state['id']}/export").json()["events"]
    assert [event["kind"] for event in events] == ["shown", "answered", "shown"]
    assert (events[1]["answer"]["pick"], events[1]["answer"]["worst"]) == (2, 0) and events[0]["at"] < events[1]["at"]
    assert client.delete(f"{PATH}/{state['id']}").status_code == 204
    assert client.get(f"{PATH}/{state['id']}").status_code == 404


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_an_answer_survives_kill_and_another_process_carries_on_without_the_key(tmp_path, request, database):
    url = request.getfixturevalue("postgres_url") if database == "postgresql" else None
    settings = {"home": tmp_path / "home", "database_url": url, "api_key": "the-operators-key"}
    with Api(tmp_path, **settings) as api, httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False) as client:
        assert client.post(PATH).status_code == 401
        key = {"Authorization": "Bearer the-operators-key"}
        state = answer(client, client.post(PATH, json={"prefetch": False}, headers=key).json(), 3).json()
        api.stop(signal.SIGKILL)
    with Api(tmp_path, **settings) as api, httpx.Client(base_url=api.url, timeout=PATIENCE, trust_env=False) as client:
        assert client.get(f"{PATH}/{state['id']}").json()["profile"] == state["profile"]
        assert answer(client, state, 0).json()["answered"] == 2
