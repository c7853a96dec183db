"""Which family draws each font stack of a theme, given the families that are here."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from core.errors import MissingFontError
from packs.fonts.likeness import typography_level
from packs.fonts.stacks import KEYWORDS, families_of, stack_of
from packs.fonts.systems import GENERICS, MONO, SERIF, SHIPPED, TYPE_SYSTEMS
from packs.tokens import Base

_WAY_OUT = "`fourup fonts add FILE...`"


@dataclass(frozen=True)
class Choice:
    base: Base
    """With each stack starting at the family that draws it."""
    families: frozenset[str]
    """Every family that is here and that a stack names, by the name that its files give it."""
    notes: tuple[str, ...]
    missing: tuple[str, ...]


def choose(base: Base, added: Collection[str], stand_in: bool = False) -> Choice:
    """An added family comes before a shipped one of its name, and before the one that answers for a system font."""
    here = _BUILT_IN | {_key(family): family for family in sorted(added)}
    modes = {"light": dict(base.light), "dark": dict(base.dark)}
    families: set[str] = set()
    notes, missing = [], []
    for tokens in modes.values():
        for token in [token for token in tokens if token.startswith("font-")]:
            listed = families_of(tokens[token])
            usable = [name if name in KEYWORDS else here[_key(name)] for name in listed if _key(name) in here]
            if not usable:
                missing.append(listed[0])
                usable = [_stand_in(token, listed[0])]
            if usable[0] in KEYWORDS:  # With `monospace` alone, a browser's default size and so every rem is 13px.
                usable.insert(0, here[_key(GENERICS[usable[0]])])
            if note := _note(listed, usable[0], here):
                notes.append(note)
            tokens[token] = stack_of(dict.fromkeys(usable))
            families.update(usable)
    if missing and not stand_in:
        raise MissingFontError(
            f"The theme's font is missing: {', '.join(dict.fromkeys(missing))}. Add its files with {_WAY_OUT}, "
            "or ask for a stand-in (--stand-in, or stand_in over HTTP and in fourup.toml).",
            field="theme",
        )
    return Choice(Base(**modes), frozenset(families), tuple(dict.fromkeys(notes)), tuple(dict.fromkeys(missing)))


def family_among(name: str, families: Iterable[str]) -> str | None:
    """The first that a user would mean by this name."""
    return next((family for family in families if _key(family) == _key(name.strip().strip("\"'"))), None)


def held_tokens(family: str) -> dict[str, str]:
    """The tokens that set all text but code in one family. A shipped one keeps the tracking that it was given."""
    body = next((system for system in TYPE_SYSTEMS if system.body == family), None)
    heading = next((system for system in TYPE_SYSTEMS if system.heading == family), None)
    generic = (body or heading or TYPE_SYSTEMS[typography_level(family, family)]).generic
    return {
        **dict.fromkeys(("font-sans", "font-heading"), stack_of((family, generic))),
        "tracking-normal": f"{body.tracking if body else 0:g}em",
        "tracking-heading": f"{heading.heading_tracking if heading else 0:g}em",
    }


def _key(family: str) -> str:
    """Family names match without regard to case. Fontsource calls the variable cut of Lora `Lora Variable`."""
    return re.sub(r"[\s_-]|variable$", "", family.casefold())


_BUILT_IN = {_key(name): family for name, family in GENERICS.items()} | {_key(family): family for family in SHIPPED}


def _stand_in(token: str, family: str) -> str:
    system = TYPE_SYSTEMS[typography_level(family, family)]
    return {"font-mono": MONO, "font-serif": SERIF, "font-heading": system.heading}.get(token, system.body)


def _note(listed: tuple[str, ...], drawn: str, here: Mapping[str, str]) -> str | None:
    wanted = listed[0]
    if wanted in KEYWORDS or _key(wanted) == _key(drawn):
        return None
    fallback = next((name for name in listed[1:] if _key(name) in here), None)
    if _key(wanted) in here or fallback is None:
        return f"The font {wanted} is missing, so {drawn} stands in for it. Add it with {_WAY_OUT}."
    answer = "" if _key(fallback) == _key(drawn) else f" (drawn with {drawn})"
    return f"The font {wanted} is missing, so the theme's fallback {fallback} is used{answer}. Add it with {_WAY_OUT}."
