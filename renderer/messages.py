"""Every message between Python and the script in page/. page/messages.js states the same types for the script."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from packs.tokens import Mode

Place = Literal["canvas", "fade", "panel", "veil", "line", "field"]
"""Where a colour has other work than usual. A field has `data-fu-field`, and the rest `data-fu-place`."""
Part = Literal["", "::placeholder", "::before", "::after", "fill", "letters"]
"""Which text of an element: its own, that of a pseudo-element or a drawing, or letters filled with a gradient."""


class Face(TypedDict):
    """What the page needs to make a FontFace."""

    family: str
    source: str
    weight: str
    style: str


class BlockEdits(TypedDict):
    text: str
    edits: Sequence[tuple[str, str, bool]]
    """Name, value and whether it is important."""


class Carried(TypedDict):
    """What one document of a visit leaves for the next."""

    local: Mapping[str, str]
    session: Mapping[str, str]
    cookies: str


class Config(TypedDict):
    """What the script is given before the page loads."""

    host: str
    mode: Mode | None
    fullPage: bool
    hasCode: bool
    """The bundle has scripts or stylesheets that it may load late."""
    layout: str
    """The part of `skin` that moves boxes."""
    skin: str
    faces: Sequence[Face]
    edits: Mapping[str, BlockEdits]
    """By the block's key, where an earlier load has found them."""
    carried: NotRequired[Carried]


class Progress(TypedDict):
    url: str
    destination: str
    """The URL of another document that the page wants to go to, or empty."""
    storyHasEnded: bool
    storyFailure: str


class Aim(TypedDict):
    """Where a step meets its element, and what is in the way."""

    x: float
    y: float
    cover: str
    disabled: bool
    options: Sequence[tuple[str, str]] | None
    """The values and labels of a <select>."""


class ReportedBlock(TypedDict):
    key: str
    selector: str
    text: str
    count: int
    root: bool


class Reads(TypedDict):
    """What the bundle's script looked at."""

    layout: bool
    colours: bool
    canvas: bool
    """It painted a 2D canvas, which takes its colours from the skin that the page is loaded under."""


class Settled(TypedDict):
    reads: Reads
    outcome: int
    """A hash of what script drew, or 0 if it never read the layout."""
    blocks: Sequence[ReportedBlock]
    values: Mapping[str, str]
    """Of the custom properties, on <body>."""
    font: str
    iconFonts: Sequence[str]
    """Their families, in lower case."""
    errors: Sequence[str]
    blocked: Sequence[str]
    contexts: Sequence[str]


class FailedElement(TypedDict):
    url: str
    kind: Literal["script", "stylesheet"]
    role: Literal["needed", "background", "hint"]
    """Nothing waits for a script in the background. A hint only fetches ahead, or is for print."""


class AwaitedRequest(TypedDict):
    url: str
    method: str


class LostFont(TypedDict):
    family: str
    urls: Sequence[str]


class Needs(TypedDict):
    """What tells whether a page is whole without the things that it did not get."""

    failed: Sequence[FailedElement]
    awaited: Sequence[AwaitedRequest]
    fonts: Sequence[LostFont]
    """Those that some text would be drawn in."""
    logged: Sequence[str]
    """Errors that script caught and logged."""
    isEmpty: bool
    """The page is blank, or the place for its application is."""
    text: str
    """All that it says, unless that is much."""


class NeedsQuery(TypedDict):
    families: Sequence[str]
    """Fonts to try, besides those that the page declares."""
    hasFaults: bool
    """Without any, and without logged errors, `isEmpty` and `text` are not worked out."""


class Extent(TypedDict):
    left: float
    """How far the page reaches out to the left of the viewport, as one that runs from right to left may."""
    height: int


class Preparation(TypedDict):
    edits: Mapping[str, BlockEdits]
    dyes: str
    """A stylesheet under which to trace the page, or empty for no trace."""
    marking: bool
    """Write what the trace finds into attributes."""
    keeps: bool
    """Report what script drew, so that it can be put back."""


class Tint(TypedDict):
    """One of the colours that lie over each other behind a text."""

    colour: str
    place: Place | None
    weight: float


class TracedFill(TypedDict):
    colour: str
    place: Place | None
    flat: bool
    count: int
    largest: float


class Picture(TypedDict):
    """An SVG picture of one colour, as the declaration that shows it in another."""

    name: str
    value: str
    large: bool
    """It is a shape in the page's ground, and no icon."""


class TracedText(TypedDict):
    mark: int
    part: Part
    ink: str
    grounds: Sequence[Tint]
    pictured: bool
    ornament: bool
    count: int
    characters: int
    room: float
    opacity: float
    doubtful: bool
    """Something is painted with it whose colour the trace cannot tell."""
    picture: Picture | None


class Traced(TypedDict):
    fills: Sequence[TracedFill]
    texts: Sequence[TracedText]
    blends: Sequence[Sequence[str]]
    canvas: Sequence[Tint]


class Prepared(TypedDict):
    traced: Traced | None
    sticky: bool
    state: NotRequired[str]
    shape: NotRequired[int]


class SkinChange(TypedDict):
    css: str
    faces: Sequence[Face] | None
    """None leaves the fonts as they are."""
    state: str | None


class Hiding(TypedDict):
    on: bool
    waits: NotRequired[bool]


class BoxQuery(TypedDict):
    selectors: Sequence[str]
    onPage: bool
    """Measure from the page's corner, and not from the viewport's."""


class TextQuery(TypedDict):
    wholePage: bool
    checksCover: bool
    """Find which texts lie under another box, which takes longer."""


class ShownText(TypedDict):
    text: str
    number: int
    covered: bool
    ink: str
    """Empty where a gradient, a filter or a blend decides the colour."""
    opacity: float
    box: tuple[float, float, float, float]
    """Left, top, right and bottom of a part of its first line."""


class MeasuredStyle(TypedDict):
    where: str
    keys: Sequence[int]
    under: Sequence[str]
    ink: NotRequired[str]
    fill: NotRequired[str]
    stroke: NotRequired[str]
    gradient: NotRequired[str]
    lines: NotRequired[Sequence[tuple[float, str]]]
    shadow: NotRequired[str]
    radius: NotRequired[str]
    spacing: NotRequired[str]
    font: NotRequired[str]


class MeasuredRun(TypedDict):
    text: str
    ink: str
    opacity: float
    box: tuple[int, int, int, int]


class MeasuredClip(TypedDict):
    text: str
    where: str
    pixels: int
    ellipsis: bool


class MeasuredTarget(TypedDict):
    where: str
    width: float
    height: float


class Measured(TypedDict):
    """What page/capture/measure.js gives."""

    text: str
    structure: str
    labels: str
    marks: int
    styles: Sequence[MeasuredStyle]
    runs: Sequence[MeasuredRun]
    clipped: Sequence[MeasuredClip]
    targets: Sequence[MeasuredTarget]
    overflow: int


class CopiedSheet(TypedDict):
    """A stylesheet of a running page. Without a text, it is the file at its URL."""

    url: str
    text: str | None


class CopiedElement(TypedDict):
    """An element of a running page. `files` has the absolute URL of each attribute that names one."""

    tag: str
    namespace: str | None
    attributes: Mapping[str, str]
    files: Mapping[str, str]
    state: Mapping[str, float | bool]
    sheet: CopiedSheet | None
    children: Sequence[CopiedElement | str]
    shadow: Sequence[CopiedElement | str] | None
    adopted: Sequence[CopiedSheet]


class CopiedDocument(TypedDict):
    """`storage` is read only to learn which values are secret."""

    base: str
    hasDoctype: bool
    storage: Mapping[str, str]
    adopted: Sequence[CopiedSheet]
    root: CopiedElement


class SavedElement(TypedDict):
    """An element as a captured bundle holds it."""

    tag: str
    attributes: Mapping[str, str]
    children: Sequence[SavedElement | str]
    namespace: NotRequired[str]
    state: NotRequired[Mapping[str, float | bool]]
    shadow: NotRequired[Sequence[SavedElement | str]]
    adopted: NotRequired[Sequence[str]]


class Command[Given, Result]:
    """One of page/commands.js."""

    def __init__(self, name: str) -> None:
        self.name = name


ADVANCE = Command[int, Progress]("advance")
"""Lets the page load, and then lets so many more milliseconds pass."""
CARRY = Command[None, Carried]("carry")
SHOWN_TEXT = Command[None, str]("shownText")
MUTE_POINTER = Command[bool, None]("mutePointer")
SETTLE = Command[None, Settled]("settle")
NEEDS = Command[NeedsQuery, Needs]("needs")
PREPARE = Command[Preparation, Prepared]("prepare")
CHANGE_SKIN = Command[SkinChange, bool]("changeSkin")
"""Gives whether the page has boxes that stay where an earlier frame put them."""
MARK_CORNERS = Command[tuple[str, str] | None, None]("markCorners")
SET_HIDDEN = Command[Hiding, None]("setHidden")
BOXES = Command[BoxQuery, Sequence[Sequence[tuple[float, float, float, float]] | None]]("boxes")
"""The boxes of each selector, or None for one that is not valid."""
SHOWN_TEXTS = Command[TextQuery, Sequence[ShownText]]("shownTexts")
MEND_TEXTS = Command[Sequence[tuple[int, str]], None]("mendTexts")
"""Takes a colour for some of the texts last shown, by their numbers. All others get their own again."""
EXTENT = Command[None, Extent]("extent")
WEBGL_SHARE = Command[None, float]("webglShare")
"""How much of the picture WebGL covers, from 0 to 1."""
SNAPSHOT = Command[str, str]("snapshot")
"""Takes the skin's CSS, and gives HTML."""
