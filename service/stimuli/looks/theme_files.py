"""The bytes of a theme: one file, or the token files of a folder, a ZIP archive or a resolver."""

import os
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import BundleLimitError, CorpusError, InputError
from corpus.intake.archive import MAGIC, unpack
from packs.importing.files import files_named
from service.files import read_limited, within_limit

SETTING = "FOURUP_MAX_THEME_BYTES"
FILES_IN_ALL = 8  # Several files may together be this many times as large as one. GitHub's Primer is 2.3 MB.

type ThemeBytes = bytes | frozendict[str, bytes]

_SKIPPED = ("node_modules", "__MACOSX")


def theme_at(path: Path, limit: int) -> ThemeBytes:
    if path.is_dir():
        return _read_all(path, _json_under(path), limit, str(path))
    data = read_limited(path, limit, SETTING)
    if named := files_named(data):
        # A resolver may come from anyone, and so reads nothing outside its own folder.
        folder = path.parent.resolve()
        files = [(folder / name).resolve() for name in named if "\0" not in name]
        inside = (file for file in files if file.is_relative_to(folder) and os.path.isfile(file))  # noqa: PTH113
        return _read_all(folder, inside, limit, str(path)) | {path.name: data}
    return theme_in(data, str(path), limit)


def theme_in(data: bytes, name: str, limit: int) -> ThemeBytes:
    """Figma exports a collection's modes as one ZIP archive."""
    if not within_limit(data, name, limit, SETTING).startswith(MAGIC):
        return data
    with TemporaryDirectory() as folder:
        try:
            unpack(BytesIO(data), name, Path(folder), limit * FILES_IN_ALL)
        except BundleLimitError:
            raise _too_large(name, limit) from None
        except CorpusError as error:
            raise InputError(str(error), field="theme") from None
        return _read_all(Path(folder), _json_under(Path(folder)), limit, name)


def _json_under(top: Path) -> Iterator[Path]:
    for folder, folders, names in top.walk():
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _SKIPPED)
        files = (folder / name for name in sorted(names) if name[0] != "." and name.lower().endswith(".json"))
        yield from filter(Path.is_file, files)


def _read_all(folder: Path, paths: Iterator[Path], limit: int, name: str) -> frozendict[str, bytes]:
    files, size = {}, 0
    for path in paths:
        files[path.relative_to(folder).as_posix()] = data = read_limited(path, limit, SETTING)
        if (size := size + len(data)) > limit * FILES_IN_ALL:
            raise _too_large(name, limit)
    return frozendict(files)


def _too_large(name: str, limit: int) -> InputError:
    return InputError(
        f"The files of {name} come to more than {limit * FILES_IN_ALL:,} bytes: give fewer, or raise {SETTING}.",
        field="theme",
    )
