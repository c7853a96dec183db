"""Token files that hold alternatives, such as modes, brands or screen sizes, and which of them make one theme."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from core.errors import InputError
from packs.dtcg.document import merged
from packs.parsing.variables import variable_name
from packs.tokens import MODES, Mode

type Tree = dict[str, Any]


@dataclass(frozen=True)
class Option:
    name: str
    sets: tuple[tuple[int, Tree], ...]
    """Each with its rank. A higher one overrides a lower, and of two equal ones the later."""

    @property
    def mode(self) -> Mode | None:
        named = [mode for mode in MODES if mode in words_in(self.name)]
        return named[0] if len(named) == 1 else None


@dataclass(frozen=True)
class Choice:
    """A resolver's modifier, a group of Tokens Studio's themes, or a Figma collection. A lone option always holds."""

    options: tuple[Option, ...]
    default: str | None = None
    dark_amends: bool = False
    """Whether a dark option may hold only what differs from the light one."""

    def open_in(self, mode: Mode, selected: Collection[str]) -> list[Option]:
        """The options that this mode could take. It is ambiguous if there are several."""
        options = named(self.options, selected) or list(self.options)
        own = [option for option in options if option.mode == mode]
        options = own or [option for option in options if option.mode is None]
        plainest = min((set(words_in(option.name)) for option in own), key=len, default=None)
        if plainest and all(plainest <= set(words_in(option.name)) for option in own):  # Not "light high contrast".
            options = [option for option in own if set(words_in(option.name)) == plainest]
        return [option for option in options if option.name == self.default] or options


def words_in(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", variable_name(name))


def named(options: Sequence[Option], selected: Collection[str]) -> list[Option]:
    """Those with exactly such a name, or else with all of its words: `Acme` selects `Acme Light` and `Acme Dark`."""
    found = []
    for name in selected:
        wanted = set(words_in(name))
        alike = [option for option in options if wanted and wanted <= set(words_in(option.name))]
        exact = [option for option in alike if option.name == name]
        found += exact + [option for option in alike if option.mode and not exact[0].mode] if exact else alike
    return found


def several_themes(names: Sequence[str]) -> InputError:
    listed = ", ".join(name[:40] for name in names[:12])
    way_out = "import it with --select NAME (select= over HTTP)"
    return InputError(f"it holds several themes ({listed}): {way_out}", allowed=names)


def tree_of(options: Sequence[Option]) -> Tree:
    sets = sorted((each for option in options for each in option.sets), key=lambda each: each[0])
    return reduce(merged, (tree for _, tree in sets), {})
