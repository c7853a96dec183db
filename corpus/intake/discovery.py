"""Finding the bundles under a path that a user gave."""

from pathlib import Path

from core.errors import CorpusError
from corpus.intake.builds import is_build
from corpus.intake.folder import is_hidden
from corpus.intake.loading import INDEX, META, PAGE, PAGE_SUFFIXES

_DEPTH = 4  # Enough for harvest/category/author/slug.


def sources(path: Path) -> list[Path]:
    """The paths to load. A folder that should be a bundle and is not is given too, so that it gets reported."""
    return _bundles_in(path, _DEPTH) or [path]


def check_link(source: Path) -> None:
    """A harvest comes from elsewhere, so a link in it may lead to a bundle's folder but to no other file."""
    if source.is_symlink() and not (source / PAGE).is_file():
        raise CorpusError(f"{source} is a link, and not to a folder with {PAGE}: add what it leads to by name.")


def _bundles_in(folder: Path, depth: int) -> list[Path]:
    try:
        children = sorted(path for path in folder.iterdir() if not is_hidden(path.name))
        names = {path.name.lower() for path in children}
        if PAGE in names:
            return [folder]
        folders = [path for path in children if path.is_dir()] if depth else []
    except OSError:
        return []  # Loading it says why.
    found = {child: [child] if child.is_symlink() else _bundles_in(child, depth - 1) for child in folders}
    pages = [path for path in children if path.suffix.lower() in PAGE_SUFFIXES and path.name.lower() != INDEX]
    below = [path for inside in found.values() for path in inside]
    if any((path / PAGE).exists() for path in below):  # A harvest, whose index.html is only a gallery.
        return [*pages, *(path for child, inside in found.items() for path in inside or [child])]
    if is_build(folder) or INDEX in names:  # One site, whose other pages are its routes.
        return [folder]
    return [folder] if META in names and not pages and not below else [*pages, *below]
