"""What a page's custom properties are: which are theme tokens, and which property each of the others stands in for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import tinycss2

from core.errors import InputError
from packs.colour.maths import is_colour
from packs.parsing.lengths import pixels, split
from packs.tokens import COLOURS, RADII, SHADOWS
from renderer.css.blocks import Block, Declaration, is_call, nodes_in, references, replaced
from renderer.css.insets import fills, is_inset

MAX_VALUE = 4096  # Characters. Anything longer is a picture, not a colour or a length.

_NUMBER = re.compile(r"[\d.]+")

# Spacing and fonts are rewritten where they are used: --spacing also sizes icons and sidebars.
_SHAPES = (*RADII, *SHADOWS, "border-width", "tracking-normal", "tracking-heading")
_NAMES = frozendict(
    {
        **{f"--{token}": token for token in (*COLOURS, *_SHAPES)},
        **{f"--color-{token}": token for token in COLOURS},
        "--sidebar-background": "sidebar",
    }
)
# Outside shadcn these names mean other things: --muted is often text, and --accent the brand colour.
_WITNESSES = frozendict(
    {
        **{name: f"{name}-foreground" for name in ("muted", "accent", "secondary", "success", "warning", "info")},
        "input": "primary-foreground",
    }
)


class Variables:
    def __init__(self, blocks: Sequence[Block], values: Mapping[str, str]) -> None:
        """`values` holds the computed value on <body> of each custom property that is set there."""
        self.values = {name: value for name, value in values.items() if len(value) <= MAX_VALUE}
        self.scoped: set[str] = set()
        """Set somewhere below the root, so that the value on <body> may not be the one in use."""
        self._reads: dict[str, set[str]] = defaultdict(set)
        uses: dict[str, Counter[str]] = defaultdict(Counter)
        written: dict[str, set[str]] = defaultdict(set)
        for block in blocks:
            for declaration in block.declarations:
                if declaration.name.startswith("--"):
                    self._reads[declaration.name].update(references(declaration.value))
                    written[declaration.name].add(declaration.value)
                    if not block.root:
                        self.scoped.add(declaration.name)
                else:
                    for name, target in _uses(declaration):
                        uses[name][target] += block.count
        for name in sorted(self.scoped - self.values.keys()):
            # A component's own constant, such as one colour for its text and its outline, has a role at each use.
            (value, *others) = written[name]
            if len(uses.get(name, ())) > 1 and not others and not name.startswith("--tw-") and is_colour(value):
                self.scoped.remove(name)
                self.values[name] = value
        self.factors = {name for name, value in self.values.items() if _NUMBER.fullmatch(value)} - self.scoped
        """Plain numbers, such as the scale that Mantine multiplies every length by."""
        self._written = written
        self.declared = frozenset(self._reads)
        self._properties = {name: counts.most_common(1)[0][0] for name, counts in uses.items()}
        self._follow_aliases()
        self.used = frozenset(self._properties)
        named = {_NAMES[name] for name in self.declared | self.used if name in _NAMES}
        self.tokens = {
            name: token
            for name, token in _NAMES.items()
            if _WITNESSES.get(token, token) in named or name not in self.declared
        }

    def _follow_aliases(self) -> None:
        waiting = sorted(self._properties)
        for name in waiting:
            for read in sorted(self._reads.get(name, set()) - self._properties.keys()):
                self._properties[read] = self._properties[name]
                waiting.append(read)

    def stands_for(self, name: str) -> str | None:
        """The property that a variable's value ends up in most often."""
        return self._properties.get(name)

    def follows_token(self, names: Iterable[str]) -> bool:
        """Whether any of these variables is a token, or is made from one."""
        waiting = list(names)
        seen = set(waiting)
        for name in waiting:
            if name in self.tokens and (name in self.declared or name.removeprefix("--") in _NAMES.values()):
                return True
            waiting.extend(fresh := self._reads.get(name, set()) - seen)
            seen |= fresh
        return False

    def possible(self, text: str) -> list[str]:
        """What the variables in a value are set to below the root."""
        scoped = sorted(self.scoped.intersection(references(text)))
        return [self.substituted(value) for name in scoped for value in sorted(self._written[name])]

    def substituted(self, text: str, given: Mapping[str, str] | None = None) -> str:
        """The value as it is on <body>."""

        def value(node: Any) -> str | None:
            if not is_call(node, "var"):
                return None
            name, _, fallback = tinycss2.serialize(node.arguments).partition(",")
            name = name.strip()
            return (given or {}).get(name) or self.values.get(name) or self.substituted(fallback, given)

        return replaced(nodes_in(text), value, deep=True) if references(text) else text

    def size(self, text: str, given: Mapping[str, str] | None = None) -> float | None:
        """A length in pixels, or None where it is none or depends on the element."""
        return _size(self.substituted(text, given))


def _uses(declaration: Declaration) -> Iterator[tuple[str, str]]:
    """Each variable that it reads, with the property that says best what the variable does there."""
    if declaration.name != "box-shadow" or "inset" not in declaration.value:
        yield from ((name, declaration.name) for name in references(declaration.value))
        return
    for layer in split(nodes_in(declaration.value)):
        target = "background-color" if fills(layer) else "border-color" if is_inset(layer) else "box-shadow"
        yield from ((name, target) for name in references(tinycss2.serialize(layer)))


@lru_cache(maxsize=4096)
def _size(text: str) -> float | None:
    try:
        return pixels(text)
    except InputError, IndexError:
        return None
