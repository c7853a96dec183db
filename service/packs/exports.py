"""A pack on its way into a project, with the fonts that it needs: as a file, or merged into its stylesheet."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from shutil import copymode

from core.errors import InputError
from packs.exporting import export, format_named
from packs.exporting.fonts import FontFile, families_for, packages, shipped_files
from packs.exporting.merging import merge
from packs.minting.completing import completed
from packs.pack import Pack
from packs.theme.building import built
from packs.tokens import TOKENS
from service.context import Context
from service.files import path_of, read_limited
from service.stimuli.looks.fonts import added_fonts
from service.stimuli.looks.themes import read_file

_CONFIGS = tuple(f"tailwind.config.{suffix}" for suffix in ("js", "cjs", "mjs", "ts", "cts", "mts"))


@dataclass(frozen=True)
class Export:
    data: bytes
    media_type: str
    filename: str
    notes: tuple[str, ...]
    """What is left for the user to do."""


def pack_named(context: Context, name: str) -> Pack:
    """A pack of the catalogue, or the file of one that was downloaded."""
    if not context.catalogue.shelf_of(name) and (path := path_of(name)).is_file():
        return read_file(context.settings, path).pack
    return context.catalogue.get(name)


def export_as(context: Context, pack: Pack, format: str) -> Export:
    kind, (files, notes) = format_named(format), _fonts(context, pack)
    if (names := packages(files)) and kind.media_type == "text/css":
        notes.append(f"It loads its fonts from packages: npm install {' '.join(names)}")
    elif files and kind is format_named("dtcg"):
        notes.append("A token file only names its fonts. Their files are in --format zip.")
    return Export(export(pack, format, files), kind.media_type, pack.id + kind.suffix, tuple(notes))


def merge_into(context: Context, pack: Pack, path: Path) -> tuple[str, ...]:
    """Gives what to tell the user. The stylesheet is replaced last and in one step, so a failure leaves it whole."""
    if not built(pack.base).light.keys() >= set(TOKENS):  # What it lacks would be left as the pack before it had it.
        pack = completed(pack)[0]
    files, notes = _fonts(context, pack)
    data = read_limited(path, context.settings.max_theme_bytes, "FOURUP_MAX_THEME_BYTES")
    real = path.resolve()  # A link stays a link.
    try:
        if real.suffix.lower() not in (".css", ".pcss", ".postcss"):
            raise InputError("it is not a .css file")
        merged = merge(data, pack, files, real.stem, _config_for(real))
    except InputError as error:
        raise InputError(f"{path} is left as it is, since {error}.", field="into") from None
    try:
        for name, content in merged.files.items():
            (real.parent / name).parent.mkdir(parents=True, exist_ok=True)
            (real.parent / name).write_bytes(content)
        _replace(real, merged.stylesheet)
    except OSError as error:
        raise InputError(
            f"{path} is left as it is, since {error.filename} cannot be written: {error.strerror}."
        ) from None
    for stale in (real.parent / name for name in merged.stale):
        with suppress(OSError):  # The folder goes with its last file.
            stale.unlink(missing_ok=True)
            stale.parent.rmdir()
    beside = " and ".join(dict.fromkeys(name.partition("/")[0] for name in merged.files))
    return (f"Merged {pack.id} into {path}" + (f", and wrote {beside} beside it." if beside else "."), *notes)


def _fonts(context: Context, pack: Pack) -> tuple[list[FontFile], list[str]]:
    """An added family comes before a shipped one of its name, as it does in a stimulus."""
    added = added_fonts(context.settings)
    families, lacking = families_for(pack, own := {one.face.family for one in added})
    files = [FontFile(one.face, context.corpus.blobs.get(one.digest)) for one in added if one.face.family in families]
    notes = [
        f"fourup has no files of {name}: load it in your app, or add it with `fourup fonts add`." for name in lacking
    ]
    return shipped_files([family for family in families if family not in own]) + files, notes


def _config_for(stylesheet: Path) -> str | None:
    found = (folder / name for folder in stylesheet.parents for name in _CONFIGS)
    if (config := next(filter(Path.is_file, found), None)) is None:
        return None
    relative = config.relative_to(stylesheet.parent, walk_up=True).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
