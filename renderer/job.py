"""What to render. A job holds all that its result depends on, apart from the render environment."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from packs.held import Held
from packs.knobs import Vector
from packs.tokens import Mode

MAX_SIDE = 8192  # CSS pixels; twice a 4K screen.
_TAG = 16  # Hex digits.

Format = Literal["png", "webp", "jpeg"]
Kind = Literal["picture", "measurements", "survey", "reactivity", "snapshot", "gaps"]

type Assets = Callable[[str], Awaitable[bytes]]
"""Gives the bytes that have this SHA-256: a packed bundle, a base as JSON, or a font file."""


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Look(_Value):
    """The inputs of a theme."""

    knobs: Vector = Vector()
    brand: str | None = None
    exact_brand: bool = False
    """False holds only the brand's hue. It is the default since the card URLs of format 1 do not have the field."""
    font: str | None = None
    mode: Mode | None = None
    """Unset shows the bundle as its author drew it."""
    base: str | None = None
    """Digest of a pack's or a theme file's `Base`. Unset is the bundle's own theme."""
    fonts: tuple[str, ...] = ()
    """Digests of the added font files that the base or `font` names."""

    @property
    def held(self) -> Held:
        return Held(self.brand, self.font, self.exact_brand)


class Frame(_Value):
    """The viewport, and the picture to take of it."""

    width: int = Field(1440, ge=1, le=MAX_SIDE)
    height: int = Field(900, ge=1, le=MAX_SIDE)
    scale: float = Field(1.0, ge=1, le=3)
    full_page: bool = False
    format: Format = "png"
    thumbnail: int | None = Field(None, ge=16, le=MAX_SIDE)
    """Width in pixels that the picture is reduced to."""
    mask: tuple[str, ...] = ()
    """CSS selectors of elements to paint over."""


class Job(_Value):
    bundle: str
    """Digest of the packed bundle."""
    look: Look = Look()
    frame: Frame = Frame()
    kind: Kind = "picture"

    def assets(self) -> tuple[str, ...]:
        return (self.bundle, *([self.look.base] if self.look.base else []), *self.look.fonts)

    def key(self, environment: str) -> str:
        """The cache key, under the `Environment.id` of whoever renders. It ends in its bundle's `tag_of`."""
        return hashlib.sha256(f"{environment}\n{self.model_dump_json()}".encode()).hexdigest()[:-_TAG] + tag_of(
            self.bundle
        )


def tag_of(name: str) -> str:
    """What a bundle's digest shares with the keys of its jobs, by which its pictures are found to be erased."""
    return name[-_TAG:]
