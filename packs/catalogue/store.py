"""The packs that exist: those that ship with fourup, and the user's own, as DTCG files in a folder."""

import os
import secrets
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Literal

from core.errors import InputError, NotFoundError
from packs import dtcg
from packs.pack import Pack, id_of, slug_of

LIBRARY = Path(__file__).parent / "library"

Shelf = Literal["shipped", "own", "draft", "offer"]
"""Shipped and own packs have passed the gates, and are recommended. A draft has not, and can only be looked at. An
offer has passed and was made for one person, so it is found by its id and listed nowhere."""

_FOLDERS: frozendict[Shelf, str] = frozendict({"own": ".", "draft": "drafts", "offer": "offers"})


class Catalogue:
    """Reads the folder at each call, so that a server sees what a command has added."""

    def __init__(self, folder: Path | None = None) -> None:
        self._shelves: dict[Shelf, Path] = {"shipped": LIBRARY}
        if folder:
            self._shelves |= {shelf: folder / name for shelf, name in _FOLDERS.items()}

    def packs(self) -> tuple[Pack, ...]:
        """All that may be recommended."""
        return (*self.on("shipped"), *self.on("own"))

    def on(self, shelf: Shelf) -> tuple[Pack, ...]:
        return tuple(map(_read, self._paths(shelf)))

    def get(self, name: str) -> Pack:
        """By id, or by name in any letter case."""
        return _read(self.path(name))

    def path(self, name: str) -> Path:
        if shelf := self.shelf_of(name):
            return self._path(shelf, id_of(name))
        ids = [_id_at(path) for shelf in ("shipped", "own") for path in self._paths(shelf)]
        hint = "".join(f" Did you mean {like}?" for like in get_close_matches(name[:80].lower(), ids, 1))
        message = f"There is no pack {name[:80]!r}: `fourup packs list` shows them all.{hint}"
        raise NotFoundError(message, field="pack", allowed=ids)

    def shelf_of(self, name: str) -> Shelf | None:
        try:
            wanted = id_of(name)
        except InputError:
            return None
        return next((shelf for shelf in self._shelves if self._path(shelf, wanted).is_file()), None)

    def holds(self, pack: Pack) -> bool:
        """Whether this very pack is stored as one that has passed."""
        return self.shelf_of(pack.id) not in (None, "draft") and self.path(pack.id).read_bytes() == _encoded(pack)

    def require_free(self, pack: Pack, *, replace: bool = False) -> None:
        """Raises `InputError` if storing this pack would lose another. Drafts are there to be replaced."""
        shelf = self.shelf_of(pack.id)
        if shelf == "shipped":
            raise InputError(f"{pack.id} is a pack that ships with fourup: give another --name.", field="name")
        if shelf in ("own", "offer") and not replace and not self.holds(pack):
            raise InputError(f"There is already a pack {pack.id}: give another --name, or --replace.", field="name")

    def put(self, pack: Pack, shelf: Shelf) -> Path:
        """Store a pack in one step. The caller has gated it, and has asked `require_free`."""
        path = self._path(shelf, pack.id)
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f".{secrets.token_hex(8)}")
        try:
            with unfinished.open("wb") as file:
                file.write(_encoded(pack))
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
        if shelf == "own":
            self._path("draft", pack.id).unlink(missing_ok=True)
        return path

    def _path(self, shelf: Shelf, pack: str) -> Path:
        # A file that the user put there may be called `Acme Brand.tokens.json`.
        found = (path for path in (self._paths(shelf) if shelf == "own" else ()) if _id_at(path) == pack)
        return next(found, self._shelves[shelf] / f"{pack}{dtcg.SUFFIX}")

    def _paths(self, shelf: Shelf) -> list[Path]:
        return sorted(self._shelves[shelf].glob(f"[!.]*{dtcg.SUFFIX}")) if shelf in self._shelves else []


def _id_at(path: Path) -> str:
    """A pack is found by its file's name, so that holds over the id inside a copied file."""
    return slug_of(path.name.removesuffix(dtcg.SUFFIX))


def _encoded(pack: Pack) -> bytes:
    return dtcg.write_pack(pack).encode()


def _read(path: Path) -> Pack:
    status = path.stat()
    return _parsed(path, status.st_mtime_ns, status.st_ino)


@lru_cache(maxsize=1024)
def _parsed(path: Path, *_version: int) -> Pack:
    try:
        return replace(dtcg.read_pack(path.read_bytes(), path.name.removesuffix(dtcg.SUFFIX)), id=_id_at(path))
    except InputError as error:
        raise InputError(f"Cannot read the pack {path}: {error}", field="pack") from None
