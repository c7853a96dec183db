import json

import pytest

from core.errors import InputError
from corpus.intake.recordings import load_mocks
from corpus.sites.mocks import Asked, Mocks
from tests.corpus.apps import har
from tests.corpus.folders import write, zipped

APP = "http://localhost:5173"


def loaded(tmp_path, content):
    if isinstance(content, dict):
        return Mocks.unpack(load_mocks(write(tmp_path, content), 10**6).pack())
    return Mocks.unpack(load_mocks(write(tmp_path, {"app.har": content}) / "app.har", 10**6).pack())


def answer(mocks, url, method="GET", body=""):
    mock = mocks.answer(Asked.of(method, url, body), is_own=url.startswith("/"))
    return mock and json.loads(mock.body)


def posted(body):
    return {"method": "POST", "postData": {"text": json.dumps(body)}}


def named(**values):
    return [{"name": name.replace("_", "-"), "value": value} for name, value in values.items()]


def test_no_cookie_or_token_is_kept(tmp_path):
    cookie, bearer, key, refresh, signature = (f"{it}-5ecre7-0123456789" for it in "abcde")
    sent = {"headers": named(Cookie=f"theme=dark; sid={cookie}", Authorization=f"Bearer {bearer}")}
    user = {"name": "Ada", "echo": [cookie, bearer], "link": f"/files?k={key}", "token": "ETH", "password": "hunter2"}
    login = {"refreshToken": refresh, "id": f"eyJhbGciOi.eyJzdWIiOi.{signature}"}
    recorded = har(
        (f"{APP}/me?api_key={key}", user, sent, {"headers": named(Set_Cookie=f"sid={cookie}", X_Total_Count="3")}),
        (f"{APP}/login", login, posted({"user": "ada", "password": "hunter2"})),
    )
    mocks = loaded(tmp_path, recorded)
    assert b"5ecre7" not in mocks.pack() and b"hunter2" not in mocks.pack()
    assert answer(mocks, "/me?api_key=other").items() >= {"name": "Ada", "token": "ETH"}.items()
    assert mocks.all[0].headers.keys() == {"content-type", "x-total-count"}
    assert answer(mocks, "/login", "POST", '{"user": "ada", "password": "other"}')["id"].startswith("eyJhbGciOi.")


def test_a_request_gets_its_own_answer_or_none(tmp_path):
    recorded = har(
        (f"{APP}/me", "refused", {}, {"status": 401}),
        (f"{APP}/me", "me"),
        (f"{APP}/orders?page=1&sort=date&_=1700000000000", "first"),
        (f"{APP}/sales?from=2027-01-01", "sales"),
        ("https://api.example.com/rates", "rates"),
        (f"{APP}/graphql", "users", posted({"query": "{users}"})),
    )
    mocks = loaded(tmp_path, "\ufeff" + recorded)
    assert [answer(mocks, url) for url in ("/me/", "/orders?sort=date&page=1", "/orders?sort=date&page=2")] == [
        *("me", "first", None)
    ]
    assert answer(mocks, "/sales?from=2025-12-15") == "sales"
    assert [answer(mocks, f"https://{host}.example.com/rates") for host in ("api", "other")] == ["rates", None]
    assert [answer(mocks, "/graphql", "POST", json.dumps({"query": it})) for it in ("{users}", "{a}")] == [
        "users",
        None,
    ]
    assert answer(mocks, "/me", "DELETE") is None


def test_a_folder_answers_by_its_files_names(tmp_path):
    files = {"api/a.json": "1", "api/a.POST.json": "2", "api/a?page=2.json": "3", "api/b/index.json": "\ufeff4"}
    mocks = loaded(tmp_path, files)
    urls = ("/api/a?x=1", "https://example.com/api/a.json", "/api/a?page=2", "/api/b/", "/api/c")
    assert [answer(mocks, url) for url in urls] == [1, 1, 3, 4, None]
    assert answer(mocks, "/api/a", "POST", '{"query": "{a}"}') == 2


def test_playwrights_archive_keeps_its_bodies_in_files(tmp_path):
    recorded = har((f"{APP}/a", None, {}, {"content": {"mimeType": "application/json", "_file": "1.json"}}))
    assert answer(loaded(tmp_path, zipped({"har.har": recorded, "1.json": "7"})), "/a") == 7


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<html>", "not a HAR file, which is JSON"),
        ('{"orders": []}', "not a HAR file: save one"),
        (har((f"{APP}/a", None, {}, {"content": {"size": 20}})), "save it with its content"),
        ({"a.txt": ""}, "holds no JSON file"),
        ({"api/a.json": "{,}"}, r"api/a\.json is not valid JSON"),
    ],
)
def test_bad_mocks_are_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        loaded(tmp_path, content)
    assert refusal.value.field == "mocks"
