"""Where a page takes a shade in place of a token. A stimulus and an export both follow these two tables."""

from collections.abc import Mapping
from dataclasses import dataclass
from string import Formatter
from typing import Literal

Use = Literal["text", "line", "fill"]

USES: Mapping[tuple[Use, str], str] = frozendict(
    {
        ("text", "primary"): "primary-as-text",
        ("line", "primary"): "primary-as-line",
        ("text", "destructive"): "destructive-as-text",
        ("fill", "input"): "input-as-fill",
    }
)
"""The shade that a token gives way to, by what a declaration paints with it. A stroke is a line."""
SHADED: Mapping[str, str] = frozendict({shade: token for (_, token), shade in USES.items()})


@dataclass(frozen=True)
class Mend:
    """A rule for a part of shadcn that no choice of tokens could make readable."""

    selector: str
    declarations: Mapping[str, str]
    """Each value names its tokens in braces."""
    dark_only: bool = False

    @property
    def tokens(self) -> frozenset[str]:
        return frozenset(
            name for value in self.declarations.values() for _, name, *_ in Formatter().parse(value) if name
        )


LINE_WIDTH = "var(--border-width, 1px)"  # As wide as the see-through border of a button, which it covers.
_SWITCHED_ON = '[role="switch"][aria-checked="true"][class*=":bg-primary"]'
_CHOSEN = '[aria-selected="true"], [data-active="true"], [data-active=""]'

EDGE = Mend(
    f":is(.bg-primary, .bg-sidebar-primary, {_SWITCHED_ON}):not(:focus-visible)",
    {"outline": f"{LINE_WIDTH} solid {{primary-edge}}", "outline-offset": f"calc(-1 * {LINE_WIDTH})"},
)
MENDS = (
    EDGE,
    Mend(
        ':is(.bg-primary[class*="hover:bg-primary/"], [class*=":hover]:bg-primary/"] > [data-slot="bubble-content"])'
        ':is(a, button, [role="button"]):hover',
        {"background-color": "{primary-on-hover}"},
    ),
    # A button on a panel of the brand colour, with the two colours turned round.
    Mend(".bg-primary-foreground.text-primary", {"color": "{primary}"}),
    # The thumb of a switch has the colour of the page, which is lost on a pale brand.
    Mend(f"{_SWITCHED_ON} > .bg-background", {"background-color": "{primary-foreground}"}),
    Mend('[data-slot="chart"]', {"--primary": "{primary-as-line}"}),
    # An idle tab and the label of a sidebar's group. So faint a `foreground` passes only where that is black.
    Mend(
        ':is([class~="text-foreground/60"], [class~="text-foreground/70"], [class~="text-sidebar-foreground/70"])'
        f":not(:hover, {_CHOSEN})",
        {"color": "{muted-foreground}"},
    ),
    Mend('a[class*="hover:text-foreground/70"]:hover', {"color": "{muted-foreground}"}),
    Mend('a[class*="hover:text-destructive/70"]:hover', {"color": "{destructive-as-text}"}),
    Mend('[class*="bg-muted-foreground/10"] [data-slot="kbd"]', {"background-color": "{muted}"}),
    # The dark `destructive` is pale, since it is also text. White cannot be read on it.
    Mend(
        ".bg-destructive.text-white",
        {"color": "{destructive-foreground}", "background-color": "{destructive}"},
        dark_only=True,
    ),
    # These have no outline and no label, so their fill is all that shows them.
    Mend(
        ':is([role="switch"], [role="checkbox"], [role="radio"], [data-slot="slider-track"])',
        {"--input-as-fill": "{input-as-track}"},
    ),
    Mend(
        '.border-transparent[class~="bg-input/50"]:not(:focus-within, [aria-invalid="true"])',
        {"border-color": "{input}"},
    ),
)
