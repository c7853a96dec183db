"""What `meta.json` says about a bundle."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import unescape
from typing import Any, Literal

from core.errors import CorpusError

Kind = Literal["screen", "component", "fragment"]
KINDS: tuple[Kind, ...] = ("screen", "component", "fragment")

# Control codes would reach a terminal, and a harvester that cuts a text in an emoji leaves half a surrogate pair.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*[A-Za-z]|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_TITLE = re.compile(r"<title[^<>]{0,200}>([^<]{0,200})|<(?:body|svg)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Meta:
    name: str = ""
    description: str = ""
    author: str = ""
    tags: tuple[str, ...] = ()
    archetype: str | None = None
    kind: Kind = "component"
    """A whole screen, a component of unknown size, or a fragment made to isolate one knob."""
    isolates: str | None = None
    """The knob that a fragment is made for."""


def read_meta(text: str, source: str) -> Meta:
    try:
        given = json.loads(text.strip() or "{}")
    except (ValueError, RecursionError) as error:
        raise CorpusError(f"{source} is not valid JSON ({error}): mend it, or delete it.") from None
    if not isinstance(given, dict):
        raise CorpusError(f'{source} must hold a JSON object, such as {{"name": "Sign in"}}.')
    return meta_of(given)


def meta_of(given: Mapping[str, Any]) -> Meta:
    """Harvests differ in their fields, so unknown ones and those of another type are passed over."""
    fields = {key.strip().lower(): value for key, value in given.items()}
    kind = _text(fields.get("kind")).lower()
    return Meta(
        name=_text(fields.get("name")),
        description=_text(fields.get("description")),
        author=_text(fields.get("author")),
        tags=_tags(fields.get("tags")),
        archetype=label(_text(fields.get("archetype"))) or None,
        kind=next((known for known in KINDS if known == kind), "component"),
        isolates=label(_text(fields.get("isolates"))) or None,
    )


def title_of(html: str) -> str:
    """The page's `<title>`. One after the head is a drawing's."""
    found = _TITLE.search(html)
    return _text(unescape(found[1])) if found and found[1] else ""


def label(text: str) -> str:
    """The one spelling of a tag or an archetype: `Field Operations` is `field-operations`."""
    return "-".join(text.casefold().split())


def _text(value: Any) -> str:
    if isinstance(value, dict):  # Harvests give authors and tags as records too.
        value = value.get("name") or value.get("slug") or value.get("username")
    if not isinstance(value, str):
        return ""
    return " ".join(_UNPRINTABLE.sub(" ", value).split())


def _tags(value: Any) -> tuple[str, ...]:
    items = value if isinstance(value, list) else _text(value).split(",")
    return tuple(dict.fromkeys(tag for item in items if (tag := label(_text(item)))))
