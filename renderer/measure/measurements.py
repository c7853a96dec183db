"""What was measured on a rendered page: its content, its computed styles and its layout faults."""

import hashlib
import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from pydantic import BaseModel, ConfigDict

from packs.colour.maths import is_colour, over, swatch
from renderer.css.insets import HEAVIEST_LINE
from renderer.messages import Measured, MeasuredStyle

# A page that fails in a loop must not grow its measurements without end.
MAX_ERRORS, MAX_ERROR_LENGTH = 20, 300
MAX_URLS, MAX_URL_LENGTH = 1000, 4096  # Roomy, since remote pictures are fetched by this list.

# Computed colours are always in function form: https://www.w3.org/TR/css-color-4/#serializing-color-values
_COLOUR = re.compile(r"(?:rgba?|(?:ok)?l(?:ab|ch)|color)\([^()]*\)")
_LAYER = re.compile(rf"({_COLOUR.pattern}) (\S+)px (\S+)px (\S+)px (\S+)px( inset)?")

_CORNER = re.compile(r"\w+\([^)]*\)|[^\s/]+")


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True)


class Content(_Value):
    """Digests of what the page says. Drawings are kept apart, since a chart picks its ticks by the room that it has."""

    text: str
    structure: str
    labels: str
    """Of the text inside SVG."""
    marks: int
    """Shapes inside SVG, without straight lines."""
    characters: int


class Style(_Value):
    """The computed style that some elements share. Colours are `#rrggbb` or `#rrggbbaa`."""

    where: str
    """Tag and classes of the first of them."""
    keys: tuple[int, ...]
    """Name the same elements in every render of the bundle."""
    under: str
    """The opaque colour that their ancestors paint."""
    ink: str | None = None
    fill: str | None = None
    stroke: str | None = None
    gradient: tuple[str, ...] = ()
    lines: tuple[tuple[float, str], ...] = ()
    """Width and colour of borders and rings. A divider drawn as a thin box has width 0."""
    shadow: tuple[tuple[str, str], ...] = ()
    """Geometry (`0 1 2 0`, in pixels) and colour of each layer that paints. Rings are under `lines`."""
    radius: str | None = None
    font: str | None = None
    spacing: str | None = None

    def colours(self) -> tuple[str, ...]:
        used = (self.ink, self.fill, self.stroke, *self.gradient, *(colour for _, colour in self.lines))
        return tuple(filter(None, used))


class Run(_Value):
    """One piece of text in the viewport for each pairing of text colour and surface."""

    text: str
    ink: str
    opacity: float
    box: tuple[int, int, int, int]
    """Left, top, right and bottom, in CSS pixels."""


class Clipped(_Value):
    """Text that a box cuts through, and that cannot be scrolled to."""

    text: str
    where: str
    pixels: int
    ellipsis: bool
    """The author asked for it to be shortened."""


class Target(_Value):
    """A control that is under 24 px on a side, with its label."""

    where: str
    width: float
    height: float


class Unreadable(_Value):
    """Text that can be read in the page's own colours and not in the theme's, as the pixels have it."""

    text: str
    ratio: float
    drawn_ratio: float

    def __str__(self) -> str:
        return f"{self.text!r} has a contrast of {self.ratio:g}:1, and had {self.drawn_ratio:g}:1."


class Measurements(_Value):
    content: Content
    styles: tuple[Style, ...]
    runs: tuple[Run, ...]
    clipped: tuple[Clipped, ...]
    small_targets: tuple[Target, ...]
    overflow: int
    """Pixels by which the page is wider than the viewport."""
    blocked: tuple[str, ...]
    errors: tuple[str, ...]
    contexts: tuple[str, ...]
    unreadable: tuple[Unreadable, ...] = ()
    webgl: float = 0
    """The share of the picture that WebGL covers."""

    def colours(self) -> dict[str, str]:
        """Each colour in use outside shadows, and the first element that has it."""
        return self._distinct(Style.colours)

    def radii(self) -> dict[str, str]:
        """Each corner radius in use (`6px`, `50%`, `min(5px, 37.5%)`), and the first element that has it."""
        return self._distinct(lambda style: set(_CORNER.findall(style.radius or "")) - {"0px"})

    def shadows(self) -> dict[tuple[tuple[str, str], ...], str]:
        """Each shadow in use, as in `Style.shadow`, and the first element that has it."""
        return {style.shadow: style.where for style in reversed(self.styles) if style.shadow}

    def _distinct(self, values: Callable[[Style], Iterable[str]]) -> dict[str, str]:
        return {value: style.where for style in reversed(self.styles) for value in sorted(values(style))}


def measurements_of(
    page: Measured, *, blocked: tuple[str, ...], errors: tuple[str, ...], contexts: tuple[str, ...]
) -> Measurements:
    return Measurements(
        content=Content(
            text=_digest(page["text"]),
            structure=_digest(page["structure"]),
            labels=_digest(page["labels"]),
            marks=page["marks"],
            characters=len(page["text"]) + len(page["labels"]),
        ),
        styles=tuple(_style(read) for read in page["styles"]),
        runs=tuple(Run.model_validate({**run, "ink": ink}) for run in page["runs"] if (ink := _hex(run["ink"]))),
        clipped=tuple(Clipped(**it) for it in page["clipped"]),
        small_targets=tuple(Target(**it) for it in page["targets"]),
        overflow=page["overflow"],
        blocked=_listed(blocked, MAX_URLS, MAX_URL_LENGTH),
        errors=_listed(errors, MAX_ERRORS, MAX_ERROR_LENGTH),
        contexts=_listed(contexts, MAX_ERRORS, MAX_ERROR_LENGTH),
    )


@lru_cache(maxsize=4096)
def painted(colour: str, ground: str, opacity: float = 1) -> str:
    """Hex of a colour painted on an opaque one."""
    return over(swatch(colour), swatch(ground), opacity).hex


def _style(read: MeasuredStyle) -> Style:
    under = "#ffffff"
    for ground in filter(None, map(_hex, read["under"])):
        under = painted(ground, under)
    lines = [(width, _hex(colour)) for width, colour in read.get("lines", ())]
    shadow, fill = [], _hex(read.get("fill", ""))
    for colour, x, y, blur, spread, inset in _LAYER.findall(read.get("shadow", "")):
        if not x == y == blur == "0":
            shadow.append((f"{x} {y} {blur} {spread}{inset}", _hex(colour)))
        elif inset and float(spread) > HEAVIEST_LINE:
            fill = painted(stripe, painted(fill or under, under)) if (stripe := _hex(colour)) else fill
        elif spread != "0":
            lines.append((float(spread), _hex(colour)))
    return Style(
        where=read["where"],
        keys=tuple(read["keys"]),
        radius=read.get("radius"),
        font=read.get("font"),
        spacing=read.get("spacing"),
        ink=_hex(read.get("ink", "")),
        fill=fill,
        stroke=_hex(read.get("stroke", "")),
        under=under,
        gradient=tuple(filter(None, map(_hex, _COLOUR.findall(read.get("gradient", ""))))),
        lines=tuple(dict.fromkeys((width, colour) for width, colour in lines if colour)),
        shadow=tuple((geometry, colour) for geometry, colour in shadow if colour),
    )


@lru_cache(maxsize=4096)
def _hex(computed: str) -> str | None:
    """None for what paints nothing, and for what is not a plain colour, such as `url(#gradient)`."""
    if not is_colour(computed) or swatch(computed).alpha < 1 / 510:
        return None
    return swatch(computed).hex


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()


def _listed(items: Iterable[str], most: int, length: int) -> tuple[str, ...]:
    return tuple(item[:length] for item in sorted(set(items))[:most])
