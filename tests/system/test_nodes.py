"""Two API nodes that share one PostgreSQL and no disk. The first starts on a released home, the second on none."""

import io
import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest
from PIL import Image

from core.database.postgres import SILENCE
from tests.databases import RELEASED, empty_database, frozen, released_home
from tests.processes import FOURUP, PATIENCE, Api, environment, wait_for

SMALL = frozendict(viewport="200x120")


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres_url):
    folder, url = tmp_path_factory.mktemp("nodes"), empty_database(postgres_url)
    homes = released_home(folder, url), folder / "other-home"
    with ExitStack() as stack:
        apis = [
            stack.enter_context(Api(folder, home=home, database_url=url, slots=1, deadline=PATIENCE)) for home in homes
        ]
        one, other = (
            stack.enter_context(
                httpx.Client(base_url=api.url, timeout=PATIENCE, follow_redirects=True, trust_env=False)
            )
            for api in apis
        )
        one.get("/readyz").raise_for_status()
        yield SimpleNamespace(one=one, other=other, url=url, homes=homes, folder=folder)


def post(node, path, **body):
    return node.post(path, json=body).raise_for_status().json()


def upload(node, id, colour):
    page = f'<body style="background: {colour}"><p>Private to {id}</p>'
    return node.put(f"/v1/bundles/{id}", content=page).raise_for_status().json()


def colour_at(node, url):
    picture = Image.open(io.BytesIO(node.get(url).raise_for_status().content)).convert("RGB")
    return "#{:02x}{:02x}{:02x}".format(*picture.getpixel((150, 100)))


def card_of(node, id):
    return urlsplit(node.get(f"/v1/skin/{id}", params=SMALL).raise_for_status().json()["url"]).path


def count(site, rows):
    with psycopg.connect(site.url) as connection:
        return connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def command(site, *arguments):
    env = environment(home=site.folder / "third-home", database_url=site.url)
    return subprocess.run([FOURUP, *arguments], env=env, capture_output=True, text=True)


def test_a_node_without_a_home_has_all_that_the_release_stored(site):
    recorded = {path.stem: json.loads(path.read_text()) for path in (RELEASED / "answers").iterdir()}
    for name, card in recorded["urls"]["cards"].items():
        assert site.other.get(card["url"]).is_success, name
    for pack in (*recorded["packs"]["own"], *recorded["packs"]["offers"]):
        assert site.other.get(f"/v1/packs/{pack['view']['id']}").is_success
    assert not site.other.get(f"/v1/themes/{recorded['theme']['id']}").json()["needs_stand_in"]
    assert site.other.get("/v1/bundles/orders/audit").json()["verdict"] == recorded["audit"]["verdict"]
    for view in (it["view"] for it in recorded["elicitations"].values()):
        assert site.other.get(f"/v1/elicitations/{view['id']}?wait=false").json()["answered"] == view["answered"]
    assert {path.name for path in site.homes[1].iterdir()} == {"cache"}


def test_a_replaced_bundle_shows_on_the_other_node_at_once(site):
    for colour in ("#aa0000", "#00aa00", "#0000aa"):
        upload(site.one, "changing", colour)
        for _ in range(2):
            assert colour_at(site.other, "/v1/render/changing.png?viewport=200x120") == colour


def test_people_who_join_at_once_get_even_arms_and_seeds_of_their_own(site):
    id = post(site.one, "/v1/studies", kind="format", elicitation={"prefetch": False})["id"]
    with ThreadPoolExecutor(12) as pool:
        list(pool.map(lambda node: post(node, f"/v1/studies/{id}/participants"), [site.one, site.other] * 6))
    with psycopg.connect(site.url) as connection:
        setups = [setup for (setup,) in connection.execute("SELECT setup FROM elicitations WHERE study = %s", [id])]
    assert sorted(Counter(setup["study"]["arm"] for setup in setups).values()) == [4, 4, 4]
    assert len({setup["seed"] for setup in setups}) == 12

    assert site.other.delete(f"/v1/studies/{id}").json() == {"elicitations": 12}
    assert count(site, f"elicitations WHERE study = '{id}'") == 0
    assert site.one.post(f"/v1/studies/{id}/participants").status_code == 404


def test_nodes_offer_the_same_packs_which_go_with_their_respondent(site):
    who = "ann/o'neil@example.com"
    state = post(site.one, "/v1/elicitations", respondent=who, prefetch=False)
    url = f"/v1/elicitations/{state['id']}"
    post(site.one, f"{url}/answers", round=1, pick=0)
    post(site.one, f"{url}/answers", round=2, pick="done")
    site.one.get(f"{url}/packs/minted").raise_for_status()
    here, there = site.one.get(f"{url}?wait=true").text, site.other.get(url).text
    assert there == here.replace(str(site.one.base_url), str(site.other.base_url))

    study = post(site.one, "/v1/studies", kind="size", elicitation={"prefetch": False})["id"]
    sitting, kept = (post(site.one, f"/v1/studies/{study}/participants", respondent=it) for it in (who, "bo"))
    assert [log["id"] for log in site.other.get(f"/v1/respondents/{who}").json()] == [state["id"], sitting["id"]]
    offers = count(site, "stored_files WHERE folder = 'packs/offers'")
    assert command(site, "respondents", "delete", who).stdout == "Deleted 2 elicitation(s).\n"
    assert count(site, "stored_files WHERE folder = 'packs/offers'") == offers - 1
    assert count(site, f"elicitation_events WHERE elicitation = '{state['id']}'") == 0
    assert [site.one.get(it).status_code for it in (url, f"/v1/respondents/{who}")] == [404, 404]
    assert site.one.get(f"/v1/elicitations/{kept['id']}").is_success


def test_a_batch_keeps_the_bundle_that_it_was_accepted_with(site):
    upload(site.one, "pinned", "#aa0000")
    stimuli = [{"bundle": "pinned", "viewport": f"{200 + extra}x120"} for extra in range(6)]
    with psycopg.connect(site.url) as connection:
        # No node can take the batch up until the bundle has been replaced.
        connection.execute("ALTER TABLE batches ALTER node SET DEFAULT 'held'")
    batch = f"/v1/batches/{post(site.one, '/v1/batches', stimuli=[*stimuli, {'bundle': 'later'}])['id']}"
    with psycopg.connect(site.url) as connection:
        connection.execute("UPDATE batches SET touched = touched + 3600 WHERE node = 'held'")
    upload(site.other, "pinned", "#00aa00")
    upload(site.other, "later", "#00aa00")
    refused = site.other.delete("/v1/bundles/pinned")
    assert (refused.status_code, "1 running batch" in refused.text) == (409, True)
    with psycopg.connect(site.url) as connection:
        connection.execute("ALTER TABLE batches ALTER node DROP DEFAULT")
        connection.execute("UPDATE batches SET node = NULL WHERE node = 'held'")

    wait_for(lambda: site.other.get(batch).json()["state"] == "finished", "the batch")
    *done, late = site.other.get(batch).json()["items"]
    assert {colour_at(site.other, item["card"]["url"]) for item in done} == {"#aa0000"}
    assert "when the batch was accepted" in late["error"]["detail"]


def test_removing_a_bundle_asks_first_and_then_leaves_nothing_on_any_node(site):
    cards = []
    for colour in ("#123456", "#654321"):
        upload(site.one, "confidential", colour)
        cards.append(card_of(site.one, "confidential"))
    for node in (site.one, site.other):
        assert [colour_at(node, card) for card in cards] == ["#123456", "#654321"]
        node.get("/v1/snapshot/confidential.html?shell=true&viewport=200x120").raise_for_status()

    def on_disk():
        files = [path for home in site.homes for path in home.rglob("*") if path.is_file()]
        return [path for path in files if b"Private to confidential" in path.read_bytes()]

    assert on_disk()
    post(site.one, "/v1/elicitations", bundles=["confidential"], prefetch=False)
    refused = command(site, "corpus", "remove", "confidential")
    assert (refused.returncode, "1 open elicitation" in refused.stderr) == (2, True)
    assert site.one.delete("/v1/bundles/confidential?force=true").status_code == 204
    assert {node.get(card).status_code for node in (site.one, site.other) for card in cards} == {404}
    assert count(site, "stored_files WHERE position('Private to confidential' IN content) > 0") == 0
    wait_for(lambda: not on_disk(), "each node to empty its cache")


def test_a_frozen_database_is_told_of_quickly_and_known_pictures_go_on(site):
    upload(site.one, "known", "#00aaaa")
    card = card_of(site.one, "known")
    assert colour_at(site.one, card) == "#00aaaa"
    with frozen(site.url):
        started = time.monotonic()
        assert site.one.get("/readyz").status_code == 503
        for refused in (site.one.post("/v1/elicitations", json={}), site.one.put("/v1/bundles/new", content="<p>New")):
            assert (refused.status_code, refused.json()["retryable"]) == (503, True)
            assert "FOURUP_DATABASE_URL" in refused.json()["detail"]
        assert colour_at(site.one, card) == colour_at(site.one, "/v1/render/known.png?viewport=200x120") == "#00aaaa"
        assert time.monotonic() - started < 4 * SILENCE  # Only the first of them waits.
    for node in (site.one, site.other):
        wait_for(lambda node=node: node.get("/readyz").is_success, "the node to notice")
