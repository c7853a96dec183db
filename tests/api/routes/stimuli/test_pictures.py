import pytest

from core.settings import Settings
from renderer.job import Job
from service.signed_urls import Recipe, Signer
from tests.pictures import SCREEN, TEXT_ONLY, opened

RENDER = f"/v1/render/{SCREEN}.png?viewport=800x500"


@pytest.mark.parametrize(
    ("ending", "format", "size"),
    [
        ("png?", "PNG", (1440, 900)),
        ("webp?viewport=800x500&radius=pill", "WEBP", (800, 500)),
        ("JPG?viewport=800X500&thumbnail=320", "JPEG", (320, 200)),
        ("png?viewport=400x300&scale=2", "PNG", (800, 600)),
    ],
)
def test_a_picture_has_the_format_and_size_asked_for(client, ending, format, size):
    answer = client.get(f"/v1/render/{SCREEN}.{ending}")
    picture = opened(answer.content)
    assert (picture.format, picture.size, answer.headers["content-type"]) == (format, size, f"image/{format.lower()}")


def test_spellings_of_one_stimulus_share_an_etag_and_other_stimuli_do_not(client):
    spellings = ("radius=4&brand=%230f766e", "brand=0F766E&Radius=Pill", "radius=4.0&shadow=&brand=%230f766e")
    (etag,) = {client.get(f"{RENDER}&{query}").headers["etag"] for query in spellings}
    again = client.get(f"{RENDER}&{spellings[0]}", headers={"if-none-match": f'"other", W/{etag}'})
    assert (again.status_code, again.content, again.headers["etag"]) == (304, b"", etag)
    assert client.get(f"{RENDER}&radius=0", headers={"if-none-match": etag}).status_code == 200


def test_a_changed_bundle_is_rendered_anew_under_its_id(client, add_bundle):
    path = f"/v1/render/{add_bundle('spine v1.2', TEXT_ONLY)}.png?viewport=400x300"
    before = client.get(path)
    add_bundle("spine v1.2", TEXT_ONLY + "<p>One more line.</p>")
    after = client.get(path, headers={"if-none-match": before.headers["etag"]})
    assert after.status_code == 200
    assert after.content != before.content


def test_the_shell_makes_a_screen_of_a_component(client, add_bundle):
    path = f"/v1/render/{add_bundle('spine-words', TEXT_ONLY)}.png"
    bare, mounted = (opened(client.get(path, params={"shell": shell}).content) for shell in (False, True))
    assert bare.size == mounted.size
    assert bare.tobytes() != mounted.tobytes()


@pytest.mark.parametrize(
    ("path", "status", "field", "hint"),
    [
        (f"{RENDER}&raduis=3", 422, "raduis", "radius"),
        (f"{RENDER}&radius=5", 422, "radius", "from 0 to 4"),
        (f"{RENDER}&radius=nan", 422, "radius", "pill"),
        (f"{RENDER}&radius=1&radius=2", 422, "radius", "twice"),
        (f"{RENDER}&typography=1.5", 422, "typography", "whole"),
        (f"{RENDER}&mode=dusk", 422, "mode", "dark"),
        (f"{RENDER}&brand=red;}}*{{display:none", 422, "brand", "not a colour"),
        (f"{RENDER}&brand=#2563eb", 422, "brand", "%23"),
        (f"{RENDER}&pack=nowhere", 404, "pack", "nowhere"),
        (f"/v1/render/{SCREEN}.png?viewport=wide", 422, "viewport", "1440x900"),
        (f"/v1/render/{SCREEN}.png?viewport=8000x8000&scale=3", 422, "viewport", "FOURUP_MAX_PIXELS"),
        (f"/v1/render/{SCREEN}.gif", 422, "format", "webp"),
        ("/v1/render/analytics.png", 404, "bundle", SCREEN),
        ("/v1/cards/made.up.png", 404, "recipe", "did not sign"),
    ],
)
def test_bad_input_names_the_field_and_the_way_out(client, path, status, field, hint):
    answer = client.get(path)
    problem = answer.json()
    assert answer.headers["content-type"] == "application/problem+json"
    assert (answer.status_code, problem["status"], problem["field"]) == (status, status, field)
    assert hint in problem["detail"]


def test_a_card_is_the_rendered_picture_and_can_be_kept_for_good(client):
    url = client.get(f"/v1/skin/{SCREEN}?viewport=800x500&radius=0").json()["url"]
    card = client.get(url)
    assert card.content == client.get(f"{RENDER}&radius=0").content
    assert "immutable" in card.headers["cache-control"]
    assert client.head(url).headers["etag"] == card.headers["etag"]


def test_a_card_from_another_browser_version_redirects(client, server_home):
    url = client.get(f"/v1/skin/{SCREEN}?viewport=800x500&radius=0").json()["url"]
    signer = Signer.of(Settings(home=server_home))
    job = signer.read(Job, url.rpartition("/")[2]).subject
    answer = client.get(f"/v1/cards/{signer.sign(Recipe(job, 'an-older-browser'), 'png')}")
    assert (answer.status_code, answer.headers["location"]) == (307, url)


def test_health_and_metrics_tell_of_renders(client):
    client.get(RENDER)
    assert client.get("/readyz").json()["mode"] == "embedded"
    metrics = client.get("/metrics").text
    assert 'route="/v1/render/{bundle}.{extension}",status="200"' in metrics
    assert "fourup_ready 1.0" in metrics
