"""A designer's theme file as a pack: completed, mended if asked, gated and shelved."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from core.errors import InputError, MissingFontError
from core.settings import Settings
from packs import gates
from packs.dtcg import SUFFIX
from packs.dtcg.reading import UNGUIDED, Guide
from packs.gates import Report
from packs.importing.files import Imported, read_theme
from packs.minting.completing import completed, with_fonts_pinned
from packs.minting.fix import Change, fix
from packs.pack import Pack, id_of
from packs.tokens import Mode
from service.context import Context
from service.files import path_of
from service.packs.gating import Candidate
from service.packs.minting import Admission, admit
from service.stimuli.looks.fonts import added_faces, fonts_for
from service.stimuli.looks.theme_files import theme_at
from service.stimuli.looks.themes import read_file


@dataclass(frozen=True)
class PackImport:
    admission: Admission
    draft: bool
    """It failed, and is kept so that it can be previewed."""
    supplied: Mapping[Mode, tuple[str, ...]]
    changes: tuple[Change, ...]
    notes: tuple[str, ...]


async def add_pack(
    context: Context,
    path: Path,
    *,
    name: str | None = None,
    mend: bool = False,
    stand_in: bool = False,
    overwrite: bool = False,
    guide: Guide = UNGUIDED,
) -> PackImport:
    imported = read_file(context.settings, path, guide)
    notes = (*imported.notes, *fonts_for(context.settings, imported.pack.base, stand_in).notes)
    pack, supplied = _closed(context.settings, imported, stand_in)
    if name is not None:
        pack = replace(pack, id=id_of(name), name=name.strip())
    elif context.catalogue.shelf_of(pack.id) == "shipped":  # One of ours, exported and perhaps edited.
        pack = replace(pack, id=f"{pack.id}-imported", name=f"{pack.name} imported")
    pack, changes = fix(pack) if mend else (pack, ())
    admission = await admit(context, pack, replace=overwrite)
    # A failed theme never takes the place of a pack that has passed.
    if draft := not admission.admitted and context.catalogue.shelf_of(pack.id) in (None, "draft"):
        await asyncio.to_thread(context.catalogue.put, pack, "draft")
    return PackImport(admission, draft, supplied, changes, notes)


def candidate_for(context: Context, name: str) -> Candidate | Report:
    """What to gate for a file or a pack's name, or the report on a token file that is too broken to be read.

    A token file is gated as it stands. Anything else, a folder of them too, is gated as `add_pack` would complete it.
    """
    path = path_of(name)
    if not path.is_file() and (context.catalogue.shelf_of(name) or (name == path.stem and not path.is_dir())):
        return stored_candidate(context, name)
    return _candidate(context, theme_at(path, context.settings.max_theme_bytes), path)


def stored_candidate(context: Context, name: str) -> Candidate | Report:
    source, path = context.catalogue.source(name), Path(id_of(name) + SUFFIX)
    try:
        return _candidate(context, source, path)
    except InputError:
        return Report.of(path.name, list(gates.format_failures(source)), "A")


def _candidate(context: Context, files: bytes | Mapping[str, bytes], path: Path) -> Candidate | Report:
    source = files if isinstance(files, bytes) else b""
    try:
        imported = read_theme(files, str(path))
    except InputError:
        if b'"$value"' in source and (failures := list(gates.format_failures(source))):
            return Report.of(path.name, failures, "A")
        raise
    if imported.format == "dtcg" and source:
        return Candidate(imported.pack, source)
    try:
        return Candidate(_closed(context.settings, imported, stand_in=False)[0])
    except MissingFontError:
        return Candidate(completed(imported.pack)[0])  # Gate G names the font.


def _closed(settings: Settings, imported: Imported, stand_in: bool) -> tuple[Pack, Mapping[Mode, tuple[str, ...]]]:
    base = with_fonts_pinned(imported.pack.base, {face.family for face in added_faces(settings)}, stand_in)
    return completed(replace(imported.pack, base=base))
