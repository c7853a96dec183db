"""A token file as a pack: one that fourup wrote, or a designer's own."""

from collections.abc import Iterator
from typing import Any

from core.errors import InputError, TokenError
from packs.dtcg.document import Document, Path
from packs.dtcg.resolver import is_resolver, tokens_in
from packs.dtcg.roles import roles_of
from packs.dtcg.types import WEIGHTS
from packs.dtcg.values import css_text
from packs.label import KEY, Source, pack_of
from packs.pack import Pack
from packs.parsing.lengths import pixels
from packs.parsing.text import json_of, naming
from packs.parsing.variables import MODE_NAMED, reading_of, variable_name
from packs.tokens import MODES, Mode

type _Variables = dict[Mode | None, dict[str, str]]


def read_pack(data: bytes | str, name: str = "theme") -> Pack:
    """`name` serves where the file gives none. Roles may be missing, but one that is unreadable raises `InputError`."""
    with naming(name):
        return pack_of(read_tokens(json_of(data)), name)


def read_tokens(root: dict[str, Any]) -> Source:
    if is_resolver(root):
        light, dark = (_variables(Document(tokens_in(root, mode))) for mode in MODES)
        shared, in_dark = light[None] | light["light"], dark[None] | dark["dark"]
        reading = reading_of(shared, {}, {} if in_dark == shared else in_dark)
        return Source(reading, name=root.get("name"), description=root.get("description"))
    document, label = Document(root), _extension(root, KEY)
    variables = _variables(document)
    reading = reading_of(variables[None], variables["light"], variables["dark"])
    return Source(reading, label and label | {"text": _text_styles(document)}, description=root.get("$description"))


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


def _variables(document: Document) -> _Variables:
    variables: _Variables = {None: {}, "light": {}, "dark": {}}
    for mode, name, role, path, value in _values(document):
        try:
            variables[mode][name] = css_text(role, document.resolved(value))
        except TokenError as error:
            raise TokenError(f"{'.'.join(path)} cannot be read: {error}") from None
    return variables


def _values(document: Document) -> Iterator[tuple[Mode | None, str, str, Path, Any]]:
    """For each value: its mode, its variable's name, a role of its type, its token's path, and itself as written."""
    ramps = {path for path in document.tokens if path[0] == "ramp" and len(path) == 3}
    for path, token in document.tokens.items():
        if path in ramps:
            yield None, variable_name("-".join(path)), "primary", path, token.value
    for mode, roles in roles_of(path for path in document.tokens if path not in ramps).items():
        for role, path in roles.items():
            token = document.tokens[path]
            yield mode, role, role, path, token.value
            # Before the resolver module, Terrazzo and Figma's exporters kept a token's modes on the token.
            for name, value in (_extension(token.node, "mode") or _extension(token.node, "modes") or {}).items():
                if named := MODE_NAMED.get(variable_name(name)):
                    yield named, role, role, path, value


def _extension(node: dict[str, Any], key: str) -> dict[str, Any] | None:
    extensions = node.get("$extensions")
    found = extensions.get(key) if isinstance(extensions, dict) else None
    return found if isinstance(found, dict) else None
