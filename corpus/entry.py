"""What the corpus tells about its bundles without reading their content."""

from dataclasses import dataclass
from typing import Literal

from corpus.meta import Kind, Meta

Change = Literal["added", "updated", "unchanged"]


@dataclass(frozen=True)
class Entry:
    id: str
    digest: str
    name: str
    description: str
    author: str
    tags: tuple[str, ...]
    archetype: str | None
    kind: Kind
    isolates: str | None
    builtin: bool
    verdict: str | None
    """Unset until this content has been audited."""
    visible_knobs: tuple[str, ...] | None

    def meta(self) -> Meta:
        return Meta(self.name, self.description, self.author, self.tags, self.archetype, self.kind, self.isolates)


@dataclass(frozen=True)
class Page:
    entries: tuple[Entry, ...]
    total: int
    """How many entries match, on all pages."""


@dataclass(frozen=True)
class Outcome:
    """What adding did with one bundle."""

    id: str
    source: str
    status: Change | Literal["failed"]
    digest: str | None = None
    problem: str | None = None
    namesake: str | None = None
    """The id that this bundle would have had, if a different bundle has it."""
