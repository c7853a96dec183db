"""What a page lacks after loading, and the refusal of a page that is not whole without it."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import BaseModel, ConfigDict, TypeAdapter

from core.errors import VisitFailedError

type GapKind = Literal["stylesheet", "script", "font", "data", "picture", "file", "error"]

_MOST_NAMED = 8
_LONGEST_NAME = 200
_WAYS_OUT = frozendict(
    stylesheet="Put each file in the bundle, since a page has no network.",
    script="Put each file in the bundle, since a page has no network.",
    font="Put the font's files in the bundle, and name them in @font-face.",
    data="Give the page its data with --mocks.",
    error="Mend the script.",
)


class Gap(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: GapKind
    name: str
    """A URL, a path from the bundle's root, a font's family, or an error's message."""
    is_needed: bool
    """The picture is wrong without it."""
    sources: tuple[str, ...] = ()
    """Where a font was to come from."""

    def __str__(self) -> str:
        if self.kind == "error":
            return f"its script failed with {_shortened(self.name)!r}"
        source = f" ({_shortened(self.sources[0])})" if self.sources else ""
        return f"it lacks the {self.kind} {_shortened(self.name)}{source}"

    def matches(self, patterns: Iterable[str]) -> bool:
        """A pattern is a glob for the whole name, or for an address's host, path or file name, in any letter case."""
        names = {part for name in (self.name, *self.sources) for part in _parts(name.casefold())}
        return any(name == it or fnmatchcase(name, it) for it in map(str.casefold, patterns) for name in names)


GAPS = TypeAdapter(tuple[Gap, ...])


def require_whole(gaps: Iterable[Gap], allowed: Sequence[str]) -> None:
    if not (faults := [gap for gap in gaps if gap.is_needed and not gap.matches(allowed)]):
        return
    ways_out = " ".join(dict.fromkeys(_WAYS_OUT[gap.kind] for gap in faults))
    raise VisitFailedError(
        f"The page did not load: {listed(faults)}. {ways_out} To accept a gap, name it in --allow-missing PATTERN, "
        "which is allow_missing over HTTP and in fourup.toml.",
        field="allow_missing",
    )


def listed(gaps: Sequence[Gap]) -> str:
    more = [f"and {len(gaps) - _MOST_NAMED} more"] if len(gaps) > _MOST_NAMED else []
    return "; ".join([*map(str, gaps[:_MOST_NAMED]), *more])


def _parts(name: str) -> set[str]:
    address = name.partition("?")[0]
    is_remote = address.startswith(("http://", "https://"))
    located = address.partition("://")[2] if is_remote else address
    host, _, path = located.partition("/")
    return {name, address, located, host, path, f"/{path}", f"./{path}", path.rpartition("/")[2]} - {""}


def _shortened(text: str) -> str:
    line = "".join(filter(str.isprintable, text.partition("\n")[0]))  # The page wrote it, and a terminal may show it.
    return line if len(line) <= _LONGEST_NAME else f"{line[:_LONGEST_NAME]}…"
