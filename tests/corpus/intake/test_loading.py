import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import BundleLimitError, CorpusError
from corpus.bundle import Bundle, id_from
from corpus.intake.loading import load
from corpus.meta import Meta, read_meta
from tests.corpus.folders import PAGE, write

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=60)


def test_a_folder_brings_its_files_but_not_the_harvests_notes(tmp_path):
    files = {"img/logo.png": b"png", "app.css": "p{}"}
    notes = {"meta.json": '{"name": "Card"}', "demo.tsx": "", "preview.webp": b"webp", ".env": "", ".git/a.json": ""}
    bundle = load(write(tmp_path / "acme__card", {"bundle.html": PAGE, **files, **notes}))
    assert (bundle.id, bundle.html, bundle.meta.name) == ("acme__card", PAGE, "Card")
    assert bundle.files.keys() == files.keys()


def test_a_lone_page_brings_only_what_it_names(tmp_path):
    page = '<link href="css/site.css"><img src="my%20cat.png"><a href="other.html">More</a><img src="../up.png">'
    used = {"css/site.css": "p{background:url(../dots.svg)}", "dots.svg": "<svg/>", "my cat.png": b"png"}
    write(tmp_path, {"up.png": b"png"})
    folder = write(tmp_path / "site", {"card.html": page, "other.html": PAGE, "taxes.csv": "1", **used})
    bundle = load(folder / "card.html")
    assert (bundle.id, bundle.files.keys()) == ("card", used.keys())


@pytest.mark.parametrize(
    "files",
    [
        {"bundle.html": "\ufeff" + PAGE, "meta.json": '\ufeff{"name": "Card"}'},
        {"bundle.html": PAGE.replace("\n", "\r\n"), "meta.json": '\r\n{\r\n"name": " Card "}\r\n'},
        {"bundle.html": PAGE.encode("utf-16"), "meta.json": '\ufeff{"name": "Card"}'.encode("utf-16-be")},
        {"Bundle.HTML": PAGE, "Meta.JSON": '{"Name": "Card"}'},
        {"index.html": PAGE, "meta.json": '{"name": "Card", "usage_count": 3, "tags": null}'},
    ],
)
def test_files_as_people_save_them_give_the_same_bundle(tmp_path, files):
    assert load(write(tmp_path / "card", files)) == Bundle("card", PAGE, meta=Meta(name="Card"))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"meta.json": "{}"}, "has no bundle.html"),
        ({"bundle.html": ""}, "holds no HTML"),
        ({"bundle.html": PAGE.encode("cp1252")}, "is not UTF-8"),
        ({"bundle.html": PAGE.encode("utf-16-le")}, "is not UTF-8"),
        ({"bundle.html": PAGE, "meta.json": '{"name": }'}, "not valid JSON .*line 1"),
        ({"bundle.html": PAGE, "meta.json": "[" * 100_000}, "not valid JSON"),
        ({"bundle.html": PAGE, "meta.json": "[]"}, "must hold a JSON object"),
    ],
)
def test_a_bad_folder_is_refused_with_its_cause(tmp_path, files, cause):
    with pytest.raises(CorpusError, match=cause):
        load(write(tmp_path, files))


def test_links_out_of_the_folder_and_pipes_are_not_read(tmp_path):
    write(tmp_path, {"private/notes.txt": "private"})
    folder = write(tmp_path / "card", {"bundle.html": '<img src="notes.txt"><img src="out/notes.txt">', "a.txt": "a"})
    (folder / "notes.txt").symlink_to(tmp_path / "private/notes.txt")
    (folder / "meta.json").symlink_to(tmp_path / "private/notes.txt")
    (folder / "out").symlink_to(tmp_path / "private")
    (folder / "b.txt").symlink_to("a.txt")
    os.mkfifo(folder / "pipe.txt")
    assert load(folder).files == {"a.txt": b"a", "b.txt": b"a"}
    assert load(folder / "bundle.html").files == {}


@pytest.mark.parametrize("given", ["card", "card/bundle.html"])
def test_a_bundles_page_cannot_be_a_link_out_of_its_folder(tmp_path, given):
    write(tmp_path, {"private.html": PAGE, "card/meta.json": "{}"})
    (tmp_path / "card/bundle.html").symlink_to(tmp_path / "private.html")
    with pytest.raises(CorpusError, match="link out of its folder"):
        load(tmp_path / given)


def test_the_limit_counts_all_files_and_names_its_setting(tmp_path):
    write(tmp_path, {"bundle.html": PAGE, "a.png": bytes(600), "b.png": bytes(600)})
    with pytest.raises(BundleLimitError, match=r"b\.png.*FOURUP_MAX_BUNDLE_BYTES"):
        load(tmp_path, max_bytes=1000)


@pytest.mark.parametrize(
    ("fields", "meta"),
    [
        ({"tags": "Forms, Sign In,,forms"}, Meta(tags=("forms", "sign-in"))),
        ({"tags": [{"name": "Hero"}, 3], "author": {"username": "acme"}}, Meta(author="acme", tags=("hero",))),
        ({"archetype": "Field Operations", "kind": "Screen"}, Meta(archetype="field-operations", kind="screen")),
        ({"name": "A\x1b[2J\nB", "description": "Cut \ud83d"}, Meta(name="A B", description="Cut")),
    ],
)
def test_meta_is_read_in_the_spellings_of_harvests(fields, meta):
    assert read_meta(json.dumps(fields), "meta.json") == meta


@seeded
@given(st.text(), st.dictionaries(st.text(), st.binary()))
def test_packing_round_trips(html, files):
    assert Bundle.unpack(Bundle("any", html, files).pack()) == Bundle("", html, files)


def test_a_newer_format_is_refused():
    with pytest.raises(CorpusError, match="upgrade fourup"):
        Bundle.unpack(Bundle("any", PAGE).pack().replace(b" 1\n", b" 2\n", 1))


@seeded
@given(st.text(st.sampled_from("./\\ a%é\0\n"), max_size=8), st.sampled_from([0, 197, 199]))
def test_an_id_is_one_plain_file_name(name, padding):
    id = id_from("x" * padding + name)
    assert id == id_from(id)
    assert not id.startswith(".") and not set(id) & set("/\\%\0\n")


@pytest.mark.parametrize(
    ("meta", "words", "codec"),
    [
        ("<meta charset=Shift_JIS>", "設定①", "cp932"),
        ('<meta http-equiv="Content-Type" content="text/html; charset=ISO-8859-1">', "Café €", "cp1252"),
        ("<meta charset=koi8-r>", "Café", "utf-8-sig"),
        ("<!-- <meta charset=koi8-r> -->", "Café", "utf-8"),
    ],
)
def test_a_page_has_the_encoding_that_a_browser_would_give_it(tmp_path, meta, words, codec):
    (tmp_path / "page.html").write_bytes(f"{meta}<p>{words}".encode(codec))
    assert load(tmp_path / "page.html").html == f"{meta}<p>{words}"
