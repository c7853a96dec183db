"""Which files of a build's folder are its site, and which only lie beside it."""

import re
from pathlib import Path

from core.errors import CorpusError
from corpus.intake.folder import Folder
from corpus.sites.site import INDEX, NOT_FOUND
from corpus.sites.storybook import PREVIEW, STORIES

# What routers load for a page, and fonts for old browsers, which a stylesheet may name first.
_ALSO_USABLE = (".data", ".rsc", ".webmanifest", ".eot")
_NEIGHBOURS = re.compile(
    r"""(?:.*/)?(?:
        package(?:-lock)? | npm-shrinkwrap | [tj]sconfig(?:\.[\w.]+)? | .*\.map
        | (?:.*[-_.])?(?:secrets?|credentials|service-?account(?:[-_]?key)?|storage-?state)
    )\.(?:json|txt) | meta\.json | (?:preview-|webpack-)?stats\.(?:json|html)""",
    re.VERBOSE | re.IGNORECASE,
)
_STORYBOOKS_OWN = re.compile(r"sb-manager/.*|sb-addons/.*|index\.html|project\.json")  # They draw its sidebar.
_INLINE_MAP = re.compile(rb"(?m)^(?://|/\*)# sourceMappingURL=data:[\w/;=,+-]*+ ?(?:\*/)?\r?$")
_SOURCE = re.compile(r"""<script[^<>]{0,200}\ssrc=["'][^"']{0,300}\.(?:tsx?|jsx|vue|svelte)["']""")
_OUTPUTS = ("dist", "out", "build", "storybook-static")


def is_storybook_build(folder: Path) -> bool:
    return (folder / PREVIEW).is_file() and (folder / STORIES).is_file()


def is_build(folder: Path) -> bool:
    """A site in several languages may have no home page."""
    is_export = (folder / NOT_FOUND).is_file() and any((folder / name).is_dir() for name in ("_next", "_astro"))
    return (folder / INDEX).is_file() or is_export or is_storybook_build(folder)


def check_built(folder: Path, html: str) -> None:
    """A Vite project has an `index.html` too, which names sources that no browser runs."""
    if _SOURCE.search(html) and (folder / "package.json").is_file():
        built = next((folder / name for name in _OUTPUTS if is_build(folder / name)), None)
        raise CorpusError(f"{folder} is an app's source: build it, and give {built or 'the folder that is written'}.")


def files_of_build(folder: Folder, page: str, suffixes: tuple[str, ...]) -> dict[str, bytes]:
    """All that a page could load, since script puts the names of chunks and data together."""
    names = [it for it in folder.names() if it.lower().endswith((*suffixes, *_ALSO_USABLE))]
    if page == PREVIEW:
        names = [name for name in names if not _STORYBOOKS_OWN.fullmatch(name)]
    else:
        names = [name for name in names if name != page]
    return {name: _without_map(name, folder.read(name)) for name in names if not _NEIGHBOURS.fullmatch(name)}


def _without_map(name: str, data: bytes) -> bytes:
    """A source map holds the app's source, also where it stands at the end of the file."""
    has_map = name.endswith((".js", ".mjs", ".css")) and b"# sourceMappingURL=data:" in data
    return _INLINE_MAP.sub(b"", data) if has_map else data
