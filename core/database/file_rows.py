"""`Files` as rows of the database."""

from functools import partial

import sqlalchemy as sql

from core.database.engines import upsert
from core.database.schema import files
from core.database.transactions import Transactions


class FileRows:
    def __init__(self, database: Transactions, folder: str) -> None:
        self._database, self._folder = database, folder

    def has(self, name: str) -> bool:
        return self._database.remembered((self._folder, "has", name), partial(self._exists, name)) or False

    def get(self, name: str) -> bytes | None:
        with self._database.transaction() as connection:
            content: bytes | None = connection.scalar(sql.select(files.c.content).where(self._named(name)))
            return content

    def recall(self, name: str) -> bytes | None:
        return self._database.remembered((self._folder, "content", name), partial(self.get, name))

    def holds(self, name: str, data: bytes) -> bool:
        key = (self._folder, "holds", name, hash(data))
        return self._database.remembered(key, lambda: self.get(name) == data or None) or False

    def names(self) -> tuple[str, ...]:
        return self._database.remembered((self._folder, "names"), self._names)

    def add(self, name: str, data: bytes) -> None:
        self._write(name, data, replace=False)

    def put(self, name: str, data: bytes) -> None:
        with self._database.transaction():
            self._write(name, data, replace=True)
            self._database.changed()

    def delete(self, name: str) -> None:
        with self._database.transaction() as connection:
            if connection.execute(files.delete().where(self._named(name))).rowcount:
                self._database.changed()

    def _write(self, name: str, data: bytes, *, replace: bool) -> None:
        with self._database.transaction() as connection:
            row = {"folder": self._folder, "name": name, "content": data}
            connection.execute(upsert(connection, files, replace=replace), row)

    def _exists(self, name: str) -> bool | None:
        with self._database.transaction() as connection:
            return connection.scalar(sql.select(sql.exists().where(self._named(name)))) or None

    def _names(self) -> tuple[str, ...]:
        with self._database.transaction() as connection:
            return tuple(connection.scalars(sql.select(files.c.name).filter_by(folder=self._folder).order_by("name")))

    def _named(self, name: str) -> sql.ColumnElement[bool]:
        return (files.c.folder == self._folder) & (files.c.name == name)
