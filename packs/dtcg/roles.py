"""Which tokens of a file are the theme's roles. The format leaves names free, so they are matched by their words."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from core.errors import InputError
from packs.dtcg.document import Path
from packs.parsing.variables import MODE_NAMED, TOKEN_NAMED, variable_name
from packs.tokens import COLOURS, Mode

_ENOUGH = 4  # Colour roles that make a group a theme. A button's group has a background, a foreground and a border.
_FILING = re.compile(
    "(colou?r|role|theme|mode|scheme|token|size|dimension|effect)s?|semantic|alias|global|core|base|sys(tem)?|shadcn|ui"
    "|brand|status|feedback|shape|elevation|type|typography"
)
"""Names of groups that only file tokens away, and say nothing of what they are for."""
_OWN_VALUE = ("$root", "default", "base", "main")
_SPELLINGS = {"font-family": "font", "font-families": "font", "fonts": "font", "border-radius": "radius"} | {
    "radii": "radius",
    "shadows": "shadow",
    "box-shadow": "shadow",
}
_SPELLING = re.compile(rf"^({'|'.join(_SPELLINGS)})(?=-|$)")

type Roles = dict[Mode | None, dict[str, Path]]
"""By mode, where None is both, and then by token name."""


@dataclass(frozen=True)
class _Match:
    group: Path
    mode: Mode | None
    role: str
    path: Path
    may_be_shade: bool
    """As `primary.dark` is, where there is also a `primary.main`."""


def roles_of(paths: Iterable[Path]) -> Roles:
    """A file may also keep its one theme in a group with a name of its own."""
    matches = [match for path in paths if (match := _match(path))]
    colours: dict[Path, set[str]] = defaultdict(set)
    for match in matches:
        colours[match.group] |= {match.role} & set(COLOURS)
    themes = [group for group, roles in colours.items() if len(roles) >= _ENOUGH]
    if len(themes) > 1 and () not in themes:
        raise InputError(f"it holds several themes ({', '.join(map('.'.join, themes[:8]))}): keep one")
    roles: Roles = {None: {}, "light": {}, "dark": {}}
    chosen = [match for match in matches if not match.group or (match.group in themes and () not in themes)]
    for match in sorted(chosen, key=lambda match: (match.may_be_shade, len(match.group))):
        if not (match.may_be_shade and match.role in roles[None]):
            roles[match.mode][match.role] = match.path
    return roles


def _match(path: Path) -> _Match | None:
    words = [variable_name(step) for step in path]
    words = words[:-1] if words[-1] in _OWN_VALUE else words
    mode = next((MODE_NAMED[word] for word in words if word in MODE_NAMED), None)
    may_be_shade = bool(words) and words[-1] in MODE_NAMED
    words = [word for word in words if word not in MODE_NAMED]
    for start in range(len(words)):
        name = _SPELLING.sub(lambda found: _SPELLINGS[found[0]], "-".join(words[start:]))
        if role := TOKEN_NAMED.get(name):
            group = tuple(word for word in words[:start] if not _FILING.fullmatch(word))
            return _Match(group, mode, role, path, may_be_shade)
    return None
