import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from core.errors import CorpusError, UnknownBundleError
from corpus.bundle import Bundle
from corpus.meta import Meta
from corpus.screens import builtin
from corpus.storage.store import Corpus
from tests.corpus.folders import PAGE, write, zipped


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path / "home")


def statuses(corpus, *paths):
    return {outcome.id: outcome.status for outcome in corpus.add(paths)}


def test_one_bad_folder_is_reported_and_the_rest_go_in(corpus, tmp_path):
    files = {
        "index.html": PAGE,
        "a/bundle.html": PAGE,
        "b/meta.json": "{}",
        "c/bundle.html": "",
        "more/d/bundle.html": PAGE,
    }
    harvest = write(tmp_path / "harvest", files)
    assert statuses(corpus, harvest) == {"a": "added", "b": "failed", "c": "failed", "d": "added"}
    assert [entry.id for entry in corpus.page(builtin=False).entries] == ["a", "d"]


def test_every_page_of_a_built_site_goes_in(corpus, tmp_path):
    site = write(
        tmp_path / "site", {"index.html": PAGE, "login.html": PAGE, "about/index.html": PAGE, "assets/a.js": ""}
    )
    assert statuses(corpus, site) == dict.fromkeys(("site", "login", "about"), "added")


def test_adding_again_changes_nothing_and_a_changed_file_gets_a_new_digest(corpus, tmp_path):
    folder = write(tmp_path / "card", {"bundle.html": PAGE, "a.css": "p{}"})
    statuses(corpus, folder)
    first = corpus.entry("card").digest
    corpus.record_audit(first, "good", ["radius"], "{}")
    assert statuses(corpus, folder) == {"card": "unchanged"}

    assert statuses(corpus, write(folder, {"meta.json": '{"name": "Card"}'})) == {"card": "updated"}
    assert (corpus.entry("card").digest, corpus.entry("card").verdict) == (first, "good")

    assert statuses(corpus, write(folder, {"a.css": "b{}"})) == {"card": "updated"}
    assert corpus.entry("card").digest != first
    assert corpus.entry("card").verdict is None
    assert Bundle.unpack(corpus.packed(first)).files == {"a.css": b"p{}"}


def test_two_different_bundles_of_one_name_do_not_replace_each_other(corpus, tmp_path):
    harvest = write(tmp_path / "harvest", {"a/card/bundle.html": PAGE, "b/card/bundle.html": "<p>Other"})
    first, second = corpus.add([harvest])
    assert (first.status, first.id, second.status, second.namesake) == ("added", "card", "added", "card")
    assert (corpus.get("card").html, corpus.get(second.id).html) == (PAGE, "<p>Other")

    write(harvest, {"a/card/bundle.html": "<p>A, edited", "b/card/bundle.html": "<p>B, edited"})
    assert statuses(corpus, harvest / "b/card/bundle.html", harvest / "b/../a") == {
        second.id: "updated",
        "card": "updated",
    }
    assert (corpus.get("card").html, corpus.get(second.id).html) == ("<p>A, edited", "<p>B, edited")


def test_a_path_takes_the_id_of_an_upload_only_when_told_to(corpus, tmp_path):
    corpus.put(Bundle("card", "<p>Uploaded"))
    page = write(tmp_path, {"card.html": PAGE}) / "card.html"
    assert [outcome.namesake for outcome in corpus.add([page])] == ["card"]
    assert corpus.get("card").html == "<p>Uploaded"
    assert [(outcome.id, outcome.status) for outcome in corpus.add([page], replaces=True)] == [("card", "updated")]
    page.write_text("<p>Edited")
    assert statuses(corpus, page) == {"card": "updated"}


def test_namesakes_that_arrive_together_are_all_kept(tmp_path):
    def put(number):
        return Corpus(tmp_path).put(Bundle("é" * 100, f"<p>{number}"), replaces=False).id

    with ThreadPoolExecutor(4) as pool:
        ids = list(pool.map(put, range(4)))
    assert [Corpus(tmp_path).get(id).html for id in ids] == [f"<p>{number}" for number in range(4)]


def test_a_name_outlasts_adding_the_same_page_again(corpus, tmp_path):
    page = write(tmp_path, {"card.html": PAGE}) / "card.html"
    statuses(corpus, page)
    corpus.rename("card", " Second\tdraft ")
    assert statuses(corpus, page) == {"card": "unchanged"}
    assert [entry.name for entry in corpus.page("draft card.html").entries] == ["Second draft"]


def test_a_link_in_a_harvest_may_lead_to_a_bundle_and_nothing_else(corpus, tmp_path):
    write(tmp_path, {"private/letter.html": PAGE, "private/index.html": PAGE, "card/bundle.html": PAGE})
    (harvest := tmp_path / "harvest").mkdir()
    for name, target in {"linked": "card", "folder": "private", "page.html": "private/letter.html"}.items():
        (harvest / name).symlink_to(tmp_path / target)
    assert statuses(corpus, harvest) == {"linked": "added", "folder": "failed", "page.html": "failed"}


def test_an_archive_is_imported_like_its_folder(corpus, tmp_path):
    files = {"a/bundle.html": PAGE, "b/meta.json": "{}", "__MACOSX/a/._bundle.html": ""}
    write(tmp_path, {"harvest.zip": zipped(files), "broken.zip": "PK"})
    good, bad, broken = corpus.add([tmp_path / "harvest.zip", tmp_path / "broken.zip"])
    assert (good.id, good.status) == ("a", "added")
    assert bad.problem.startswith(f"{tmp_path}/harvest.zip/b has no bundle.html")
    assert "cannot be unpacked" in broken.problem


@pytest.mark.parametrize("id", ["../up", "a/b", ".hidden", "", "a" * 201, "fourup__crm"])
def test_unsafe_and_reserved_ids_are_refused(corpus, id):
    with pytest.raises(CorpusError) as refusal:
        corpus.put(Bundle(id, PAGE))
    assert refusal.value.field == "id"


@pytest.mark.parametrize(
    ("asked", "ids"),
    [
        ({"q": "SIGN acme"}, ["a"]),
        ({"q": "café"}, ["b"]),
        ({"q": "%"}, []),
        ({"q": "' OR 1 --"}, []),
        ({"tag": "Form"}, ["a"]),
        ({"archetype": "crm"}, ["b"]),
        ({"verdict": "good"}, ["a"]),
        ({"verdict": "unaudited"}, ["b"]),
        ({"knob": "radius"}, ["a"]),
        ({"knob": "radius", "archetype": "crm"}, []),
        ({"limit": 1, "offset": 1}, ["b"]),
        ({"offset": 10**30}, []),
    ],
)
def test_search_and_filters(corpus, asked, ids):
    digest = corpus.put(Bundle("a", "<p>a", meta=Meta("Sign in", author="Acme", tags=("form",)))).digest
    corpus.put(Bundle("b", "<p>b", meta=Meta("CAFÉ", tags=("forms",), archetype="crm")))
    corpus.record_audit(digest, "good", ["radius", "chroma"], "{}")
    assert [entry.id for entry in corpus.page(builtin=False, **asked).entries] == ids


def test_an_unknown_id_gets_a_suggestion(corpus):
    with pytest.raises(UnknownBundleError, match="Did you mean fourup__finance"):
        corpus.entry("finanse")


def test_a_remembered_entry_gives_way_to_another_processs_change(corpus, tmp_path):
    corpus.put(Bundle("card", PAGE))
    os.utime(tmp_path / "home/corpus.sqlite", (1e9, 1e9))
    assert corpus.entry("card") is corpus.entry("card")
    changed = Corpus(tmp_path / "home").put(Bundle("card", "<p>New"))
    assert corpus.entry("card").digest == changed.digest


def test_imports_may_run_at_once_into_a_new_home(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Corpus(tmp_path).put(Bundle(f"card-{n}", PAGE)), range(4)))
    assert Corpus(tmp_path).page().total == len(builtin.IDS) + 4


def test_damage_is_noticed_and_adding_again_mends_it(corpus, tmp_path):
    digest = corpus.put(Bundle("card", PAGE)).digest
    next(tmp_path.rglob(digest)).write_text("damaged")
    with pytest.raises(CorpusError, match="is damaged"):
        corpus.get("card")
    corpus.put(Bundle("card", PAGE))
    assert corpus.get("card").html == PAGE


def test_a_digest_cannot_name_another_file(corpus):
    with pytest.raises(UnknownBundleError):
        corpus.packed("../corpus.sqlite")


def test_removing_keeps_the_content_and_spares_the_built_ins(corpus):
    digest = corpus.put(Bundle("card", PAGE)).digest
    corpus.remove("card")
    assert corpus.page(builtin=False).total == 0
    assert Bundle.unpack(corpus.packed(digest)).html == PAGE
    with pytest.raises(CorpusError, match="is built in"):
        corpus.remove("fourup__crm")


def test_a_newer_index_is_refused(corpus, tmp_path):
    corpus.page()
    with closing(sqlite3.connect(tmp_path / "home/corpus.sqlite")) as database:
        database.execute("PRAGMA user_version = 99")
    with pytest.raises(CorpusError, match="upgrade fourup"):
        Corpus(tmp_path / "home").page()
