"""The caches inside one machine, and the checksum that every stored entry carries."""

import asyncio
import logging
import shutil
import sqlite3
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import diskcache
from cachetools import LRUCache

log = logging.getLogger(__name__)

_DISK_ERRORS = (OSError, sqlite3.Error, diskcache.Timeout)


def _checksum(key: str, data: bytes) -> bytes:
    # It starts from the key, so that a sound picture under the wrong key fails too.
    return zlib.crc32(data, zlib.crc32(key.encode())).to_bytes(4)


def seal(key: str, data: bytes) -> bytes:
    return data + _checksum(key, data)


def unseal(key: str, entry: object) -> bytes | None:
    """The data of a sealed entry. A missing or damaged one gives None."""
    if not isinstance(entry, bytes):
        return None
    data = entry[:-4]
    if entry[-4:] == _checksum(key, data):
        return data
    log.warning("The cache entry %s is damaged and will be rendered again.", key)
    return None


class Recent:
    """The most recently used byte strings, in memory. No one of them may push out most of the others."""

    def __init__(self, limit: int) -> None:
        self._entries: LRUCache[str, bytes] = LRUCache(limit, getsizeof=len)

    def get(self, key: str) -> bytes | None:
        return self._entries.get(key)

    def put(self, key: str, data: bytes) -> None:
        if len(data) <= self._entries.maxsize // 4:
            self._entries[key] = data

    def erase(self, doomed: Callable[[str], bool]) -> None:
        for key in list(filter(doomed, self._entries)):
            del self._entries[key]


class _Store(diskcache.Cache):  # type: ignore[misc]
    def __init__(self, folder: Path, limit: int) -> None:
        try:
            # Checksums catch a torn write, so nothing needs to wait for the disk.
            super().__init__(folder, timeout=2, size_limit=limit, sqlite_synchronous=0, sqlite_secure_delete=1)
        except sqlite3.Error:
            self.close()  # diskcache leaves its connection to a damaged file open.
            raise


class DiskCache:
    """A folder that several processes may share. A damaged, full or read-only one costs speed, never a render."""

    def __init__(self, folder: Path, limit: int) -> None:
        self._folder = folder
        self._limit = limit
        self._opened: diskcache.Cache | None = None
        # A write can wait for another process's lock. A read never does, so reads stay on the event loop.
        self._writer = ThreadPoolExecutor(1, "disk-cache")

    async def get(self, key: str) -> bytes | None:
        try:
            return unseal(key, self._store().get(key))
        except _DISK_ERRORS as error:
            self._recover(error)
            return None

    async def put(self, key: str, data: bytes) -> None:
        if len(data) > self._limit:
            return
        try:
            await asyncio.wrap_future(self._writer.submit(self._write, self._store(), key, data))
        except _DISK_ERRORS as error:
            self._recover(error)

    async def erase(self, doomed: Callable[[str], bool]) -> bool:
        try:
            await asyncio.wrap_future(self._writer.submit(self._erase, self._store(), doomed))
        except _DISK_ERRORS as error:
            self._recover(error)
            return False
        return True

    async def size(self) -> int:
        try:
            return int(self._store().volume())
        except _DISK_ERRORS:
            return 0

    async def close(self) -> None:
        if self._opened is not None:
            # Each thread has a connection of its own.
            await asyncio.wrap_future(self._writer.submit(self._opened.close))
            self._opened.close()
        self._writer.shutdown()

    def _store(self) -> diskcache.Cache:
        if self._opened is None:
            self._opened = _Store(self._folder, self._limit)
        return self._opened

    def _write(self, store: diskcache.Cache, key: str, data: bytes) -> None:
        store.set(key, seal(key, data))
        if store.volume() > self._limit:
            store.cull()

    def _erase(self, store: diskcache.Cache, doomed: Callable[[str], bool]) -> None:
        if [key for key in filter(doomed, store) if store.delete(key)]:
            # Small entries are rows, of which the write-ahead log keeps copies.
            with closing(sqlite3.connect(self._folder / diskcache.core.DBNAME)) as index:
                index.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def _recover(self, error: Exception) -> None:
        log.warning("The picture cache in %s cannot be used: %s", self._folder, error)
        if type(error) is sqlite3.DatabaseError:  # Its subclasses mean busy or full. This one means damaged.
            if self._opened is not None:
                self._writer.submit(self._opened.close)
                self._opened.close()
            self._opened = None
            shutil.rmtree(self._folder, ignore_errors=True)
