"""The notices that the webhook is owed. They wait in the database, so any node may send one, also after a restart."""

import time
from dataclasses import dataclass, replace

import sqlalchemy as sql

from core.database.access import Database
from core.database.engines import upsert
from core.database.schema import notices


@dataclass(frozen=True)
class Notice:
    elicitation: str
    basis: int
    """Of the result that it tells of."""
    attempts: int
    due: float
    """When to try it next, in Unix time."""


class Notices:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction

    def owe(self, id: str, basis: int) -> None:
        """In place of any for an earlier result of this elicitation."""
        with self._transaction() as connection:
            connection.execute(upsert(connection, notices), vars(Notice(id, basis, 0, time.time())))

    def due(self, most: int) -> list[Notice]:
        query = notices.select().where(notices.c.due <= time.time()).order_by(notices.c.due).limit(most)
        with self._transaction() as connection:
            return [Notice(**row) for row in connection.execute(query).mappings()]

    def postpone(self, notice: Notice, seconds: float, *, failed: bool = False) -> Notice | None:
        """None if it has changed since it was read. So of several nodes that postpone one notice, one gets it."""
        later = replace(notice, attempts=notice.attempts + failed, due=time.time() + seconds)
        with self._transaction() as connection:
            changed = connection.execute(notices.update().filter_by(**vars(notice)).values(vars(later))).rowcount
        return later if changed else None

    def settle(self, notice: Notice) -> None:
        with self._transaction() as connection:
            connection.execute(sql.delete(notices).filter_by(elicitation=notice.elicitation, basis=notice.basis))
