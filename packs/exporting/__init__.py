"""A pack as the files that a project installs. Each text imports again as the same pack."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from core.errors import InputError
from packs.dtcg import SUFFIX, write_pack
from packs.exporting import stylesheets
from packs.exporting.archive import archive
from packs.exporting.fonts import FontFile, families_for, shipped_files
from packs.exporting.registry import registry_item
from packs.pack import Pack


@dataclass(frozen=True)
class Format:
    write: Callable[[Pack, Sequence[FontFile]], str | bytes]
    media_type: str
    suffix: str


FORMATS: Mapping[str, Format] = frozendict(
    {
        "css": Format(stylesheets.for_v4, "text/css", ".css"),
        "css-v3": Format(stylesheets.for_v3, "text/css", ".v3.css"),
        "shadcn": Format(registry_item, "application/json", ".json"),
        "dtcg": Format(lambda pack, _: write_pack(pack), "application/design-tokens+json", SUFFIX),
        "zip": Format(archive, "application/zip", ".zip"),
    }
)


def format_named(name: str) -> Format:
    if (chosen := FORMATS.get(name.strip().lower())) is None:
        raise InputError(
            f"There is no format {name[:40]!r}: the formats are {', '.join(FORMATS)}.", field="format", allowed=FORMATS
        )
    return chosen


def export(pack: Pack, format: str, files: Sequence[FontFile] | None = None) -> bytes:
    """Only what follows from the pack's own tokens is written. With no `files`, its fonts are the shipped ones."""
    written = format_named(format).write(pack, shipped_files(families_for(pack, ())[0]) if files is None else files)
    return written.encode() if isinstance(written, str) else written
