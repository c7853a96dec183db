"""The six type systems, and which shipped family answers for a name that depends on the machine."""

from collections.abc import Mapping
from dataclasses import dataclass

from packs.fonts.stacks import stack_of

SANS, SERIF, MONO, ROUNDED, EMOJI = "Inter", "Literata", "JetBrains Mono", "Nunito", "Noto Color Emoji"


@dataclass(frozen=True)
class TypeSystem:
    name: str
    heading: str
    body: str
    generic: str
    """What a browser without the families should use."""
    tracking: float
    heading_tracking: float

    def tokens(self) -> dict[str, str]:
        return {
            "font-sans": stack_of((self.body, self.generic)),
            "font-heading": stack_of((self.heading, self.generic)),
            "font-serif": stack_of((SERIF, "serif")),
            "font-mono": stack_of((MONO, "monospace")),
            "tracking-normal": f"{self.tracking:g}em",
            "tracking-heading": f"{self.heading_tracking:g}em",
        }


# Four of the six have sans-serif text, which a thumbnail blurs. So each differs in the shape of its headings too,
# and in how wide its text runs. Wide families are tracked in, so that labels still fit their controls.
TYPE_SYSTEMS = (
    TypeSystem("neutral", SANS, SANS, "sans-serif", 0, -0.02),
    TypeSystem("geometric", "Montserrat", "Poppins", "sans-serif", 0, 0),
    TypeSystem("humanist", "Bitter", "Fira Sans", "sans-serif", 0, -0.01),
    TypeSystem("editorial", "Playfair Display", SERIF, "serif", 0, 0),
    TypeSystem("technical", MONO, MONO, "monospace", -0.04, -0.04),
    TypeSystem("rounded", "Baloo 2", ROUNDED, "sans-serif", 0.01, 0),
)

_SYSTEM_NAMES = frozendict(
    {
        SANS: "sans-serif, system-ui, ui-sans-serif, -apple-system, BlinkMacSystemFont, Segoe UI, Roboto, Helvetica, "
        "Helvetica Neue, Arial, Noto Sans, Liberation Sans, DejaVu Sans, Verdana, Tahoma, Trebuchet MS, Calibri, "
        "SF Pro, SF Pro Text, SF Pro Display, Lucida Grande, Ubuntu, Cantarell, Oxygen, Inter Variable, InterVariable",
        SERIF: "serif, ui-serif, math, Georgia, Cambria, Times, Times New Roman, Palatino, Palatino Linotype, "
        "New York, Iowan Old Style, Noto Serif, Liberation Serif, DejaVu Serif",
        MONO: "monospace, ui-monospace, SFMono-Regular, SF Mono, Menlo, Monaco, Consolas, Courier, Courier New, "
        "Lucida Console, Liberation Mono, DejaVu Sans Mono",
        ROUNDED: "ui-rounded, cursive, SF Pro Rounded, Comic Sans MS",
        "Baloo 2": "fantasy",
        EMOJI: "emoji, Apple Color Emoji, Segoe UI Emoji",
        "Noto Sans Symbols": "Segoe UI Symbol",
    }
)
GENERICS: Mapping[str, str] = frozendict(
    {name: family for family, names in _SYSTEM_NAMES.items() for name in names.split(", ")}
)

_SCRIPTS = (
    "Arabic Hebrew Devanagari Bengali Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala "
    "Thai Lao Khmer Myanmar Georgian Armenian Ethiopic Thaana"
)
# Inter has Greek, Cyrillic and Vietnamese. Emoji go before the symbol fonts, which hold outlines of many of them.
FALLBACKS = (
    SANS,
    *(f"Noto Sans {script}" for script in _SCRIPTS.split()),
    EMOJI,
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Noto Sans CJK SC",
    "Noto Sans Math",
)

TEXT_FAMILIES = tuple(sorted({family for system in TYPE_SYSTEMS for family in (system.heading, system.body)}))
"""The shipped families that a page can be set in. The rest fill in for other scripts and for symbols."""

SHIPPED = frozenset({*FALLBACKS, *TEXT_FAMILIES})
"""Every shipped family, known without opening a file."""
