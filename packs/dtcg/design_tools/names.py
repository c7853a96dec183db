"""What a token's name says that it is for. The format leaves names free, so they are matched by their words."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from packs.dtcg.design_tools.choices import words_in
from packs.dtcg.document import Path
from packs.parsing.variables import TOKEN_NAMED, variable_name

_FILING = re.compile(
    r"(colou?r|role|theme|mode|scheme|token|size|dimension|effect|variable|primitive|foundation|collection|value)s?"
    r"|semantics?|alias(es)?|global|core|base|sys(tem)?|shadcn|ui|status|feedback|shape|type|typography|palette|mapped"
)
"""Words that only file tokens away, and say nothing of what they are for."""
_ALSO_FILING = ("brand", "elevation")  # In front of a shadcn name. Elsewhere they name a role.
_OWN_VALUE = ("$root", "root", "default", "base", "main", "rest", "enabled", "normal", "plain", "idle")

_SYNONYMS = frozendict(
    bg="background backgrounds fill",
    surface="surfaces",
    page="canvas app screen",
    text="content fg foreground ink",
    line="border borders stroke outline divider separator",
    action="actions button buttons btn interactive interaction cta",
    destructive="danger error negative critical",
    success="positive",
    warning="caution attention",
    info="information informative",
    muted="subtle subdued weak",
    strong="bold emphasis solid",
    card="elevated raised",
    input="field",
    focus="focused focusring",
    radius="radii corner corners rounded",
    shadow="shadows elevation",
    font="fonts",
    family="families stack typeface",
    heading="headings headline display title h1",
    mono="monospace code",
    xs="xsmall",
    sm="small s",
    md="medium m",
    lg="large l",
    xl="xlarge",
    pill="full",
)
_WORD = frozendict({word: first for first, words in _SYNONYMS.items() for word in words.split()})
_PHRASES = frozendict(
    {
        "line radius": "radius",
        "box shadow": "shadow",
        "drop shadow": "shadow",
        "letter spacing": "tracking",
        "font family": "family",
        "font": "family",
        "extra sm": "xs",
        "extra lg": "xl",
        "x sm": "xs",
        "x lg": "xl",
    }
)
_PHRASE = re.compile(rf"\b({'|'.join(_PHRASES)})\b")


def _fills(intent: str) -> tuple[str, ...]:
    return (
        f"{intent} (bg strong|strong bg)|(bg|surface) {intent} strong",
        intent,
        f"(bg|surface) {intent}|{intent} bg",
    )


def _labels(intent: str) -> tuple[str, ...]:
    return (f"(text |{intent} text |text {intent} )?on {intent}|action primary text on {intent}",)


_STATUSES = ("destructive", "success", "warning", "info")
_STEPS = ("xs", "sm", "md", "lg", "xl", "2xl")
_BODY, _STYLE = "(body|sans( serif)?|text|paragraph)", "( md| lg)?"
_CONVENTIONS: Mapping[str, tuple[str, ...]] = frozendict(
    {
        "background": (
            "page( bg)?|(bg|surface) page",
            "(surface )?bg",
            "body bg|bg body",
            "(bg )?surface",
            "(bg|surface)( neutral)? primary",
            "(bg|surface)( neutral| level)? 0",
            "(bg|surface)( neutral| level)? 1|neutral bg 1",
        ),
        "foreground": ("text|on (bg|surface)", "text body|body text", "text( neutral)? primary", "neutral text( 1)?"),
        "primary": (
            "primary",
            "(bg )?action primary( bg)?|action bg primary",
            *_fills("brand"),
            "brand primary|primary brand|bg brand primary",
            *_fills("primary"),
            "action( bg)?|bg action",
            "accent bg|bg accent",
        ),
        "primary-foreground": (*_labels("(primary|brand)"), "action primary text|text on( ?color)?"),
        "card": ("(bg|surface) card|card bg",),
        "popover": ("(bg|surface) popover|popover bg",),
        "muted": ("(bg|surface) muted", "(bg|surface) secondary"),
        "muted-foreground": ("text muted", "text secondary|on surface variant"),
        "border": ("line", "line primary"),
        "input": ("line input|input line",),
        "ring": ("(line )?focus( ring| line)?",),
        **{status: (*_fills(status), f"action {status}( bg)?", f"text {status}|{status} text") for status in _STATUSES},
        **{f"{status}-foreground": _labels(status) for status in _STATUSES},
        "radius": ("radius lg", "radius", "radius md"),  # In shadcn the two are one size.
        **{f"radius-{step}": (f"radius {step}",) for step in (*_STEPS, "pill")},
        **{f"shadow-{step}": (f"shadow {step}",) for step in _STEPS},
        "border-width": ("line width",),
        "font-sans": (f"family {_BODY}", "family( primary)?", f"{_BODY}{_STYLE} family"),
        "font-heading": ("family heading", f"heading{_STYLE} family"),
        "font-mono": ("family mono|mono family",),
        "tracking-normal": (f"tracking( {_BODY})?", f"{_BODY}{_STYLE} tracking"),
        "tracking-heading": ("tracking heading", f"heading{_STYLE} tracking"),
    }
)
"""What design systems call each role, in the words of `_SYNONYMS`. The surer names come first."""
_PATTERNS = tuple(
    (role, rank, re.compile(pattern)) for role, each in _CONVENTIONS.items() for rank, pattern in enumerate(each, 1)
)
_ANY_PATTERN = re.compile("|".join(pattern.pattern for _, _, pattern in _PATTERNS))
_PURPOSES = frozenset(
    {*_SYNONYMS, "primary", "secondary", "accent", "icon", "component", "components", "inverse"}
) - set(_STEPS)
"""A group with such a word in its name is a part of a theme, and never one of its own."""


@dataclass(frozen=True)
class Meaning:
    role: str
    rank: int
    """0 for the role's shadcn name. The higher, the less sure."""
    group: Path
    """The steps in front of the name that are more than filing."""


@lru_cache(maxsize=8192)  # Every mode, and every pack of the catalogue, has the same names.
def meanings_of(path: Path, *, conventions: bool) -> tuple[Meaning, ...]:
    """`path` is without its mode. Each start of the name counts, since a theme may sit in a group of its own."""
    return tuple(_meanings(path, conventions))


def _meanings(path: Path, conventions: bool) -> Iterator[Meaning]:
    steps = [variable_name(step) for step in path]
    steps = steps[:-1] if len(steps) > 1 and steps[-1] in _OWN_VALUE else steps
    for start in range(len(steps)):
        group = tuple(step for step in path[:start] if words_of((step,)))
        exact = TOKEN_NAMED.get("-".join(steps[start:]))
        if exact and not _PURPOSES & set(words_of(own := tuple(s for s in group if s.lower() not in _ALSO_FILING))):
            yield Meaning(exact, 0, own)
        name = " ".join(words_of(path[start:])) if conventions else ""
        if _ANY_PATTERN.fullmatch(name) and not _PURPOSES & set(words_of(group)):
            yield from (Meaning(role, rank, group) for role, rank, pattern in _PATTERNS if pattern.fullmatch(name))


def words_of(path: Path) -> list[str]:
    """The words that tell, each under one spelling."""
    words = [_WORD.get(word, word) for step in path for word in words_in(re.sub(r"(?i)^mode \d+$", "", step))]
    telling = " ".join(word for word in words if word not in _OWN_VALUE and not _FILING.fullmatch(word))
    return list(dict.fromkeys(_PHRASE.sub(lambda found: _PHRASES[found[0]], telling).split()))
