"""Named bytes, in a folder of the home or in rows of the database. `Database.files` chooses."""

import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Protocol

from core.errors import StoreError

SECRET = "secret"
OTHER_SECRETS = "other-secrets"
"""Of homes that moved in after the database had a secret. Their URLs stay valid."""
SHORTEST_SECRET = 16  # Characters. One that fourup makes has 43.


class Files(Protocol):
    def has(self, name: str) -> bool: ...

    def get(self, name: str) -> bytes | None: ...

    def recall(self, name: str) -> bytes | None:
        """As `get`, for a small file that is read often."""

    def holds(self, name: str, data: bytes) -> bool: ...

    def names(self) -> tuple[str, ...]:
        """Sorted. It may lack those that `add` has stored of late."""

    def add(self, name: str, data: bytes) -> None:
        """Store it unless the name is taken. Of several who add at once, one wins."""

    def put(self, name: str, data: bytes) -> None:
        """Store it, whole or not at all, in place of any other."""

    def delete(self, name: str) -> None: ...


class Folder:
    """Processes and threads may share it. Its files are their owner's alone."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def has(self, name: str) -> bool:
        return os.path.isfile(f"{self._path}/{name}")  # noqa: PTH113 (each card asks, and a `Path` costs thrice that)

    def get(self, name: str) -> bytes | None:
        with _explained(), suppress(FileNotFoundError):
            return (self._path / name).read_bytes()
        return None

    def recall(self, name: str) -> bytes | None:
        with _explained(), suppress(FileNotFoundError):
            status = (path := self._path / name).stat()
            return _read(path, status.st_mtime_ns, status.st_ino, status.st_size)
        return None

    def holds(self, name: str, data: bytes) -> bool:
        return self.get(name) == data

    def names(self) -> tuple[str, ...]:
        with _explained(), suppress(FileNotFoundError), os.scandir(self._path) as found:
            return tuple(sorted(it.name for it in found if it.is_file() and not it.name.startswith(".")))
        return ()

    def add(self, name: str, data: bytes) -> None:
        with _explained():
            write_durably(self._path / name, data, mode=0o600, place=_link)

    def put(self, name: str, data: bytes) -> None:
        with _explained():
            write_durably(self._path / name, data, mode=0o600)

    def delete(self, name: str) -> None:
        with _explained():
            (self._path / name).unlink(missing_ok=True)


def write_durably(
    path: Path, data: bytes, *, mode: int = 0o666, place: Callable[[Path, Path], object] = Path.replace
) -> None:
    """Replace a file whole or not at all, even across a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}")
    try:
        draft.touch(mode)
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        place(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _link(draft: Path, path: Path) -> None:
    with suppress(FileExistsError):
        path.hardlink_to(draft)


@lru_cache(maxsize=1024)
def _read(path: Path, *_version: int) -> bytes:
    return path.read_bytes()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(f"The home folder cannot be used ({error.strerror}): check FOURUP_HOME.") from error
