import pytest

from tests.api.routes.taste.test_elicitations import PATH, answer, begin


def rated(client, likes, rounds, **body):
    state = begin(client, format="rating", **body)
    for _ in range(rounds):
        (card,) = state["round"]["cards"]
        state = answer(client, state, "Like" if likes(card["knobs"]) else "dislike").json()
    return answer(client, state, "done").json()


def post(client, state, route, **body):
    return client.post(f"{PATH}/{state['id']}/{route}", json=body)


def test_two_liked_regions_each_get_a_pack(client):
    state = rated(client, lambda knobs: knobs["chroma"] in (0, 4), 50)
    assert (state["stop"]["reason"], state["answered"], state["max_rounds"]) == ("done", 50, 200)
    low, high = sorted(region["knobs"]["chroma"] for region in state["profile"]["regions"])
    assert low < 1 and high > 3
    low, high = sorted(pack["position"]["chroma"] for pack in state["profile"]["packs"][1:3])
    assert low < 1 and high > 3


@pytest.mark.parametrize("format", ["pick", "best_worst", "rating"])
def test_scores_follow_delivered_work_and_stay_within_the_limits(client, format):
    state = answer(client, begin(client, format=format, limits={"unacceptable": {"radius": 4}}), "done").json()
    work = state["profile"]["packs"][0]
    candidates = [work["position"] | {"radius": "Pill"}, work["position"], {"chroma": 0}]

    def scores():
        return post(client, state, "scores", candidates=candidates).json()

    before = scores()
    assert before["scores"][0] == 0 and sorted(before["ranking"]) == [1, 2]
    assert post(client, state, "deliveries", verdict="Rejected", pack=work["id"]).json()["state"] == "finished"
    assert scores()["scores"][1] < before["scores"][1]
    post(client, state, "deliveries", verdict="approved", knobs=work["position"])
    assert scores()["scores"][1] > before["scores"][1] and scores()["ranking"] == [1, 2]


def test_a_top_up_reopens_a_finished_elicitation(client):
    state = begin(client)
    assert post(client, state, "top-up").status_code == 409
    answer(client, answer(client, state, 0).json(), "done")
    state = post(client, state, "top-up", rounds=2).json()
    assert (state["state"], state["max_rounds"]) == ("open", 3)
    state = answer(client, answer(client, state, 0).json(), 0).json()
    assert (state["stop"]["reason"], state["answered"]) == ("topped_up", 3)
    assert client.post(f"{PATH}/{state['id']}/top-up").json()["max_rounds"] == 8


def test_a_respondent_comes_back_to_each_context_as_they_left_it(client):
    for context, vivid in (("console", False), ("portal", True)):
        rated(client, lambda it, vivid=vivid: (it["chroma"] > 2) == vivid, 20, respondent="returner", context=context)
    for context, best in (("console", 0), ("portal", 1)):
        state = begin(client, format="rating", respondent="returner", context=context)
        assert post(client, state, "scores", candidates=[{"chroma": 0}, {"chroma": 4}]).json()["ranking"][0] == best


def test_audiences_are_compared_within_the_limits_of_both(client):
    operator = rated(client, lambda knobs: knobs["radius"] < 1, 20, limits={"must": {"chroma": [0, 1]}})
    end_user = rated(client, lambda knobs: knobs["radius"] > 3, 20, audience="end-user")
    found = client.post("/v1/comparisons", json={"elicitations": [operator["id"], end_user["id"]]}).json()
    assert found["knobs"]["radius"]["verdict"] == "differ"
    assert found["recommended"]["position"]["chroma"] <= 1
    silent = begin(client, audience="end_user")
    alone = client.post("/v1/comparisons", json={"elicitations": [operator["id"], silent["id"]]})
    assert alone.status_code == 422 and "end_user" in alone.text


@pytest.mark.parametrize(
    ("route", "body", "status", "said"),
    [
        ("scores", {"candidates": []}, 200, "ranking"),
        ("scores", {"candidates": [{"radius": 9}]}, 422, "radius has no level"),
        ("scores", {"candidates": [{"corners": 1}]}, 422, "no knob"),
        ("scores", {"candidates": [{}] * 10_001}, 422, "10000"),
        ("deliveries", {"verdict": "approved"}, 422, "what was delivered"),
        ("deliveries", {"verdict": "fine", "pack": "harbour"}, 422, "rejected"),
        ("deliveries", {"verdict": "approved", "pack": "no-such-pack"}, 404, "no-such-pack"),
        ("top-up", {"rounds": 0}, 422, "1 to 200"),
        ("answers", {"round": 1, "pick": 0}, 422, "like, dislike or done"),
    ],
)
def test_odd_input_gets_a_plain_reply(client, route, body, status, said):
    response = post(client, begin(client, format="rating"), route, **body)
    assert (response.status_code, said in response.text) == (status, True)
