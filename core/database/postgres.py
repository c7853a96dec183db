"""A PostgreSQL connection that gives up on a silent server.

A frozen server's kernel still acknowledges packets, so neither keep-alives nor `statement_timeout` would notice it.
"""

import time
from typing import Any

import psycopg
from psycopg.abc import PQGen

SILENCE = 5  # Seconds. The slowest statements take a fraction of one.


class SilenceError(TimeoutError):
    """Not one of psycopg's errors, after which the pool would reconnect and wait once more."""


class Connection(psycopg.Connection[Any]):
    patience: float = SILENCE
    """For the current transaction."""

    @classmethod
    def open(cls, *arguments: Any, **options: Any) -> Connection:
        options.setdefault("connect_timeout", SILENCE)
        try:
            return cls.connect(*arguments, **options)
        except psycopg.errors.ConnectionTimeout:
            raise SilenceError("no answer to a new connection") from None

    def wait[T](self, gen: PQGen[T], *arguments: Any, **options: Any) -> T:
        return super().wait(self._watched(gen), *arguments, **options)

    def commit(self) -> None:
        super().commit()
        self.patience = SILENCE

    def rollback(self) -> None:
        self.patience = SILENCE
        super().rollback()

    def _watched[T](self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg sends an empty readiness for each interval in which the socket stayed still."""
        heard = time.monotonic()
        try:
            wanted = next(steps)
            while True:
                if ready := (yield wanted):
                    heard = time.monotonic()
                elif time.monotonic() - heard > self.patience:
                    self.pgconn.finish()
                    raise SilenceError(f"no answer for {self.patience:g} s")
                wanted = steps.send(ready)
        except StopIteration as end:
            result: T = end.value
            return result
