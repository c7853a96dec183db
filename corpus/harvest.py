"""Finding the bundles under the paths that a user gave."""

from collections.abc import Iterator
from pathlib import Path

from corpus.loading import INDEX, META, PAGE, PAGE_SUFFIXES, is_hidden

_DEPTH = 3  # Enough for harvest/category/author/slug, and a loop of links ends.


def sources(path: Path) -> Iterator[Path]:
    """The paths to load. A folder that should be a bundle and is not is given too, so that it gets reported."""
    yield from _bundles_in(path, _DEPTH + 1) or [path]


def _bundles_in(folder: Path, depth: int) -> list[Path]:
    try:
        children = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
        names = {path.name.lower() for path in children}
        if PAGE in names:
            return [folder]
        folders = [path for path in children if path.is_dir()] if depth else []
    except OSError:
        return []  # Loading it says why.
    found = {child: _bundles_in(child, depth - 1) for child in folders}
    # A harvest may have an index.html of its own, and a site's build may have folders of assets.
    if INDEX in names and not any(found.values()):
        return [folder]
    pages = [path for path in children if path.suffix.lower() in PAGE_SUFFIXES and path.name.lower() != INDEX]
    if any(found.values()):
        return [*pages, *(path for child, inside in found.items() for path in inside or [child])]
    return [folder] if META in names and not pages else pages
