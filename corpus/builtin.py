"""The built-in screens and fragments, rendered from their templates into ordinary bundles."""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

from corpus.bundle import Bundle
from corpus.meta import meta_of

PREFIX = "fourup__"
_HERE = Path(__file__).parent
_CATALOGUE = {
    slug: meta_of({"author": "fourup", **fields})
    for slug, fields in tomllib.loads((_HERE / "templates" / "catalogue.toml").read_text(encoding="utf-8")).items()
}
IDS = tuple(PREFIX + slug for slug in _CATALOGUE)


@cache
def edition() -> str:
    """Changes whenever the built-ins may have, and costs a thousandth of rendering them."""
    files = sorted([*_HERE.glob("*.py"), *(_HERE / "templates").rglob("*.*")])
    return hashlib.sha256(b"\0".join(path.read_bytes() for path in files)).hexdigest()


@cache
def bundles() -> tuple[Bundle, ...]:
    from corpus.templating import render  # Jinja2 is needed once per edition, not at every start.

    return tuple(
        Bundle(PREFIX + slug, render(f"{meta.kind}s/{meta.isolates or slug}.html", title=meta.name), meta=meta)
        for slug, meta in _CATALOGUE.items()
    )
