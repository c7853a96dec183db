"""A pack as the files that a project installs. Each imports again as the same pack."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.errors import InputError
from packs.dtcg import SUFFIX, write_pack
from packs.exporting import tailwind3, tailwind4
from packs.pack import Pack


@dataclass(frozen=True)
class Format:
    write: Callable[[Pack], str]
    media_type: str
    suffix: str


FORMATS: Mapping[str, Format] = frozendict(
    {
        "css": Format(tailwind4.stylesheet, "text/css", ".css"),
        "css-v3": Format(tailwind3.stylesheet, "text/css", ".v3.css"),
        "shadcn": Format(tailwind4.registry_item, "application/json", ".json"),
        "dtcg": Format(write_pack, "application/design-tokens+json", SUFFIX),
    }
)


def format_named(name: str) -> Format:
    if (chosen := FORMATS.get(name.strip().lower())) is None:
        raise InputError(
            f"There is no format {name[:40]!r}: the formats are {', '.join(FORMATS)}.", field="format", allowed=FORMATS
        )
    return chosen


def export(pack: Pack, format: str) -> str:
    """Only the tokens that the pack declares are written."""
    return format_named(format).write(pack)
