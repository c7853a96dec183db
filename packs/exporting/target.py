"""A user's stylesheet: its Tailwind, how it spells colours and the dark mode, and where its tokens stand."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import tinycss2

from core.errors import InputError
from packs.importing.css import Declared, root_declarations
from packs.parsing.variables import TOKEN_NAMED
from packs.tokens import COLOURS, SHADES, TOKENS, Mode

type Form = Literal["whole", "hsl", "rgb", "oklch"]
"""A colour itself, or the bare channels that the app puts inside that function."""

_LINE_END = re.compile(r"\r\n|[\r\n\f]")
_COMMENT = r"/\*(?s:.*?)\*/"
_VALUE = re.compile(
    rf"""[^:]*:\s*((?:(?:\s|{_COMMENT})*+(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[^;{{}}!\s]))*+)""",
)
_CHANNELS = re.compile(r"([\d.]+)(deg|%)?\s+([\d.]+)(%?)\s+([\d.]+)(%|deg)?(\s*/\s*[\d.]+%?)?")
_OF_V4 = re.compile(r"""@import\s+["']tailwindcss(?:/(?:theme|preflight)|/utilities\.css|["'])|@(?:theme|utility)\b""")
_OF_V3 = re.compile(r"""@tailwind\s|@import\s+["']tailwindcss/(?:base|components|utilities)["']""")
_DARK_VARIANT = re.compile(r"@custom-variant\s+dark\b[^;{]*?(\.[\w-]+|\[[^\]]+\])")
_OWN_NAMES = frozendict(
    {name: name for name in (*TOKENS, *SHADES)} | {"sidebar-background": TOKEN_NAMED["sidebar-background"]}
)


@dataclass(frozen=True)
class Slot:
    """The value of one token's declaration."""

    name: str
    token: str
    mode: Mode
    start: int
    end: int


@dataclass(frozen=True)
class Target:
    version: Literal[3, 4]
    usual_form: Form
    forms: Mapping[str, Form] = field(default_factory=dict)
    slots: tuple[Slot, ...] = ()
    theme: Mapping[str, str] = field(default_factory=dict)
    """What `@theme` holds."""
    dark: tuple[tuple[str, ...], ...] = ((".dark",),)
    """Each way into the dark mode, as the selectors and conditions round its tokens."""

    def form_of(self, name: str) -> Form:
        return self.forms.get(name, self.usual_form)

    def colour(self, name: str) -> str:
        """How a variable is read as a colour."""
        return f"var(--{name})" if (form := self.form_of(name)) == "whole" else f"{form}(var(--{name}))"

    def declares(self, mode: Mode) -> set[str]:
        return {slot.name for slot in self.slots if slot.mode == mode}


def target_of(text: str) -> Target:
    """Raises `InputError` with a clause, for a stylesheet that a pack could not be merged into rightly."""
    rules = _rules(text)
    bare = re.sub(_COMMENT, "", text)
    starts = [0, *(found.end() for found in _LINE_END.finditer(text))]
    spans: dict[tuple[int, int], list[Declared]] = {}
    for one in root_declarations(rules):
        if value := _VALUE.match(text, starts[one.line - 1] + one.column - 1):
            spans.setdefault(value.span(1), []).append(one)
    slots = tuple(
        # A declaration for both modes takes the light value, and the block has the dark one.
        Slot(first.name, _OWN_NAMES[first.name], "dark" if all(one.mode == "dark" for one in each) else "light", *span)
        for span, each in spans.items()
        if (first := each[0]).name in _OWN_NAMES and not first.in_theme
    )
    version = _version(bare)
    forms = _forms(text, slots)
    usual = Counter(forms.values()).most_common(1)
    tokens = (one for each in spans.values() for one in each if one.name in _OWN_NAMES)
    dark = tuple(dict.fromkeys(one.within for one in tokens if one.mode == "dark"))
    return Target(
        version,
        usual[0][0] if usual else "whole" if version == 4 else "hsl",
        forms,
        slots,
        {each[0].name: text[start:end] for (start, end), each in spans.items() if each[0].in_theme},
        dark or ((found[1] if (found := _DARK_VARIANT.search(bare)) else ".dark",),),
    )


def _rules(text: str) -> list[Any]:
    """A parser closes whatever is left open, and would take in a block that is put after it. So one is tried."""
    *rules, last = tinycss2.parse_stylesheet(f"{text}\n@end;", skip_comments=True, skip_whitespace=True) or [None]
    if last is None or last.type != "at-rule" or last.lower_at_keyword != "end":
        raise InputError("it ends inside a comment, a block or a rule: look for a missing }, ; or */")
    return rules


def _version(bare: str) -> Literal[3, 4]:
    if _OF_V4.search(bare):
        return 4
    if _OF_V3.search(bare):
        return 3
    raise InputError('it is not a Tailwind stylesheet: give the one with @import "tailwindcss" or @tailwind base')


def _forms(text: str, slots: tuple[Slot, ...]) -> dict[str, Form]:
    forms: dict[str, Form] = {}
    for slot in slots:
        value = text[slot.start : slot.end].lower()
        if "light-dark(" in value:
            raise InputError(f"--{slot.name} has both modes in light-dark(): give each mode a rule of its own")
        if slot.token in (*COLOURS, *SHADES) and not value.startswith("var("):
            forms.setdefault(slot.name, _form(slot.name, value))
    return forms


def _form(name: str, value: str) -> Form:
    if not re.match(r"[\d.]", value):
        return "whole"
    if not (found := _CHANNELS.fullmatch(value)):
        raise InputError(f"--{name} is {value[:40]!r}: give a colour, or three channels with spaces between them")
    if found[4]:
        return "hsl"
    # Channels of RGB are whole numbers, while OKLCH has its lightness and chroma below 1.
    return "oklch" if found[2] or "." in found[1] + found[3] or (found[1], found[3]) == ("1", "0") else "rgb"
