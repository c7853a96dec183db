"""What names stood for at one moment. While pins are in force, requests are resolved by them."""

from contextvars import ContextVar

from pydantic import BaseModel

from corpus.meta import Kind


class PinnedFace(BaseModel):
    family: str
    weights: tuple[int, int]
    italic: bool
    latin: bool
    digest: str


class Pins(BaseModel):
    """A name that is missing here stood for nothing. A theme's id is its content, and needs no pin."""

    bundles: dict[str, tuple[str, Kind]] = {}
    """The digest and the kind of each id."""
    packs: dict[str, str] = {}
    """The digest of each pack's file, by the name that was given."""
    faces: tuple[PinnedFace, ...] = ()
    """The added fonts."""


PINS: ContextVar[Pins | None] = ContextVar("pins", default=None)
