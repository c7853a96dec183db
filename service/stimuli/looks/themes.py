"""From a request's pack or theme, and the fonts that it names, to the `Look` that renders it."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from core.errors import InputError, NotFoundError, UnknownBundleError
from core.settings import Settings
from packs.dtcg import read_pack, write_pack
from packs.dtcg.reading import UNGUIDED, Guide
from packs.fonts.choice import held_tokens
from packs.held import Held
from packs.importing.files import Imported, read_theme
from packs.knobs import Vector
from packs.pack import Pack
from packs.tokens import Base, Mode
from renderer.job import Look
from service.context import Context
from service.stimuli.looks.fonts import fonts_for
from service.stimuli.looks.held import brand_view, held_of, holding
from service.stimuli.looks.theme_files import theme_at, theme_in
from service.stimuli.pins import PINS

_read_theme = lru_cache(maxsize=16)(read_theme)  # A batch names the same file for each of its stimuli.
_read_pack = lru_cache(maxsize=64)(read_pack)


def look_for(
    context: Context,
    *,
    knobs: Vector,
    brand: str | None = None,
    font: str | None = None,
    mode: Mode | None = None,
    pack: str | Pack | None = None,
    theme: str | Path | None = None,
    stand_in: bool = False,
) -> Look:
    """A `theme` is a stored theme's id, or a file if it is a `Path`."""
    look, held = Look(knobs=knobs, mode=mode), held_of(context, brand, font)
    if (chosen := _chosen(context, pack, theme)) is None:
        return holding(context, look, held)
    if chosen[0].exact_brand and held.brand is None:
        held = replace(held, brand=chosen[0].brand)
    fonts = fonts_for(context.settings, _around(chosen[0].base, held), stand_in)
    data = fonts.base.model_dump_json().encode()
    digest = context.hold(data) if isinstance(theme, Path) else context.keep(data)
    return holding(context, look.model_copy(update={"base": digest, "fonts": fonts.digests}), held)


def notes_for(
    context: Context,
    *,
    brand: str | None = None,
    font: str | None = None,
    pack: str | None = None,
    theme: str | Path | None = None,
    stand_in: bool = False,
) -> tuple[str, ...]:
    """What to tell the user about that look: a brand that moved, what the file lacks, and which fonts stand in."""
    held = held_of(context, brand, font)
    notes = (view.note,) if (view := brand_view(held)) and view.note else ()
    if (chosen := _chosen(context, pack, theme)) is None:
        return notes
    return (*notes, *chosen[1], *fonts_for(context.settings, _around(chosen[0].base, held), stand_in).notes)


async def base_of(context: Context, look: Look) -> Base | None:
    """None where the base is the bundle's own theme."""
    return Base.model_validate_json(await context.asset(look.base)) if look.base else None


def read_file(settings: Settings, path: Path, guide: Guide = UNGUIDED) -> Imported:
    return _read_theme(theme_at(path, settings.max_theme_bytes), str(path), guide)


def store_theme(context: Context, data: bytes, name: str, guide: Guide = UNGUIDED) -> tuple[str, Imported]:
    """Keep a theme for previews, under an id made from its content. It does not join the catalogue."""
    imported = read_theme(theme_in(data, "The theme", context.settings.max_theme_bytes), name, guide)
    return context.keep(write_pack(imported.pack).encode()), imported


def stored_theme(context: Context, id: str) -> Pack:
    if context.database.is_remote:  # A slider asks many times a second.
        return context.database.remembered(("theme", id), lambda: _stored_theme(context, id))
    return _stored_theme(context, id)


def _stored_theme(context: Context, id: str) -> Pack:
    try:
        data = context.corpus.blobs.get(id)
    except UnknownBundleError:
        data = b""
    if not data.startswith(b'{\n  "$schema"'):  # Bundles and fonts are stored beside themes.
        raise NotFoundError(f"There is no theme {id[:64]!r}: POST its file to /v1/themes for an id.", field="theme")
    return _read_pack(data)


def pack_named(context: Context, name: str) -> Pack:
    if (pins := PINS.get()) is None:
        return context.catalogue.get(name)
    if name not in pins.packs:
        context.catalogue.get(name)  # Its error has the better advice.
        raise NotFoundError(f"There was no pack {name[:80]!r} when the batch was accepted.", field="pack")
    digest = pins.packs[name]
    return context.database.remembered(("pack", digest), lambda: _read_pack(context.corpus.blobs.get(digest), name))


def _chosen(context: Context, pack: str | Pack | None, theme: str | Path | None) -> tuple[Pack, tuple[str, ...]] | None:
    if pack is not None and theme is not None:
        raise InputError("A pack and a theme are both a base: give one of them.", field="theme")
    if isinstance(theme, Path):
        imported = read_file(context.settings, theme)
        return imported.pack, imported.notes
    if theme is not None:
        return stored_theme(context, theme), ()
    return None if pack is None else (pack_named(context, pack) if isinstance(pack, str) else pack, ())


def _around(base: Base, held: Held) -> Base:
    """Without the families that a held font takes the place of, which then need not be here."""
    taken = held_tokens(held.font) if held.font else {}
    light, dark = ({name: value for name, value in it.items() if name not in taken} for it in (base.light, base.dark))
    return Base(light=light, dark=dark)
