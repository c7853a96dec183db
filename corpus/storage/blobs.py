"""A durable store of bytes, addressed by their SHA-256. Processes and threads may share it."""

import hashlib
import re
from functools import cached_property

from core.database.access import Database
from core.database.files import Files
from core.errors import DamagedError, UnknownBundleError

_DIGEST = re.compile(r"[0-9a-f]{64}")


class Blobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    @cached_property
    def _files(self) -> Files:
        return self._database.files("blobs")

    def __contains__(self, digest: str) -> bool:
        return bool(_DIGEST.fullmatch(digest)) and self._files.has(_name(digest))

    def put(self, data: bytes) -> str:
        """Store the bytes and give their digest. They are on the disk when this returns."""
        digest = hashlib.sha256(data).hexdigest()
        # Comparing, rather than trusting the name, lets adding a bundle again mend a damaged copy.
        if not self._files.holds(_name(digest), data):
            (self._files.put if digest in self else self._files.add)(_name(digest), data)
        return digest

    def get(self, digest: str) -> bytes:
        if not _DIGEST.fullmatch(digest) or (data := self._files.get(_name(digest))) is None:
            raise UnknownBundleError(f"Nothing is stored under {digest[:64]!r}: add the bundle or theme again.")
        if hashlib.sha256(data).hexdigest() != digest:
            self._database.forget()
            raise DamagedError(f"The stored content {digest} is damaged: add the bundle or theme again to mend it.")
        return data

    def delete(self, digest: str) -> None:
        self._files.delete(_name(digest))


def _name(digest: str) -> str:
    return f"{digest[:2]}/{digest}"
