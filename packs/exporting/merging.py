"""A pack merged into a stylesheet: the values of the tokens that are there, and one marked block for all the rest."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from core.errors import InputError
from packs.exporting import fonts, tailwind3, tailwind4
from packs.exporting.fonts import FontFile
from packs.exporting.sheet import Rules, css_of, dashed, is_colour, label_text, nest, spelt, variables
from packs.exporting.target import Slot, Target, target_of
from packs.label import KEY
from packs.pack import Pack
from packs.parsing.variables import is_known

_START = f"/* {KEY}:start. The next export replaces this block, so keep your own rules outside it. */"
_END = f"/* {KEY}:end */"
_MARK = re.compile(rf"/\* {KEY}:(start|end)\b[^*]*\*/")
_OUR_FONT = re.compile(r"""url\(["']?\./([^/"')]+/[\w%-]+)/([\w-]+\.woff)""")
_DECLARED = re.compile(r"@keyframes\s+[\w-]+|(?<=[\s{;]--)[\w-]+(?=\s*:)")
_BOM = "\N{ZERO WIDTH NO-BREAK SPACE}"


@dataclass(frozen=True)
class Merged:
    stylesheet: bytes
    files: Mapping[str, bytes]
    """What it needs beside it, by path from its folder."""
    stale: tuple[str, ...]
    """Files there that only the pack before it needed."""


def merge(data: bytes, pack: Pack, files: Sequence[FontFile], stem: str, config: str | None = None) -> Merged:
    """`stem` is the stylesheet's name, and `config` the path from it to Tailwind v3's configuration.

    Raises `InputError` with a clause.
    """
    text = data.decode(errors="surrogateescape")  # So that every byte comes back, whatever the encoding.
    bom, text = (_BOM, text[1:]) if text.startswith(_BOM) else ("", text)
    before, old, after = _around_block(text)
    target = target_of(before + after)
    rules, beside = fonts.beside(files, f"{stem}-fonts")
    if target.version == 3:
        if config is None or re.search(r"^\s*@config\b", before + after, re.MULTILINE):
            cause = "it names its own @config" if config else "no tailwind.config.js is in its folder or above it"
            raise InputError(f"{cause}: export with --format css-v3, and merge its last comment in yourself")
        name = f"{stem}.tailwind.mjs"
        if set(name) & set('"\\\n'):
            raise InputError("its name has a quotation mark or a backslash in it")
        rules = {f'@config "./{name}"': {}} | rules
        beside[name] = tailwind3.configuration(pack, target, config).encode()
    newline = "\r\n" if "\r\n" in before + after else "\n"
    if not old:
        before, after = before + newline * (1 if before.endswith("\n") else 2), newline
    parts = (_with_tokens(before, pack, target, 0), _with_tokens(after, pack, target, len(before)))
    merged = bom + block_of(pack, target, rules).replace("\n", newline).join(parts)
    loaded = [(unquote(folder), name) for folder, name in _OUR_FONT.findall(old)]
    own = (f"{at}/{one}" for at, name in loaded for one in (name, fonts.LICENCE) if at.startswith(f"{stem}-fonts/"))
    stale = tuple(name for name in dict.fromkeys(own) if name not in beside and ".." not in name.split("/"))
    return Merged(merged.encode(errors="surrogateescape"), beside, stale)


def block_of(pack: Pack, target: Target, first: Rules) -> str:
    """All that the stylesheet does not hold already. The rules in `first` lead it."""
    light, dark = variables(pack, "light"), variables(pack, "dark")
    if target.version == 3 and "sidebar" in light:  # shadcn's sidebar for v3 reads its surface under this name.
        light, dark = (
            each | {"sidebar-background": each["sidebar"]} if "sidebar" in each else each for each in (light, dark)
        )
    in_light = {name: value for name, value in light.items() if name not in target.declares("light")}
    # This `:root` comes after the stylesheet's own dark rule, and would override it.
    in_dark = {name: value for name, value in dark.items() if name in in_light or name not in target.declares("dark")}
    rules = first | {":root": _declarations(in_light, target)}
    for within in target.dark if in_dark else ():
        nest(rules, within, _declarations(in_dark, target))
    if target.version == 4:
        theme = tailwind4.theme_of(pack, target).items()
        if entries := dashed({name: value for name, value in theme if target.theme.get(name) != value}):
            rules["@theme inline"] = entries
    others = (tailwind4 if target.version == 4 else tailwind3).rules_of(pack, target)
    return f"{_START}\n/* {KEY} {label_text(pack)} */\n{css_of(rules)}{css_of(others)}{_END}"


def _declarations(values: Mapping[str, str], target: Target) -> dict[str, str]:
    return dashed({name: _value(name, text, target) for name, text in values.items()})


def _value(name: str, text: str, target: Target) -> str:
    return spelt(text, target.form_of(name)) if is_colour(name) or name == "sidebar-background" else text


def _around_block(text: str) -> tuple[str, str, str]:
    if not (marks := list(_MARK.finditer(text))):
        return text, "", ""
    if [mark[1] for mark in marks] != ["start", "end"]:
        raise InputError(f"it must have one {KEY}:start comment and then one {KEY}:end, or neither")
    block = text[marks[0].start() : marks[1].end()]
    # The shadcn command adds to the first `:root` or `@theme inline` that it finds, which may be ours.
    if foreign := [name for name in _DECLARED.findall(block) if not is_known(name)]:
        names = ", ".join(name if name[0] == "@" else f"--{name}" for name in dict.fromkeys(foreign[:8]))
        raise InputError(f"its {KEY} block is about to be replaced, and holds {names}: move that out of the block")
    return text[: marks[0].start()], block, text[marks[1].end() :]


def _with_tokens(text: str, pack: Pack, target: Target, offset: int) -> str:
    """`text` is the part of the target's that starts at `offset`."""
    light = variables(pack, "light")
    values = {"light": light, "dark": light | variables(pack, "dark")}
    slots: list[Slot] = [slot for slot in target.slots if offset <= slot.start < offset + len(text)]
    parts, done = [], 0
    for slot in sorted(slots, key=lambda slot: slot.start):
        if value := values[slot.mode].get(slot.token):
            parts += [text[done : slot.start - offset], _value(slot.name, value, target)]
            done = slot.end - offset
    return "".join(parts) + text[done:]
