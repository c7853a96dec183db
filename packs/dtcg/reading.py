"""Token files as a pack: one that fourup wrote, or a designer's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.errors import InputError, TokenError
from packs.dtcg.design_tools.choices import Choice, Option, named, several_themes, tree_of, words_in
from packs.dtcg.design_tools.entries import Entry, entries_of
from packs.dtcg.design_tools.roles import ESSENTIAL, UNSET, Role, candidates, roles_of, themes_in
from packs.dtcg.design_tools.sets import choices_in
from packs.dtcg.design_tools.tokens_studio import StudioDocument
from packs.dtcg.document import Document, extension
from packs.dtcg.types import WEIGHTS
from packs.dtcg.values import css_text
from packs.label import KEY, Source, pack_of
from packs.pack import Pack
from packs.parsing.lengths import pixels
from packs.parsing.text import json_of, naming
from packs.parsing.variables import TOKEN_NAMED, reading_of, variable_name
from packs.tokens import MODES, TOKENS, Mode

MAX_TRIED = 24  # Alternatives that are read to see whether they matter. With more, the user has to choose.


@dataclass(frozen=True)
class Guide:
    """What the user says of token files that do not speak for themselves."""

    mapping: frozendict[str, str] = frozendict()
    """Token names by role. A role that starts `light.` or `dark.` is mapped in that mode alone."""
    selected: tuple[str, ...] = ()
    """The names of themes, modes or contexts, where there are several."""

    @classmethod
    def of(cls, pairs: Sequence[str] = (), selected: Sequence[str] = ()) -> Guide:
        """From pairs such as `primary=brand.600`."""
        mapping = {}
        for pair in pairs:
            key, _, name = pair.partition("=")
            mode, _, role = variable_name(key).rpartition(".")
            if mode not in ("", *MODES) or role not in TOKEN_NAMED or not words_in(name):
                raise InputError(
                    f"{pair[:80]!r} is not a mapping: give a shadcn role and one of your tokens, as in "
                    "primary=brand.600 or dark.primary=brand.400.",
                    field="map",
                    allowed=TOKENS,
                )
            mapping[f"{mode}.{TOKEN_NAMED[role]}".lstrip(".")] = name.strip()
        return cls(frozendict(mapping), tuple(name.strip() for name in selected))

    def mapping_in(self, mode: Mode | None) -> dict[str, str]:
        """What is mapped for this mode alone, or with None for both."""
        keys = ((*key.rpartition("."), name) for key, name in self.mapping.items())
        return {role: name for given, _, role, name in keys if given == (mode or "")}


UNGUIDED = Guide()


@dataclass(frozen=True)
class _View:
    """One mode of one combination of sets."""

    entries: list[Entry]
    roles: dict[str, Role]

    @property
    def texts(self) -> dict[str, str]:
        return {role: found.text for role, found in self.roles.items()}


def read_pack(data: bytes | str, name: str = "theme") -> Pack:
    """`name` serves where the file gives none. Roles may be missing, but one that is unreadable raises `InputError`."""
    with naming(name):
        return pack_of(read_tokens({name: json_of(data)}, UNGUIDED), name)


def read_tokens(files: Mapping[str, Any], guide: Guide) -> Source:
    """`files` holds the JSON of each file, by its path."""
    root, choices = choices_in(files)
    if (label := extension(root, KEY)) and guide == UNGUIDED:
        return _of_pack(root, label)
    light, dark = (_chosen(choices, mode, guide) for mode in MODES)
    _check_selected(choices, light, guide)
    dark = _with_own_colours(dark, light, guide)
    _check_essentials(light, dark, guide)
    is_resolver = "resolutionOrder" in root
    return Source(
        reading_of(*_variables(light, dark)),
        name=root.get("name") if is_resolver else None,
        description=root.get("description" if is_resolver else "$description"),
        notes=tuple(_notes(light, dark)),
    )


def _of_pack(root: dict[str, Any], label: dict[str, Any]) -> Source:
    """A file of ours has each role under its own name, and nothing else is one."""
    document = Document(root)
    views, ramps = [], {}
    for mode in MODES:
        entries = [entry for entry in entries_of(document, mode) if entry.path[0] != "palette"]
        ramps = {variable_name("-".join(one.path)): one.text("primary") for one in entries if one.path[0] == "ramp"}
        entries = [entry for entry in entries if entry.path[0] != "ramp"]
        views.append(_View(entries, roles_of(entries, {}, (), conventions=False)))
    shared, light, dark = _variables(*views)
    reading = reading_of(ramps | shared, light, dark)
    return Source(reading, label | {"text": _text_styles(document)}, description=root.get("$description"))


def _chosen(choices: Sequence[Choice], mode: Mode, guide: Guide) -> _View:
    """Alternatives that all give the same theme, as languages and screen sizes do, need no choosing."""
    under = [
        option
        for choice in choices
        if mode == "dark" and choice.dark_amends
        for option in choice.open_in("light", guide.selected)[:1]
    ]
    open_ = [options for choice in choices if (options := choice.open_in(mode, guide.selected))]

    def outcome(options: Sequence[Option]) -> _View | InputError:
        try:
            entries = entries_of(StudioDocument(tree_of([*under, *options])), mode)
            return _View(entries, _roles(entries, mode, guide))
        except InputError as error:
            return error

    def told(view: _View | InputError) -> object:
        return view.texts if isinstance(view, _View) else str(view)

    firsts = [options[0] for options in open_]
    first, too_many = outcome(firsts), sum(map(len, open_)) - len(open_) > MAX_TRIED
    for at, options in sorted(enumerate(open_), key=lambda each: -len(each[1])):
        others = (outcome([*firsts[:at], option, *firsts[at + 1 :]]) for option in options[1:])
        if options[1:] and (too_many or any(told(other) != told(first) for other in others)):
            raise several_themes([option.name for option in options])
    if isinstance(first, InputError):
        raise first
    return first


def _roles(entries: list[Entry], mode: Mode, guide: Guide) -> dict[str, Role]:
    mapping = guide.mapping_in(None) | guide.mapping_in(mode)
    return roles_of(entries, mapping, guide.selected, conventions=True)


def _with_own_colours(dark: _View, light: _View, guide: Guide) -> _View:
    """A page or its text that is mapped to one colour for both modes is meant for the light one."""
    fixed = {
        role
        for role in guide.mapping_in(None).keys() - guide.mapping_in("dark").keys()
        if role in ("background", "foreground") and dark.texts.get(role, UNSET) == light.texts.get(role)
    }
    if not fixed:
        return dark
    kept = frozendict({key: name for key, name in guide.mapping.items() if key not in fixed})
    own = _roles(dark.entries, "dark", replace(guide, mapping=kept))
    return replace(dark, roles=own) if "background" in own else dark


def _check_selected(choices: Sequence[Choice], view: _View, guide: Guide) -> None:
    options = [option for choice in choices for option in choice.options if option.name]
    options += [Option(name, ()) for name in themes_in(view.entries)] if guide.selected else []
    for name in guide.selected:
        if not named(options, [name]):
            names = list(dict.fromkeys(option.name for option in options))
            others = f"only {', '.join(names[:12])}" if names else "nor any other to select"
            raise InputError(f"it has no theme called {name[:80]}, {others}", allowed=names)


def _check_essentials(light: _View, dark: _View, guide: Guide) -> None:
    """Nothing essential is invented while the file has a token that may be it."""
    in_light = {entry.name: entry.colour() for entry in light.entries}
    own_dark = [entry for entry in dark.entries if entry.colour() != in_light.get(entry.name)]
    has_light = any(in_light.values()) and ("background" in light.roles or "background" not in dark.roles)
    views: dict[Mode, _View] = {"light": light} if has_light else {}
    views["dark"] = replace(dark, entries=own_dark)
    for mode, view in views.items():
        mapped = guide.mapping_in(None) | guide.mapping_in(mode)
        missing = [role for role in ESSENTIAL if role not in view.roles and role not in mapped]
        if found := {role: names for role in missing if (names := candidates(view.entries, role, view.roles))}:
            keys = {role: f"dark.{role}" if mode == "dark" and has_light else role for role in found}
            listed = "; ".join(f"{keys[role]} may be {', '.join(names)}" for role, names in found.items())
            firsts = {keys[role]: names[0].rpartition(" (")[0] for role, names in found.items()}
            example = " ".join(f"--map '{role}={name}'" for role, name in firsts.items())
            raise InputError(
                f"its names do not say which token is {' or '.join(keys.values())}: {listed}. Import it with, say, "
                f"{example} (map= over HTTP), or map a role to {UNSET} to have it designed",
                allowed=[f"{keys[role]}={name.rpartition(' (')[0]}" for role, names in found.items() for name in names],
            )


def _variables(light: _View, dark: _View) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """What both modes share, and what each has of its own."""
    shared = {
        role: found.text
        for role, found in light.roles.items()
        if (other := dark.roles.get(role)) and other.text == found.text and not other.entry.mode
    }
    in_light, in_dark = ({k: text for k, text in view.texts.items() if k not in shared} for view in (light, dark))
    return shared, in_light, in_dark


def _notes(light: _View, dark: _View) -> list[str]:
    roles = {role: found for role, found in (dark.roles | light.roles).items() if found.by_convention}
    pairs = ", ".join(f"{role}={'.'.join(roles[role].entry.name)}" for role in TOKENS if role in roles)
    return [f"These roles are read from tokens of other names, which --map changes: {pairs}."] if pairs else []


def _text_styles(document: Document) -> dict[str, Any]:
    """The fields of each `TextStyle`, still to be checked."""
    styles = {}
    for path, token in document.tokens.items():
        if path[:-1] == ("text",):
            try:
                value = document.resolved(token.value)
                styles[path[1]] = {
                    "font": (document.target_of(token.value.get("fontFamily")) or ("font-sans",))[-1],
                    "size": pixels(css_text("spacing", value["fontSize"])),
                    "weight": WEIGHTS.get(value["fontWeight"], value["fontWeight"]),
                    "line_height": value["lineHeight"],
                }
            except InputError, KeyError, TypeError, AttributeError:
                raise TokenError(f"{'.'.join(path)} is not a whole typography token") from None
    return styles
