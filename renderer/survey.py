"""What one look at a bundle found: all that is needed to make a skin for it, with no browser."""

from pydantic import BaseModel, ConfigDict

from packs.knobs import Vector
from packs.tokens import Base, Mode
from renderer.css.colours import Paint


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Layer(_Value):
    paint: Paint
    alpha: float


class Pairing(_Value):
    """Text and what it lies on, where either is baked."""

    mark: int
    """The `data-fu-ink` of the elements that have it."""
    ink: Layer
    grounds: tuple[Layer, ...]
    """From the opaque one upwards."""
    ratio: float
    """The contrast that the author gave it."""


class Landmarks(_Value):
    """The colours that a bundle's baked ones are placed against, in hex."""

    canvas: str
    ink: str
    brand: str | None = None
    backdrop: Paint | None = None
    """The slot that paints the canvas and no cards."""


class Survey(_Value):
    base: Base
    """The bundle's own theme: its tokens, or what it paints in their place."""
    position: Vector
    mode: Mode
    """How it looks, whichever mode was asked for."""
    reactive: bool = False
    """Its script draws something else when the theme changes."""
    tokenised: float
    """The share of painted boxes and texts that take their colour from a token."""
    literals: tuple[str, ...]
    """The baked colours on show."""

    landmarks: Landmarks
    paints: tuple[Paint, ...]
    pairings: tuple[Pairing, ...]
    undeclared: tuple[str, ...]
    """Tokens that it reads and never sets."""
    names_headings: bool
    """It says for itself which text takes the heading family."""
