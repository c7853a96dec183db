import pytest

SMALL = {"prefetch": False, "viewport": "640x400", "bundles": ["fourup__analytics", "fourup__crm"]}
KEY = {"authorization": "Bearer any"}  # The shared server has none.


def create(client, kind, **more):
    return client.post("/v1/studies", json={"kind": kind, "elicitation": SMALL} | more)


def join(client, study, respondent=None):
    return client.post(f"/v1/studies/{study['id']}/participants", json={"respondent": respondent})


def answer_rounds(client, state):
    for pick in (0, 1, 2, 3, 0, "done"):
        worst = (pick + 1) % 4 if state["format"] == "best_worst" and pick != "done" else None
        body = {"round": state["answered"] + 1, "pick": pick, "worst": worst}
        state = client.post(f"/v1/elicitations/{state['id']}/answers", json=body).raise_for_status().json()
    return state


def respond(client, state, value):
    body = {"question": state["question"]["id"], "value": value}
    return client.post(f"/v1/elicitations/{state['id']}/responses", json=body)


def section(client, study):
    return client.get(f"/v1/studies/{study['id']}/report.json").json()["sections"][0]


def assert_blind(client, state):
    """On every route that an elicitation's id opens. A new one fails this until it is listed."""
    url, paths = f"/v1/elicitations/{state['id']}", client.get("/openapi.json").json()["paths"]
    refused = {
        "export": None,
        "packs/minted": None,
        "scores": {"candidates": [{}]},
        "top-up": {},
        "deliveries": {"verdict": "approved", "knobs": {"radius": 1}},
    }
    giving_a_view_or_a_picture = {"answers", "undo", "limits", "responses", "questions", "cards"}
    routes = {path.split("/")[4] for path in paths if path.startswith("/v1/elicitations/{id}/")}
    assert routes <= {route.partition("/")[0] for route in refused} | giving_a_view_or_a_picture
    for route, body in refused.items():
        answer = client.request("GET" if body is None else "POST", f"{url}/{route}", json=body)
        assert answer.status_code == 409, route
    for view in (state, client.get(url, params={"wait": True}).json()):
        assert view["blind"] and not any(view["profile"].values())
    assert client.get(url, headers=KEY).json()["profile"]["knobs"]
    assert "arm" in client.get(f"{url}/export", headers=KEY).json()["setup"]["study"]


@pytest.mark.parametrize(
    ("kind", "questions"),
    [("tolerance", 12), ("correlation", 0), ("format", 1), ("neighbours", 3), ("holdout", 1), ("fragments", 14)],
)
def test_a_participant_answers_rounds_and_unlabelled_questions_and_is_reported(client, kind, questions):
    study = create(client, kind, elicitation={"prefetch": False}).json()
    state = answer_rounds(client, join(client, study, "Ann").json())
    while question := state["question"]:
        assert not state["profile"]["packs"] and all(list(card) == ["url"] for card in question["cards"])
        state = respond(client, state, question["options"][0]["value"] if question["options"] else 1).json()
    assert [pack["minted"] for pack in state["profile"]["packs"]] == [False] * 3
    assert "already taken part" in join(client, study, "ANN").json()["detail"]
    found = section(client, study)
    assert found["outcome"]["verdict"] == "too few people" and state["id"] not in str(found)
    assert [(it["respondent"], len(it["replies"])) for it in found["sittings"]] == [("ann", questions)]


def test_a_participant_is_blind_until_their_last_reply_and_cannot_go_back_on_their_result(client):
    state = join(client, create(client, "holdout").json()).json()
    url = f"/v1/elicitations/{state['id']}"
    assert_blind(client, state)
    state = answer_rounds(client, state)
    assert_blind(client, state)
    assert client.get(url, headers=KEY).json()["profile"]["packs"]
    state = respond(client, state, "yes").json()
    assert state["profile"]["knobs"] and not state["blind"] and state["answer_id"] is None
    assert client.get(f"{url}/export").status_code == 200
    assert client.post(f"{url}/undo").status_code == 409
    assert client.put(f"{url}/limits", json={"must": {"radius": 0}}).status_code == 409
    assert client.post(f"{url}/top-up").json()["round"]


def test_only_their_pictures_tell_which_cards_of_a_question_are_the_same(client):
    state = answer_rounds(client, join(client, create(client, "tolerance").json()).json())
    urls = [card["url"] for card in state["question"]["cards"]]
    assert [url.partition(state["id"])[2] for url in urls] == [f"/questions/1/cards/{at}" for at in range(3)]
    cards = [client.get(url).raise_for_status() for url in urls]
    assert len({card.content for card in cards}) == 2 and not any("etag" in card.headers for card in cards)
    respond(client, state, 0)
    assert client.get(urls[0]).status_code == 404


def test_finishing_before_five_answers_is_refused_and_a_personal_link_resumes(client):
    study = create(client, "neighbours").json()

    def entry(id=study["id"]):
        return client.get(f"/v1/join/{id}", params={"respondent": "Ann"})

    assert entry("0" * 32).status_code == 404 and entry().json() == {"sitting": None}
    state = join(client, study, "ann").json()
    early = client.post(f"/v1/elicitations/{state['id']}/answers", json={"round": 1, "pick": "done"})
    assert early.status_code == 409 and "5 answered rounds" in early.json()["detail"] and state["min_rounds"] == 5
    assert join(client, study, "ANN").json() == state and entry().json() == {"sitting": state["id"]}
    state = answer_rounds(client, state)
    while state["question"]:
        assert join(client, study, "ann").json() == state
        state = respond(client, state, 0).json()
    assert "already taken part" in entry().json()["detail"]


def test_a_repeated_reply_counts_once_and_a_stale_or_unknown_one_is_refused(client):
    state = answer_rounds(client, join(client, create(client, "neighbours").json()).json())
    assert respond(client, state, 3).json()["allowed"] == ["0", "1", "2"]
    first, again, other = (respond(client, state, value) for value in (1, "1", 2))
    assert first.json() == again.json() and other.status_code == 409


def test_a_retest_is_told_nothing_of_the_first_sitting(client):
    study = create(client, "stability", retest_days=0).json()
    assert join(client, study).json()["field"] == "respondent"
    start = join(client, study, "ann").json()
    prior = client.get(f"/v1/elicitations/{start['id']}", headers=KEY).json()["profile"]
    first = answer_rounds(client, start)
    assert first["retest_at"] and not first["profile"]["packs"]
    second = join(client, study, "ann").json()
    url, retest_url = (f"/v1/elicitations/{it['id']}" for it in (first, second))
    assert client.get(retest_url, headers=KEY).json()["profile"] == prior
    assert_blind(client, first)
    assert answer_rounds(client, second)["profile"]["packs"]
    after = client.get(url).json()
    assert after["retest_at"] is None and after["profile"]["packs"]
    assert join(client, study, "ann").status_code == 409
    assert section(client, study)["outcome"]["people"] == 1


def test_a_full_study_closes_and_its_report_comes_in_each_format(client):
    study = create(client, "tolerance", max_people=20).json()
    assert [join(client, study).status_code for _ in range(21)] == [201] * 20 + [409]
    assert [it["joined"] for it in client.get("/v1/studies").json() if it["id"] == study["id"]] == [20]
    for file, kind in (("report.html", "text/html"), ("verdicts.csv", "text/csv")):
        response = client.get(f"/v1/studies/{study['id']}/{file}")
        assert response.headers["content-type"].startswith(kind) and "too few people" in response.text
    assert client.get(f"/v1/studies/{study['id']}/report.pdf").status_code == 404


def test_another_site_can_join_but_not_read_the_report(client):
    study, foreign = create(client, "size").json(), {"origin": "https://example.org"}
    assert client.post(f"/v1/studies/{study['id']}/participants", headers=foreign).status_code == 201
    assert client.get(f"/v1/studies/{study['id']}/sittings.csv", headers=foreign).status_code == 403


@pytest.mark.parametrize(
    ("kind", "more", "cause"),
    [
        ("tolerance", {"max_people": 5}, "needs 20 people"),
        ("fragments", {}, "needs fragments"),
        ("size", {"elicitation": {"mint": True}}, "keep to the catalogue"),
        ("size", {"default_pack": "graphite"}, "Only a holdout"),
        ("format", {"elicitation": {"format": "best_worst"}}, "assigns the format"),
    ],
)
def test_a_study_that_could_not_work_is_refused(client, kind, more, cause):
    response = create(client, kind, **more)
    assert response.status_code == 422 and cause in response.json()["detail"]
