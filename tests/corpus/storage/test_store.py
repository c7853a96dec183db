from concurrent.futures import ThreadPoolExecutor

import pytest

from core.database.access import FILE
from core.errors import CorpusError, DamagedError, UnknownBundleError
from corpus.bundle import Bundle
from corpus.meta import Meta
from corpus.screens import builtin
from corpus.sites.visit import Visit
from corpus.storage.store import Corpus
from tests.corpus.apps import PAGES, storybook
from tests.corpus.folders import PAGE, write, zipped
from tests.databases import empty_database


@pytest.fixture
def corpus(tmp_path):
    return Corpus(tmp_path / "home")


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def searched(request, tmp_path_factory):
    url = empty_database(request.getfixturevalue("postgres_url")) if request.param == "postgresql" else None
    corpus = Corpus(tmp_path_factory.mktemp("home"), database_url=url)
    digest = corpus.put(Bundle("a", "<p>a", meta=Meta("Sign in", author="Acme", tags=("form",)))).digest
    corpus.put(Bundle("b", "<p>b", meta=Meta("CAFÉ", tags=("forms",), archetype="crm")))
    corpus.record_audit(digest, "good", ["radius", "chroma"], "{}")
    return corpus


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


def test_every_page_of_a_built_site_goes_in_and_the_site_is_stored_once(corpus, tmp_path):
    ids = ("shop", "shop__about", "shop__blog__first post")
    assert statuses(corpus, write(tmp_path / "shop", PAGES)) == dict.fromkeys(ids, "added")
    assert statuses(corpus, tmp_path / "shop") == dict.fromkeys(ids, "unchanged")
    site, *_ = digests = [corpus.entry(id).digest for id in ids]
    assert {Visit.of(digest, corpus.packed(digest)).site for digest in digests} == {site}
    corpus.remove("shop", "shop__about")
    assert corpus.has(site)
    corpus.remove(ids[-1])
    assert not corpus.has(site)


def test_a_storybook_gives_a_bundle_for_each_story(corpus, tmp_path):
    assert [*statuses(corpus, write(tmp_path / "book", storybook()))] == [
        "book__button--primary",
        "book__button--broken",
    ]
    entry = corpus.entry("book__button--primary")
    assert (entry.name, entry.tags, entry.kind) == ("Forms/Button/Primary", ("story", "stable"), "component")
    assert corpus.get(entry.id).files.keys() == {"iframe.html", "index.json"}


def test_a_pages_frame_is_no_bundle_of_its_own(corpus, tmp_path):
    assert [*statuses(corpus, write(tmp_path / "card", {"bundle.html": PAGE, "frame.html": PAGE}))] == ["card"]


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
        ({"q": "\0", "tag": "%"}, []),
    ],
)
def test_search_and_filters(searched, asked, ids):
    assert [entry.id for entry in searched.page(builtin=False, **asked).entries] == ids


def test_an_unknown_id_gets_a_suggestion(corpus):
    with pytest.raises(UnknownBundleError, match="Did you mean fourup__finance"):
        corpus.entry("finanse")


def test_a_remembered_entry_gives_way_to_another_processs_change(corpus, tmp_path):
    corpus.put(Bundle("card", PAGE))
    assert corpus.entry("card") is corpus.entry("card")
    other = Corpus(tmp_path / "home", database_url=f"sqlite:///{tmp_path}/home/{FILE}")  # It remembers for itself.
    changed = other.put(Bundle("card", "<p>New"))
    assert corpus.entry("card").digest == changed.digest


def test_imports_may_run_at_once_into_a_new_home(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: Corpus(tmp_path).put(Bundle(f"card-{n}", PAGE)), range(4)))
    assert Corpus(tmp_path).page().total == len(builtin.IDS) + 4


def test_damage_is_noticed_and_adding_again_mends_it(corpus, tmp_path):
    digest = corpus.put(Bundle("card", PAGE)).digest
    next(tmp_path.rglob(digest)).write_text("damaged")
    with pytest.raises(DamagedError, match="is damaged"):
        corpus.get("card")
    corpus.put(Bundle("card", PAGE))
    assert corpus.get("card").html == PAGE


def test_a_digest_cannot_name_another_file(corpus):
    with pytest.raises(UnknownBundleError):
        corpus.packed("../corpus.sqlite")


def test_a_damaged_or_lost_built_in_heals(corpus, tmp_path):
    sound = corpus.get("fourup__crm")
    path = next(tmp_path.rglob(sound.digest))
    for harm in (lambda: path.write_text("damaged"), path.unlink):
        harm()
        assert corpus.get("fourup__crm") == sound


def test_removing_erases_every_version_and_copy_that_no_other_bundle_has(corpus):
    shared, old, new = (corpus.put(Bundle("card", f"<p>{text}")).digest for text in ("shared", "old", "new"))
    corpus.put(Bundle("twin", "<p>shared"))
    copy, picture = corpus.keep(b"copy", old), corpus.keep(b"picture", shared)
    copy_of_copy = corpus.keep(Visit(copy, "/route").pack())
    corpus.keep(b"picture", new)
    corpus.record_audit(new, "good", [], "{}")
    corpus.remove("card")
    assert [entry.id for entry in corpus.page(builtin=False).entries] == ["twin"]
    assert {it for it in (shared, old, new, copy, copy_of_copy, picture) if corpus.has(it)} == {shared, picture}
    assert corpus.audit(new) is None
    with pytest.raises(CorpusError, match="is built in"):
        corpus.remove("fourup__crm")
