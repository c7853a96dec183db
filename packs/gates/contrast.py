"""Gates C and D: one table of what is drawn on what, with its WCAG 2.2 ratio and its APCA floor."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from packs.colour.maths import Swatch, apca, over, swatch, wcag
from packs.gates.report import Failure, floored
from packs.tokens import CHARTS, STATUSES, Mode

type Colours = Mapping[str, Swatch]

_PAPER = swatch("#ffffff")  # What a browser puts behind a see-through canvas.


@dataclass(frozen=True)
class Use:
    name: str
    ratio: float
    lc: float


BODY = Use("body text", 4.5, 75)
LABEL = Use("labels", 4.5, 60)
HEADLINE = Use("headlines", 4.5, 45)
PLACEHOLDER = Use("placeholders", 4.5, 30)
BOUNDARY = Use("boundaries", 3, 15)


@dataclass(frozen=True)
class Pair:
    ink: str
    surface: str
    use: Use
    opacity: float = 1
    """Of the surface, for a state such as `hover:bg-primary/90`."""
    under: str = "background"

    @property
    def tokens(self) -> frozenset[str]:
        return frozenset({self.ink, self.surface, self.under, "background"})

    @property
    def ground(self) -> str:
        return self.surface if self.opacity == 1 else f"{self.surface}/{self.opacity * 100:g} over {self.under}"

    def measure(self, colours: Colours) -> tuple[float, float]:
        """The WCAG ratio and APCA's |Lc|, with every see-through layer composited."""
        ground = over(colours["background"], _PAPER)
        if self.under != "background":
            ground = over(colours[self.under], ground)
        if self.surface != "background":
            ground = over(colours[self.surface], ground, self.opacity)
        ink = over(colours[self.ink], ground)
        return wcag(ink, ground), abs(apca(ink, ground))

    def holds(self, colours: Colours) -> bool:
        ratio, lc = self.measure(colours)
        return ratio >= self.use.ratio and lc >= self.use.lc


_PAGE = ("background", "card")
_SIGNALS = ("primary", *STATUSES)
_FILLS = (*_SIGNALS, "secondary", "accent", "sidebar-primary", "sidebar-accent")
_HOVERS = frozendict(primary=0.9, destructive=0.9, secondary=0.8)  # As shadcn's buttons have them.

# `border` and `sidebar-border` only divide, so they are exempt. `input` is what shows that a field is there.
PAIRS = (
    *(Pair("foreground", surface, BODY) for surface in (*_PAGE, "muted")),
    *(Pair(f"{surface}-foreground", surface, BODY) for surface in ("card", "popover", "sidebar")),
    *(Pair(f"{fill}-foreground", fill, LABEL) for fill in _FILLS),
    *(Pair(f"{fill}-foreground", fill, LABEL, share, under) for fill, share in _HOVERS.items() for under in _PAGE),
    *(Pair("muted-foreground", surface, LABEL) for surface in (*_PAGE, "popover", "muted")),
    *(Pair(signal, surface, LABEL) for signal in _SIGNALS for surface in _PAGE),
    *(Pair(signal, signal, LABEL, 0.1, "card") for signal in _SIGNALS),
    Pair("primary", "muted", HEADLINE),
    Pair("muted-foreground", "muted", PLACEHOLDER, 0.5, "card"),
    *(Pair(line, surface, BOUNDARY) for line in ("input", "ring") for surface in (*_PAGE, "popover")),
    Pair("sidebar-ring", "sidebar", BOUNDARY),
    *(Pair(chart, "card", BOUNDARY) for chart in CHARTS),
)


def contrast_failures(colours: Colours, mode: Mode) -> Iterator[Failure]:
    for pair in PAIRS:
        if not pair.tokens <= colours.keys():
            continue  # Gate B names what is missing.
        ratio, lc = pair.measure(colours)
        for gate, unit, value, floor in (("C", "ratio", ratio, pair.use.ratio), ("D", "Lc", lc, pair.use.lc)):
            if value < floor:
                shown = floored(value, 2)
                message = f"{unit} {shown:g} on {pair.ground}, below the {floor:g} for {pair.use.name}"
                yield Failure(gate=gate, token=pair.ink, mode=mode, measured=shown, threshold=floor, message=message)
