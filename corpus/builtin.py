"""The built-in screens and fragments, rendered from their templates into ordinary bundles."""

import hashlib
from functools import cache
from pathlib import Path

from corpus.bundle import Bundle
from corpus.meta import Meta

PREFIX = "fourup__"
_HERE = Path(__file__).parent


def _screen(archetype: str, name: str, description: str, tags: str) -> tuple[str, Meta]:
    return archetype, Meta(name, description, "fourup", tuple(tags.split()), archetype, "screen")


_CATALOGUE = dict(
    [
        _screen(
            "analytics", "Analytics", "Traffic overview with a trend chart and top pages.", "dashboard chart table"
        ),
    ]
)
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
        Bundle(PREFIX + slug, render(f"{meta.kind}s/{slug}.html", title=meta.name), meta=meta)
        for slug, meta in _CATALOGUE.items()
    )
