"""Values that are kept whole beside the elicitations, and never changed: studies and population priors."""

from datetime import UTC, datetime

import sqlalchemy as sql

from core.errors import StoreError
from learner.log import VERSION, Value
from learner.storage.store import Store


class Records[T: Value]:
    def __init__(self, store: Store, table: sql.Table, model: type[T]) -> None:
        self._store, self._table, self._model = store, table, model
        self._newest_first = table.select().order_by(table.c.made.desc())

    def add(self, id: str, value: T) -> None:
        row = {"id": id, "version": VERSION, "made": datetime.now(UTC), "content": value.model_dump(mode="json")}
        with self._store.transaction() as connection:
            connection.execute(self._table.insert(), row)

    def get(self, id: str) -> T | None:
        return next(iter(self._read(self._newest_first.where(self._table.c.id == id))), None) if id.isalnum() else None

    def delete(self, id: str) -> None:
        with self._store.transaction() as connection:
            connection.execute(self._table.delete().where(self._table.c.id == id))

    def latest(self) -> T | None:
        return next(iter(self._read(self._newest_first.limit(1))), None)

    def all(self) -> list[T]:
        """Oldest first."""
        return self._read(self._newest_first)[::-1]

    def _read(self, query: sql.Executable) -> list[T]:
        with self._store.transaction() as connection:
            rows = connection.execute(query).all()
        if (version := max((row.version for row in rows), default=0)) > VERSION:
            raise StoreError(
                f"The {self._table.name} were stored by a newer fourup (format {version}): upgrade this one."
            )
        return [self._model.model_validate(row.content) for row in rows]
