"""The packs that exist: those that ship with fourup, and the user's own. Each is a DTCG file."""

import logging
from dataclasses import replace
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

from core.database.access import Database
from core.database.files import Files, Folder
from core.errors import DamagedError, InputError, NotFoundError
from packs import dtcg
from packs.pack import Pack, id_of, slug_of

log = logging.getLogger(__name__)

LIBRARY = Path(__file__).parent / "library"

Shelf = Literal["shipped", "own", "draft", "offer"]
"""Shipped and own packs have passed the gates, and are recommended. A draft has not, and can only be looked at. An
offer has passed and was made for one person, so it is found by its id and listed nowhere."""


class Catalogue:
    """Each call sees what other processes have stored. Without a database it has the shipped packs alone."""

    def __init__(self, database: Database | None = None) -> None:
        self._database = database
        self._shelves: tuple[Shelf, ...] = get_args(Shelf) if database else ("shipped",)

    def packs(self) -> tuple[Pack, ...]:
        """All that may be recommended."""
        return (*self.on("shipped"), *self.on("own"))

    def on(self, shelf: Shelf) -> tuple[Pack, ...]:
        """A damaged pack is left out, so that it costs only those who ask for it."""
        found = (self._read(shelf, file) for file in self._names(shelf))
        return tuple(pack for pack in found if isinstance(pack, Pack))

    def ids(self) -> list[str]:
        """Of `packs`, and of those that it leaves out."""
        return [_id_at(file) for shelf in ("shipped", "own") for file in self._names(shelf)]

    def get(self, name: str) -> Pack:
        """By id, or by name in any letter case."""
        if isinstance(pack := self._read(*self._place(name)), str):
            raise DamagedError(pack)
        return pack

    def source(self, name: str) -> bytes:
        """The pack's file."""
        shelf, file = self._place(name)
        return self._files(shelf).recall(file) or b""

    def shelf_of(self, name: str) -> Shelf | None:
        try:
            wanted = id_of(name)
        except InputError:
            return None
        return next((shelf for shelf in self._shelves if self._file(shelf, wanted)), None)

    def holds(self, pack: Pack) -> bool:
        """Whether this very pack is stored as one that has passed."""
        return self.shelf_of(pack.id) not in (None, "draft") and self.source(pack.id) == _encoded(pack)

    def require_free(self, pack: Pack, *, replace: bool = False) -> None:
        """Raises `InputError` if storing this pack would lose another. Drafts are there to be replaced."""
        shelf = self.shelf_of(pack.id)
        if shelf == "shipped":
            raise InputError(f"{pack.id} is a pack that ships with fourup: give another --name.", field="name")
        if shelf in ("own", "offer") and not replace and not self.holds(pack):
            raise InputError(f"There is already a pack {pack.id}: give another --name, or --replace.", field="name")

    def put(self, pack: Pack, shelf: Shelf) -> None:
        """Store a pack in one step. The caller has gated it, and has asked `require_free`. An offer replaces none."""
        files, file = self._files(shelf), self._file(shelf, pack.id) or pack.id + dtcg.SUFFIX
        (files.add if shelf == "offer" else files.put)(file, _encoded(pack))
        if shelf == "own":
            self.discard(pack.id, "draft")

    def remove(self, name: str) -> None:
        """One of the user's own packs, or a draft."""
        shelf, file = self._place(name)
        if shelf not in ("own", "draft"):
            raise InputError(f"{name} is not one of your own packs or drafts, so it cannot be removed.", field="pack")
        self._files(shelf).delete(file)

    def discard(self, id: str, shelf: Shelf) -> None:
        self._files(shelf).delete(id + dtcg.SUFFIX)

    def _place(self, name: str) -> tuple[Shelf, str]:
        if (shelf := self.shelf_of(name)) and (file := self._file(shelf, id_of(name))):
            return shelf, file
        ids = self.ids()
        hint = "".join(f" Did you mean {like}?" for like in get_close_matches(name[:80].lower(), ids, 1))
        message = f"There is no pack {name[:80]!r}: `fourup packs list` shows them all.{hint}"
        raise NotFoundError(message, field="pack", allowed=ids)

    def _file(self, shelf: Shelf, pack: str) -> str | None:
        if shelf == "own":  # A file that the user put there may be called `Acme Brand.tokens.json`.
            return next((file for file in self._names(shelf) if _id_at(file) == pack), None)
        if shelf == "offer" and self._database and self._database.is_unmade:
            return None
        return file if self._files(shelf).has(file := pack + dtcg.SUFFIX) else None

    def _names(self, shelf: Shelf) -> list[str]:
        names = self._files(shelf).names() if shelf in self._shelves else ()
        return [file for file in names if file.endswith(dtcg.SUFFIX)]

    def _read(self, shelf: Shelf, file: str) -> Pack | str:
        data = self._files(shelf).recall(file)
        return f"The pack {_id_at(file)} has just been removed." if data is None else _parsed(file, data)

    def _files(self, shelf: Shelf) -> Files:
        if shelf == "shipped":
            return Folder(LIBRARY)
        assert self._database
        if shelf == "offer":
            return self._database.rows("packs/offers")
        return self._database.files("packs" if shelf == "own" else "packs/drafts")


def _id_at(file: str) -> str:
    """A pack is found by its file's name, so that holds over the id inside a copied file."""
    return slug_of(file.removesuffix(dtcg.SUFFIX))


def _encoded(pack: Pack) -> bytes:
    return dtcg.write_pack(pack).encode()


@lru_cache(maxsize=1024)
def _parsed(file: str, data: bytes) -> Pack | str:
    """The pack, or what is wrong with it, which is logged once."""
    try:
        return replace(dtcg.read_pack(data, file.removesuffix(dtcg.SUFFIX)), id=_id_at(file))
    except InputError as error:
        fault = f"The stored pack {file} is damaged: import it again with --replace, or remove it. {error}"
        log.warning("%s", fault)
        return fault
