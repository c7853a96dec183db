import pytest

SMALL = {"prefetch": False, "viewport": "640x400", "bundles": ["fourup__analytics", "fourup__crm"]}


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


def test_a_repeated_reply_counts_once_and_a_stale_or_unknown_one_is_refused(client):
    state = answer_rounds(client, join(client, create(client, "neighbours").json()).json())
    assert respond(client, state, 3).json()["allowed"] == ["0", "1", "2"]
    first, again, other = (respond(client, state, value) for value in (1, "1", 2))
    assert first.json() == again.json() and other.status_code == 409


def test_a_retest_is_told_nothing_of_the_first_sitting(client):
    study = create(client, "stability", retest_days=0).json()
    assert join(client, study).json()["field"] == "respondent"
    start = join(client, study, "ann").json()
    first = answer_rounds(client, start)
    assert first["retest_at"] and not first["profile"]["packs"]
    second = join(client, study, "ann").json()
    assert second["profile"] == start["profile"]
    assert answer_rounds(client, second)["profile"]["packs"]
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
