"""A durable store of bytes, addressed by their SHA-256. Processes and threads may share a folder."""

import hashlib
import os
import re
import secrets
from pathlib import Path

from core.errors import CorpusError, UnknownBundleError

_DIGEST = re.compile(r"[0-9a-f]{64}")


class Blobs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __contains__(self, digest: str) -> bool:
        return bool(_DIGEST.fullmatch(digest)) and self._path(digest).is_file()

    def put(self, data: bytes) -> str:
        """Store the bytes and give their digest. They are on the disk when this returns."""
        digest = hashlib.sha256(data).hexdigest()
        path = self._path(digest)
        try:
            # Comparing, rather than trusting the name, lets adding a bundle again mend a damaged copy.
            if not (path.is_file() and path.read_bytes() == data):
                write_durably(path, data)
        except OSError as error:
            raise CorpusError(
                f"Cannot write to {self.folder} ({error.strerror}): make room there, or set FOURUP_HOME.", field=None
            ) from None
        return digest

    def get(self, digest: str) -> bytes:
        if digest not in self:
            raise UnknownBundleError(f"Nothing is stored under {digest[:64]!r}: add the bundle or theme again.")
        data = self._path(digest).read_bytes()
        if hashlib.sha256(data).hexdigest() != digest:
            raise CorpusError(f"{self._path(digest)} is damaged: add the bundle or theme again to mend it.")
        return data

    def _path(self, digest: str) -> Path:
        return self.folder / digest[:2] / digest


def write_durably(path: Path, data: bytes) -> None:
    """Replace a file whole or not at all, even across a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(8)}")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
