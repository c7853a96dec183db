"""A document's tokens as one mode sees them, and their values as CSS."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from core.errors import InputError, TokenError
from packs.colour.maths import Swatch, swatch
from packs.dtcg.document import Document, Path, Token, extension
from packs.dtcg.values import css_text
from packs.geometry import REM
from packs.label import KEY
from packs.pack import TEXT_STYLES
from packs.parsing.lengths import number_text, pixels
from packs.parsing.values import plain
from packs.parsing.variables import MODE_NAMED, variable_name
from packs.tokens import COLOURS, SHADOWS, Mode

_OF_TYPOGRAPHY = ("fontFamily", "letterSpacing")
_NUMBER = re.compile(r"[-+]?[\d.]+(px|rem|%)?")
_FINEST = 0.1  # Pixels of tracking. Outside design tools, a smaller bare number is in em.


@dataclass(frozen=True)
class Entry:
    path: Path
    name: Path
    """The path without its mode."""
    mode: Mode | None
    token: Token = field(compare=False)
    document: Document = field(compare=False)
    part: str | None = None
    """Set where this is one property of a typography token."""

    def text(self, role: str) -> str:
        """Still to be checked by `plain`. Raises `TokenError`."""
        try:
            value = self._value()
            return self._tracking(role, value) if role.startswith("tracking-") else css_text(role, value)
        except TokenError as error:
            raise TokenError(f"{'.'.join(self.path)} cannot be read: {error}") from None

    def colour(self) -> Swatch | None:
        with suppress(InputError):
            return swatch(plain("primary", self.text("primary")))
        return None

    def may_be(self, role: str, by_convention: bool) -> bool:
        """Whether it is of the role's kind: `border` may be a width, and Figma's `elevation.small` is a number."""
        kind = self.token.node.get("$type", self.token.group_type)
        if not by_convention:
            return role not in COLOURS or kind in (None, "color") or self.colour() is not None
        try:
            value = self._value()
        except TokenError:
            return kind is None or (kind == "color") == (role in COLOURS)  # So that its fault is reported.
        is_colour = self.colour() is not None
        if role in COLOURS or is_colour:
            return role in COLOURS and is_colour
        if role.startswith("font-") or role in SHADOWS:
            with suppress(InputError):
                return not _NUMBER.fullmatch(str(value)) and bool(plain(role, css_text(role, value)))
            return False
        return not isinstance(value, dict | list) or "unit" in value

    def _value(self) -> Any:
        if self.part:
            return self.document.resolved(self.token.value[self.part])
        return self.document.value_of(self.token)

    def _tracking(self, role: str, value: Any) -> str:
        """In em. Design tools give pixels, which are a share of the text's size, or percentages."""
        text = css_text("radius", value)
        if not (found := _NUMBER.fullmatch(text)) or found[1] == "rem":
            return text
        with suppress(ValueError):
            size = float(text.removesuffix(found[1] or ""))
            if found[1] == "%":
                return f"{number_text(size / 100)}em"
            by_hand = isinstance(value, int | float) and "$extensions" not in self.token.node and not self.part
            in_em = by_hand and (abs(size) < _FINEST or extension(self.document.root, KEY))
            return f"{number_text(size if in_em else size / self._font_size(role))}em"
        return text

    def _font_size(self, role: str) -> float:
        if self.part:
            sizes = [self.token.value.get("fontSize")]
        else:
            beside = self.document.tokens.items()
            names = ("size", "font-size")
            sizes = [one.value for at, one in beside if at[:-1] == self.path[:-1] and variable_name(at[-1]) in names]
        with suppress(InputError, IndexError):
            return pixels(css_text("radius", self.document.resolved(sizes[0]))) or REM
        return TEXT_STYLES["heading" if role == "tracking-heading" else "body"].size


def entries_of(document: Document, mode: Mode) -> list[Entry]:
    """A token of this mode takes the place of one of its name that has no mode."""
    entries = sorted((one for one in _entries(document) if one.mode in (None, mode)), key=lambda one: bool(one.mode))
    return list({entry.name: entry for entry in entries}.values())


@lru_cache(maxsize=4096)
def _mode_of(step: str) -> Mode | None:
    return MODE_NAMED.get(variable_name(step))


def _entries(document: Document) -> Iterator[Entry]:
    siblings: dict[Path, set[bool]] = defaultdict(set)
    for path in document.tokens:
        for end in range(len(path)):
            siblings[path[:end]].add(_mode_of(path[end]) is not None)
    for path, token in document.tokens.items():
        modes = [_mode_of(step) for step in path]
        if False in siblings[path[:-1]]:  # Beside `primary.main`, `primary.dark` is a shade.
            modes[-1] = None
        name = tuple(step for step, mode in zip(path, modes, strict=True) if not mode)
        entry = Entry(path, name, next(filter(None, modes), None), token, document)
        yield entry
        if isinstance(token.value, dict):
            yield from (replace(entry, name=(*name, part), part=part) for part in _OF_TYPOGRAPHY if part in token.value)
        # Before the resolver module, Terrazzo and Figma's exporters kept a token's modes on the token.
        for key, value in (extension(token.node, "mode") or extension(token.node, "modes")).items():
            if named := _mode_of(key):
                yield replace(entry, mode=named, token=replace(token, node=token.node | {"$value": value}))
