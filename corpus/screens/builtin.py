"""The built-in screens and fragments, rendered from their templates into ordinary bundles."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

from corpus.bundle import Bundle
from corpus.meta import meta_of
lazy from corpus.screens.templating import render  # Jinja2 is needed once per edition, not at every start.

PREFIX = "fourup__"
_CORPUS = Path(__file__).parents[1]
_CATALOGUE = frozendict(
    {
        slug: meta_of({"author": "fourup", **fields})
        for slug, fields in tomllib.loads(
            (_CORPUS / "templates" / "catalogue.toml").read_text(encoding="utf-8")
        ).items()
    }
)
IDS = tuple(PREFIX + slug for slug in _CATALOGUE)


@cache
def edition() -> str:
    """Changes whenever the built-ins may have, and costs a thousandth of rendering them."""
    files = sorted([*_CORPUS.rglob("*.py"), *(_CORPUS / "templates").rglob("*.*")])
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()


@cache
def bundles() -> tuple[Bundle, ...]:
    return tuple(
        Bundle(PREFIX + slug, render(f"{meta.kind}s/{meta.isolates or slug}.html", title=meta.name), meta=meta)
        for slug, meta in _CATALOGUE.items()
    )
