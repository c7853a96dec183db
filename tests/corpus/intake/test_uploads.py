import stat
import tempfile
from contextlib import suppress
from zipfile import ZipInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import CorpusError
from corpus.intake.uploads import read_upload
from tests.corpus.folders import PAGE, write, zipped

LIMIT = 1_000_000


def read(data, name="card.zip"):
    return read_upload(data, name, None, LIMIT)


@pytest.mark.parametrize(
    ("files", "id"),
    [
        ({"bundle.html": PAGE, "img/a.png": "png"}, "card"),
        ({"acme__tile/bundle.html": PAGE, "acme__tile/img/a.png": "png", "__MACOSX/._x": ""}, "acme__tile"),
        ({"tile\\bundle.html": PAGE, "tile\\img\\": "", "tile\\img\\a.png": "png"}, "tile"),
    ],
)
def test_an_archive_holds_a_bundle_or_its_folder(files, id):
    bundle = read(zipped(files))
    assert (bundle.id, bundle.html, bundle.files) == (id, PAGE, {"img/a.png": b"png"})


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_a_name_is_read_as_macos_and_windows_write_it(encoding):
    name = "café.png".encode(encoding)
    stand_in = b"x" * len(name)  # zipfile would set its UTF-8 flag for the real name.
    assert read(zipped({"bundle.html": PAGE, stand_in.decode(): "png"}).replace(stand_in, name)).files == {
        "café.png": b"png"
    }


@pytest.mark.parametrize(
    ("name", "id"), [("Sign in.html", "Sign in"), ("../../card.html", "card"), ("C:\\a\\b.htm", "b")]
)
def test_a_page_takes_its_id_from_the_last_part_of_its_name(name, id):
    assert read(PAGE.encode(), name).id == id


@pytest.mark.parametrize("data", [b"", b"\xff<p>"])
def test_a_bad_page_is_called_by_its_own_name(data):
    with pytest.raises(CorpusError, match=r"^Sign in\.html (holds no HTML|is not UTF-8)"):
        read(data, "Sign in.html")


def test_pages_called_bundle_html_do_not_replace_each_other():
    assert read(b"<p>One", "bundle.html").id != read(b"<p>Two", "bundle.html").id


@pytest.mark.parametrize("name", ["../../out.txt", "a/../../../out.txt", "..\\..\\out.txt", "{}/out.txt", "C:/out.txt"])
def test_a_member_cannot_leave_its_folder(tmp_path, monkeypatch, name):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(CorpusError, match="would leave its folder"):
        read(zipped({"bundle.html": PAGE, name.format(tmp_path): "out"}))
    assert not list(tmp_path.iterdir())


def test_a_link_in_an_archive_is_left_out(tmp_path):
    link = ZipInfo("notes.txt")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    private = write(tmp_path, {"private.txt": "private"}) / "private.txt"
    assert read(zipped({"bundle.html": PAGE, link: str(private)})).files == {}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"bundle.html": PAGE, "big.png": bytes(LIMIT)}, "FOURUP_MAX_BUNDLE_BYTES"),
        ({f"{number}.txt": "" for number in range(300)}, "FOURUP_MAX_BUNDLE_BYTES"),
        ({"a/bundle.html": PAGE, "b/bundle.html": PAGE}, "holds 2 bundles"),
        ({"notes.txt": ""}, "^card.zip has no bundle.html"),
        ({"a": "", "a/bundle.html": PAGE}, "cannot be unpacked"),
    ],
)
def test_a_bad_archive_is_refused_with_its_cause(files, cause):
    with pytest.raises(CorpusError, match=cause):
        read(zipped(files))


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.dictionaries(st.integers(2, 150), st.integers(0, 255), min_size=1, max_size=3))
def test_a_damaged_archive_is_refused_or_read_whole(damage):
    data = bytearray(zipped({"bundle.html": PAGE}))
    for at, byte in damage.items():
        data[at] = byte
    with suppress(CorpusError):
        assert read(bytes(data)).html == PAGE
