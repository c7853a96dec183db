"""A SQLite file that carries its format's version. Processes and threads may share it."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

_BUSY_SECONDS = 30


@dataclass(frozen=True)
class Database:
    """The journal is SQLite's default rather than WAL, which breaks when API nodes share a folder over a network."""

    path: Path
    format: int
    schema: str
    """Processes that start together may each run it, and so does an older file, so it says IF NOT EXISTS."""
    error: Callable[[str], Exception]
    """What to raise, with a message, where the file cannot be used."""

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """On a connection of its own, which costs little and lets any thread call. The first one makes the file."""
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS, isolation_level=None)) as connection:
                (found,) = connection.execute("PRAGMA user_version").fetchone()
                if found > self.format:
                    raise self.error(f"{self.path} has format {found}, newer than {self.format}: upgrade fourup.")
                if found < self.format:
                    connection.executescript(
                        f"BEGIN IMMEDIATE; {self.schema} PRAGMA user_version = {self.format}; COMMIT;"
                    )
                connection.execute("PRAGMA foreign_keys = ON")
                connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield connection
                connection.execute("COMMIT")
        except (OSError, sqlite3.DatabaseError) as error:
            raise self.error(f"{self.path} cannot be used ({error}): check that file, or set FOURUP_HOME.") from error
