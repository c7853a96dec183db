"""What is drawn on what, with its WCAG 2.2 ratio and its APCA floor.

The states and opacities are those of shadcn/ui's eight styles (Nova, Vega, Maia, Lyra, Mira, Luma, Sera and Rhea) and
of the New York style before them, once the rules of `packs.theme.mends` apply.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from packs.colour.maths import Swatch, apca, over, swatch, wcag
from packs.tokens import CHARTS, STATUSES

type Colours = Mapping[str, Swatch]

_PAPER = swatch("#ffffff")  # What a browser puts behind a see-through canvas.


@dataclass(frozen=True)
class Use:
    name: str
    ratio: float
    lc: float

    def allows(self, ink: Swatch, ground: Swatch) -> bool:
        return wcag(ink, ground) >= self.ratio and abs(apca(ink, ground)) >= self.lc


BODY = Use("body text", 4.5, 75)
LABEL = Use("labels", 4.5, 60)
BRAND_LABEL = Use("labels on the brand colour", 4.5, 45)
HEADLINE = Use("headlines", 4.5, 45)
STATE = Use("labels in a state", 4.5, 45)
PLACEHOLDER = Use("placeholders", 4.5, 30)
BOUNDARY = Use("boundaries", 3, 15)


@dataclass(frozen=True)
class Pair:
    ink: str
    surface: str
    use: Use
    opacity: float = 1
    """Of the surface, for a state such as `hover:bg-destructive/90`."""
    under: str = "background"
    strength: float = 1
    """The opacity of the ink, as in `text-destructive/90`."""

    @property
    def tokens(self) -> frozenset[str]:
        return frozenset({self.ink, self.surface, self.under, "background"})

    @property
    def ground(self) -> str:
        ground = self.surface if self.opacity == 1 else f"{self.surface}/{self.opacity * 100:g} over {self.under}"
        return ground if self.strength == 1 else f"{ground} at {self.strength:.0%}"

    def measure(self, colours: Colours) -> tuple[float, float]:
        """The WCAG ratio and APCA's |Lc|, with every see-through layer composited."""
        ink, ground = self._seen(colours)
        return wcag(ink, ground), abs(apca(ink, ground))

    def holds(self, colours: Colours) -> bool:
        return self.use.allows(*self._seen(colours))

    def _seen(self, colours: Colours) -> tuple[Swatch, Swatch]:
        ground = over(colours["background"], _PAPER)
        if self.under != "background":
            ground = over(colours[self.under], ground)
        if self.surface != "background":
            ground = over(colours[self.surface], ground, self.opacity)
        return over(colours[self.ink], ground, self.strength), ground


_PAGE = ("background", "card")
_PANELS = (*_PAGE, "popover")
_FILLS = (*STATUSES, "secondary", "accent", "sidebar-accent")
_HOVERS = frozendict(destructive=0.9, secondary=0.8)

NEW_PAIRS = (
    Pair("muted-foreground", "sidebar", STATE),
    Pair("secondary-foreground", "foreground", STATE, 0.05, "secondary"),
    Pair("popover-foreground", "foreground", STATE, 0.1, "popover"),
    *(Pair(ink, "primary", STATE, 0.05, "card") for ink in ("foreground", "muted-foreground")),
)
"""Those that a pack stored by the first release has not been held to."""

# `border` and `sidebar-border` only divide, so they are exempt. `input` is what shows that a field is there.
PAIRS = (
    *(Pair("foreground", surface, BODY) for surface in (*_PAGE, "muted")),
    *(Pair(f"{surface}-foreground", surface, BODY) for surface in ("card", "popover", "sidebar")),
    *(Pair(f"{fill}-foreground", fill, BRAND_LABEL) for fill in ("primary", "sidebar-primary")),
    *(Pair(f"{fill}-foreground", fill, LABEL) for fill in _FILLS),
    *(Pair(f"{fill}-foreground", fill, LABEL, share, under) for fill, share in _HOVERS.items() for under in _PAGE),
    *(Pair("muted-foreground", surface, LABEL) for surface in (*_PANELS, "muted")),
    *(Pair(status, surface, LABEL) for status in STATUSES for surface in _PAGE),
    *(Pair(status, status, LABEL, 0.1, "card") for status in STATUSES),
    Pair("muted-foreground", "muted", PLACEHOLDER, 0.5, "card"),
    *(Pair(line, surface, BOUNDARY) for line in ("input", "ring") for surface in _PANELS),
    Pair("sidebar-ring", "sidebar", BOUNDARY),
    *(Pair(chart, "card", BOUNDARY) for chart in CHARTS),
    *NEW_PAIRS,
)
"""Of the colours that a pack declares."""

SHADE_PAIRS = (
    *(Pair("primary-as-text", surface, LABEL) for surface in _PANELS),
    Pair("primary-as-text", "primary", LABEL, 0.1, "card"),
    Pair("primary-as-text", "primary", STATE, 0.1),
    *(Pair("primary-as-text", surface, HEADLINE) for surface in ("muted", "sidebar")),
    *(Pair("primary-as-line", surface, BOUNDARY) for surface in _PAGE),
    Pair("primary-foreground", "primary-on-hover", BRAND_LABEL),
    *(Pair("destructive-as-text", "destructive", STATE, 0.2, under) for under in _PANELS),
    *(Pair("destructive-as-text", surface, STATE, strength=0.8) for surface in _PAGE),
    *(Pair("muted-foreground", "input-as-fill", PLACEHOLDER, 0.5, under) for under in (*_PANELS, "sidebar")),
    *(Pair("foreground", "input-as-fill", LABEL, 0.6, under) for under in _PANELS),
    *(Pair("input-as-track", surface, BOUNDARY) for surface in _PANELS),
)
"""Of the shades that follow from those."""

DARK_SHADE_PAIRS = tuple(Pair("destructive-as-text", "destructive", STATE, 0.3, under) for under in _PANELS)
"""What the dark mode paints besides."""
