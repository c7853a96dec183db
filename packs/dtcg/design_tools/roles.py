"""Which of one mode's tokens are the theme's roles: as the user maps them, or else as their names and values say."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import groupby

from core.errors import InputError, TokenError
from packs.colour.maths import GREY, Swatch, swatch, wcag
from packs.dtcg.design_tools.choices import several_themes, words_in
from packs.dtcg.design_tools.entries import Entry
from packs.dtcg.design_tools.names import meanings_of, words_of
from packs.dtcg.document import Path
from packs.parsing.lengths import pixels
from packs.tokens import COLOURS, STATUSES, TOKENS

ESSENTIAL = ("background", "foreground", "primary")
"""A theme is another theme if one of these is invented."""
UNSET = "none"

_ENOUGH = 4  # Colour roles that make a group a theme. A button's group has a background, a foreground and a border.
_SHOWN = 6
_TINTED = 0.06  # The most chroma that a page, a panel or a divider has.
_APART, _LEGIBLE = 1.5, 2.5  # Contrast ratios: of a fill that is no mere tint, and of anything meant as text.
_WIDEST_UNIT = 6  # Pixels. A larger `spacing` is a step of the scale, and not its unit.
_HINTS = frozendict(
    background={"bg", "surface", "page", "layer"}, foreground={"text"}, primary={"primary", "brand", "action", "accent"}
)
_STATES = frozenset(
    {"on", "hover", "hovered", "pressed", "active", "disabled", "inverse", "inverted", "icon", *STATUSES}
)


@dataclass(frozen=True)
class Role:
    entry: Entry
    text: str
    by_convention: bool = False


def roles_of(
    entries: Collection[Entry], mapping: Mapping[str, str], selected: Collection[str], *, conventions: bool
) -> dict[str, Role]:
    """A role that several tokens could as well be is left out."""
    roles = {role: _mapped(entries, role, name) for role, name in mapping.items() if name.lower() != UNSET}
    named = _named(entries, selected, conventions)
    for role in (role for role in dict.fromkeys((*ESSENTIAL, *TOKENS)) if role not in mapping):
        for rank, alike in groupby(sorted(named[role], key=lambda each: each[0]), key=lambda each: each[0]):
            found = [Role(entry, entry.text(role), rank > 0) for _, entry in alike if entry.may_be(role, rank > 0)]
            if found := [one for one in found if not conventions or _fits(role, one, roles)]:
                # Of `primary` and `color.primary`, the later overrides, as it would in a stylesheet.
                if rank == 0 or len({one.text for one in found}) == 1:
                    roles[role] = found[-1]
                break
    return roles


def themes_in(entries: Collection[Entry]) -> list[str]:
    """The groups that each hold a theme."""
    return [".".join(group) for group in _themes(_meanings(entries, conventions=True)) if group]


def candidates(entries: Collection[Entry], role: str, roles: Mapping[str, Role]) -> list[str]:
    """The tokens that could be an essential role, likeliest first, each with its colour."""
    # Many a design system calls its one strong colour the accent.
    taken = {one.entry.path for name, one in roles.items() if name != "accent" or "background" not in roles}
    # A theme in shadcn's names may be partial, so there only a name speaks for a page or its text.
    by_name = role != "primary" and any(name in COLOURS and not one.by_convention for name, one in roles.items())
    ranked = []
    for entry in entries:
        words = set(words_of(entry.name))
        hinted = bool(words & _HINTS[role])
        if entry.path in taken or words & _STATES or (by_name and not hinted) or not (colour := entry.colour()):
            continue
        if role == "primary" and (words & {"text", "line"} or (colour.chroma < GREY and not hinted)):
            continue
        if (fits := _fits(role, Role(entry, colour.hex, by_convention=True), roles)) or hinted:
            look = {"background": -colour.lightness, "foreground": colour.lightness}.get(role, -colour.chroma)
            ranked.append((not fits, not hinted, len(words) * hinted, look, f"{'.'.join(entry.name)} ({colour.hex})"))
    return [each[-1] for each in sorted(ranked)[:_SHOWN]]


type _Meanings = dict[Path, dict[str, list[tuple[int, Entry]]]]
"""Tokens with their ranks, by group and then by role."""


def _meanings(entries: Collection[Entry], conventions: bool) -> _Meanings:
    groups: _Meanings = defaultdict(lambda: defaultdict(list))
    for entry in entries:
        for meaning in meanings_of(entry.name, conventions=conventions):
            groups[meaning.group][meaning.role].append((meaning.rank, entry))
    return groups


def _themes(groups: _Meanings) -> list[Path]:
    return [
        group
        for group, roles in groups.items()
        if len(roles.keys() & set(COLOURS)) >= _ENOUGH or roles.keys() >= set(ESSENTIAL)
    ]


def _named(
    entries: Collection[Entry], selected: Collection[str], conventions: bool
) -> dict[str, list[tuple[int, Entry]]]:
    """A file may also keep its theme in a group with a name of its own."""
    groups = _meanings(entries, conventions)
    themes = _themes(groups)
    wanted = [one for one in themes for name in selected if set(words_in(name)) <= set(words_in(".".join(one)))]
    themes = wanted or ([] if () in themes else themes)
    if len(themes) > 1:
        raise several_themes([".".join(group) for group in themes])
    return defaultdict(list, groups[()] | (groups[themes[0]] if themes else {}))


def _mapped(entries: Collection[Entry], role: str, name: str) -> Role:
    """`name` may leave out the groups in front, and be spelled as Figma shows it, with slashes."""
    wanted = words_in(name)

    def spellings(entry: Entry) -> list[list[str]]:
        return [words_in(".".join(step for step in path if step != "$root")) for path in (entry.name, entry.path)]

    ending = [entry for entry in entries if any(words[-len(wanted) :] == wanted for words in spellings(entry))]
    found = [entry for entry in ending if wanted in spellings(entry) or wanted == words_in(".".join(entry.name))]
    found = found or ending or [entry for entry in entries if wanted == words_in(".".join(entry.name))]
    if len(texts := {entry.text(role) for entry in found[:_SHOWN]}) != 1:
        near = found or sorted(entries, key=lambda entry: -len(set(wanted) & set(spellings(entry)[0])))
        names = [".".join(entry.name) for entry in near[:_SHOWN]]
        cause = "which several tokens are called" if found else "and no token is called that. The nearest are"
        raise InputError(f"{role} is mapped to {name[:80]}, {cause}: {', '.join(names)}", allowed=names)
    return Role(found[-1], texts.pop(), by_convention=True)


def _fits(role: str, found: Role, roles: Mapping[str, Role]) -> bool:
    """Whether the value is one that the role could have. `text.primary` may be the body's ink, or the brand as text."""
    try:
        if role == "spacing":
            return pixels(found.text) <= _WIDEST_UNIT
        if role == "radius-pill":  # Some systems give it as a share of the height.
            return not found.by_convention or pixels(found.text) >= 1
        # Among names of its own, a system's `accent` or `secondary` is a second brand colour, and no quiet fill.
        foreign = role in ("accent", "secondary") and "background" in roles and roles["background"].by_convention
        if role not in COLOURS or not (found.by_convention or foreign):
            return True
        colour = swatch(found.text)
    except InputError, TokenError:
        return True  # It is reported with its cause once it is read.
    if role == "background":
        return colour.alpha == 1 and colour.chroma < _TINTED
    behind = role.removesuffix("-foreground") if role not in ("foreground", "muted-foreground") else "background"
    if behind != role:
        ratio = _ratio(colour, roles.get(behind))
        return (ratio or (behind == "background") * _LEGIBLE) >= _LEGIBLE and (
            behind != "background" or colour.chroma < 2 * _TINTED
        )
    ratio = _ratio(colour, roles.get("background"))
    if role in ("primary", "ring", *STATUSES):
        tint = colour.chroma < 2 * _TINTED and (ratio or wcag(colour, swatch("#ffffff"))) < _APART
        return colour.alpha == 1 and not tint and (role not in STATUSES or colour.chroma > _TINTED)
    return colour.chroma < _TINTED and (role in ("border", "input") or (ratio or 1) < _APART)


def _ratio(colour: Swatch, behind: Role | None) -> float | None:
    try:
        return wcag(colour, swatch(behind.text)) if behind else None
    except InputError:
        return None
