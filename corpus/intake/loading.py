"""Reading one bundle from a folder or an HTML file."""

import os
import posixpath
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

import webencodings

from core.errors import CorpusError, UnknownBundleError
from corpus.bundle import Bundle, id_from
from corpus.intake.builds import check_built, files_of_build, is_build, is_storybook_build
from corpus.intake.charsets import as_utf8
from corpus.intake.folder import Folder
from corpus.meta import Meta, read_meta
from corpus.sites.storybook import PREVIEW

MAX_BYTES = 256 * 1024 * 1024  # A site of 500 pages that are drawn ahead of time.
PAGE, META, INDEX = "bundle.html", "meta.json", "index.html"
PAGE_SUFFIXES = (".html", ".htm")

_NAMING_OTHERS = (*PAGE_SUFFIXES, ".css", ".js", ".mjs", ".svg")
_USABLE = (
    *_NAMING_OTHERS,
    *(".png", ".apng", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".bmp", ".ico", ".mp4", ".webm"),
    *(".woff", ".woff2", ".ttf", ".otf", ".wasm", ".glb", ".gltf", ".riv", ".lottie"),
    *(".json", ".geojson", ".csv", ".tsv", ".xml", ".txt", ".md"),
)
_USABLE_END = re.compile(rf"\.(?:{'|'.join(suffix[1:] for suffix in _USABLE)})\b(?!\.\w)", re.IGNORECASE)
_LONGEST_PATH = 300


def load(path: Path | str, max_bytes: int = MAX_BYTES) -> Bundle:
    """A folder brings the files in it. An HTML file brings only the files that it names."""
    try:
        # Not `resolve`: a link to a folder lends the bundle its own name.
        return _load(Path(os.path.abspath(path)), max_bytes)  # noqa: PTH100
    except OSError as error:
        raise CorpusError(f"Cannot read {error.filename or path}: {error.strerror}.") from None


def is_bundle(path: Path) -> bool:
    """Whether `load` would find a page here."""
    if path.is_dir():
        return bool(_page_in(path)) or is_build(path)
    return path.suffix.lower() in PAGE_SUFFIXES and path.exists()


def _load(path: Path, max_bytes: int) -> Bundle:
    if path.is_dir() and not _page_in(path) and is_build(path):
        return Bundle(id_from(path.name), "", files_of_build(Folder(path, max_bytes), INDEX, _USABLE))
    page = _page_at(path)
    folder = Folder(page.parent, max_bytes)
    owns_folder = page.name.lower() == PAGE
    if (owns_folder or path.is_dir()) and not folder.holds(page.name):
        raise CorpusError(f"{page} is a link out of its folder: put the file itself there.")
    html = decode(as_utf8(folder.read(page.name), "text/html"), page)
    if not re.search(r"<[a-zA-Z]", html) or "\0" in html[:100]:
        raise CorpusError(f"{page} holds no HTML: it is empty, or is not a page saved as UTF-8.")
    named_by_folder = owns_folder or page.name.lower() == INDEX or path.is_dir()
    meta, meta_file = Meta(), _file_named(page.parent, META) if named_by_folder else None
    if meta_file and folder.holds(meta_file.name):
        meta = read_meta(decode(folder.read(meta_file.name), meta_file), str(meta_file))
    if not path.is_dir():
        files = _named_by(folder, html, page.name)
    elif owns_folder:
        files = _contents(folder, html)
    else:
        check_built(path, html)
        files = files_of_build(folder, page.name, _USABLE)
    return Bundle(id_from(page.parent.name if named_by_folder else page.stem), html, files, meta)


def _file_named(folder: Path, name: str) -> Path | None:
    """The file of this name in any letter case, as it would be found on the system that may have saved it."""
    if (folder / name).is_file():
        return folder / name
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() == name and path.is_file()), None)


def _page_in(folder: Path) -> Path | None:
    return _file_named(folder, PAGE) or _file_named(folder, PREVIEW if is_storybook_build(folder) else INDEX)


def _page_at(path: Path) -> Path:
    if path.is_dir():
        if page := _page_in(path):
            return page
        raise CorpusError(f"{path} has no {PAGE} or {INDEX}: give a folder that has one, or an HTML file.")
    if not path.exists():
        raise UnknownBundleError(f"There is no file or folder {path}.")
    if not path.is_file() or path.suffix.lower() not in PAGE_SUFFIXES:
        raise CorpusError(f"{path} is not an HTML file: give a .html file, or a folder with {PAGE}.")
    return path


def decode(data: bytes, source: Path | str) -> str:
    """UTF-8, or the UTF-16 that a byte order mark announces."""
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise CorpusError(f"{source} is not UTF-8 (at byte {error.start}): save it as UTF-8.") from None
    return text.replace("\r\n", "\n")  # As a browser reads it, so a checkout on Windows keeps its digest.


def _contents(folder: Folder, html: str) -> dict[str, bytes]:
    """Every file that a page could load, since script may put a name together."""
    return {
        name: folder.read(name)
        for name in folder.names()
        if name.lower().endswith(_USABLE)
        # A harvest's notes about a bundle are not its content, and changing them must not change its keys.
        and (not re.fullmatch(r"meta\.json|preview\.\w+", name.lower()) or name in html)
        and name.lower() != PAGE
    }


def _named_by(folder: Folder, html: str, page: str) -> dict[str, bytes]:
    """The files that the page names, and those that its stylesheets and scripts name in turn."""
    files: dict[str, bytes] = {}
    unread = [("", re.sub(r"<a\s[^<>]*>", "", html, flags=re.IGNORECASE))]  # Links are never followed.
    while unread:
        parent, text = unread.pop()
        for mention in set(_mentions(text)):
            # A stylesheet names files from its own folder, a script mostly from the page's.
            for name in {posixpath.normpath(posixpath.join(start, mention)).lstrip("/") for start in (parent, "")}:
                if name != page and name not in files and folder.holds(name):
                    files[name] = folder.read(name)
                    if name.lower().endswith(_NAMING_OTHERS):
                        unread.append((posixpath.dirname(name), files[name].decode(errors="replace")))
    return files


def _mentions(text: str) -> Iterator[str]:
    """What may be the path of a usable file. Found from its suffix backwards, which keeps the scan linear."""
    for suffix in _USABLE_END.finditer(text):
        before = text[max(0, suffix.start() - _LONGEST_PATH) : suffix.end()]
        # A quoted name may hold spaces and brackets; one in `url()` or `srcset` ends at them.
        for stops in ("\"'`", "\"'`(", "\"'`(=,; \t\n"):
            yield unquote(unescape(before[max(map(before.rfind, stops)) + 1 :])).strip().replace("\\", "/")
