"""Which pictures of a config one run takes: by filter, and by shard."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Self

from core.errors import InputError
from service.goldens.shots import Shot


@dataclass(frozen=True)
class Selection:
    filters: tuple[str, ...] = ()
    shard: int = 1
    shards: int = 1

    @classmethod
    def of(cls, filters: Sequence[str], shard: str | None) -> Self:
        """Read a shard as `2/4`."""
        given = re.fullmatch(r"\s*([0-9]{1,6})\s*/\s*([0-9]{1,6})\s*", "1/1" if shard is None else shard)
        if not given or not 1 <= int(given[1]) <= int(given[2]):
            raise InputError(f"{shard!r} is not a shard: give i/n with i from 1 to n, such as 2/4.", field="shard")
        return cls(tuple(filters), int(given[1]), int(given[2]))

    def take(self, shots: Sequence[Shot], stored: Collection[str]) -> tuple[list[Shot], list[str]]:
        """This run's shots, and its orphans: the stored names that no shot has. Those fall to the first shard."""
        orphans = sorted(set(stored) - {shot.name for shot in shots})
        for text in self.filters:
            if not any(_matches(name, text) for name in (*(shot.name for shot in shots), *orphans)):
                raise InputError(f"{text!r} matches no picture. Their names are like {shots[0].name}.", field="filter")
        wanted = [shot for shot in shots if self._wants(shot.name)]
        # A stretch, not every nth, so that a shard loads only its share of the bundles.
        start, stop = (len(wanted) * edge // self.shards for edge in (self.shard - 1, self.shard))
        return wanted[start:stop], list(filter(self._wants, orphans)) if self.shard == 1 else []

    def _wants(self, name: str) -> bool:
        return not self.filters or any(_matches(name, text) for text in self.filters)


def _matches(name: str, text: str) -> bool:
    return fnmatchcase(f"{name}.png".casefold(), f"*{text.casefold()}*")
