"""What one look at a bundle found: all that is needed to make a skin for it, with no browser."""

from pydantic import BaseModel, ConfigDict

from packs.knobs import Vector
from packs.tokens import Base, Mode
from renderer.css.colours import Paint
from renderer.messages import Part, Picture, Place


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Layer(_Value):
    paint: Paint
    alpha: float
    place: Place | None = None


class Pairing(_Value):
    """Text and what it lies on."""

    mark: int
    """In the `data-fu-ink` of the elements that have it."""
    part: Part
    ink: Layer
    grounds: tuple[Layer, ...]
    """From the opaque one upwards."""
    ratio: float | None
    """The contrast that the author gave it. None on a picture, where it keeps its colour."""
    ornament: bool
    """It is faint on purpose."""
    opacity: float = 1
    shown_ratio: float = 0
    """`ratio` at that opacity, or 0 for what holds no words."""
    picture: Picture | None = None
    """It is an SVG picture of one colour, which this declaration shows in another."""

    @property
    def is_baked(self) -> bool:
        return any(layer.paint.role for layer in (self.ink, *self.grounds))


class Landmarks(_Value):
    """The colours that a bundle's baked ones are placed against, in hex."""

    canvas: str
    ink: str
    brand: str | None = None
    companions: tuple[str, ...] = ()
    """Hues that are seen only in gradients with the brand's, and so mean no status."""


class Survey(_Value):
    base: Base
    """The bundle's own theme: its tokens, or what it paints in their place."""
    position: Vector
    mode: Mode
    """How it looks, whichever mode was asked for."""
    tokenised: float
    """The share of painted boxes and texts that take their colour from a token."""
    literals: tuple[str, ...]
    """The baked colours on show."""

    landmarks: Landmarks
    paints: tuple[Paint, ...]
    placed: tuple[Layer, ...]
    """The baked fills that have a place."""
    pairings: tuple[Pairing, ...]
    """Those in which the text or a ground is baked."""
    token_pairings: tuple[Pairing, ...] = ()
    doubtful: bool = False
    """Some text, or what lies behind it, has a colour that no slot gives."""
    inverse: Mode | None
    """The mode of the parts that set the tokens against the root's, such as a section with the class `dark`."""
    drops: tuple[str, ...]
    """The shadow tokens that it has as filters."""
    brand_fills: tuple[str, ...]
    """The selectors of what it fills with the brand colour."""
    undeclared: tuple[str, ...]
    """Tokens that it reads and never sets."""
    names_headings: bool
    """It says for itself which text takes the heading family."""
