"""The append-only store of elicitations. Safe to share between threads and processes."""

import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from itertools import batched, groupby
from pathlib import Path
from typing import Any

import sqlalchemy as sql

from core.database.access import Database
from core.database.schema import elicitations, events, offered_packs
from core.errors import ConflictError, NotFoundError, StoreError
from learner.history import History
from learner.log import VERSION, Event, Log, Setup
from learner.storage import directory
from packs.catalogue.store import Catalogue

EARLIER = 20  # Of a respondent's elicitations, how many of the latest a new one takes account of.
ID_BYTES = 16  # An id is the only key to its elicitation.
PAGE = 200
TRIES = 5

type Step = Callable[[History], History]


class Store:
    def __init__(self, home: Path, url: str | None = None) -> None:
        """Connects on first use."""
        self.database = Database.at(home, url)
        self.transaction = self.database.transaction

    def start(self, setup: Setup, step: Step) -> History:
        """A new elicitation, stored together with the events of its first step."""
        id, now = secrets.token_hex(ID_BYTES), datetime.now(UTC)
        history = step(History.new(setup, id, self._earlier(setup.respondent, now)))
        self.put(history.log, now)
        return history

    def put(self, log: Log, started: datetime | None = None) -> None:
        """Store a whole log under its own id, which must be new. It started with its first event, unless told."""
        started = (started or log.events[0].at).astimezone(UTC)
        with self.transaction() as connection:
            connection.execute(
                elicitations.insert().values(
                    id=log.id,
                    version=log.version,
                    started=started,
                    respondent=log.setup.respondent,
                    setup=log.setup.model_dump(mode="json"),
                    study=log.setup.study and log.setup.study.study,
                )
            )
            _append(connection, log.id, log.events, 0)
            directory.enter(connection, log.id, log.setup, started)

    def get(self, id: str) -> History:
        found = self._read(_named(id))
        if not found:
            raise _unknown()
        started, log = found[0]
        return History.of(log, self._earlier(log.setup.respondent, started))

    def change(self, id: str, step: Step, alongside: Callable[[History], None] = lambda _: None) -> History:
        """Take a step and store its events for good. If another writer gets in first, the step is taken again.

        What `alongside` stores of a changed history is in the same transaction.
        """
        for _ in range(TRIES):
            before = self.get(id)
            after = step(before)
            with suppress(sql.exc.IntegrityError):
                if added := after.events[len(before.events) :]:
                    with self.transaction() as connection:
                        _append(connection, id, added, len(before.events))
                        alongside(after)
                return after
        raise ConflictError("Other requests keep changing this elicitation: fetch it, and try again.")

    def delete(self, id: str) -> None:
        if not self.delete_all([id]):
            raise _unknown()

    def delete_all(self, ids: Iterable[str]) -> int:
        """With their answers, and the packs that were made for them and for nobody else. Gives how many there were."""
        count, offered = 0, sql.select(offered_packs.c.pack).distinct()
        with self.transaction("deleting") as connection:
            for some in batched(filter(str.isprintable, ids), PAGE, strict=False):
                packs = set(connection.scalars(offered.where(offered_packs.c.elicitation.in_(some))))
                count += connection.execute(elicitations.delete().where(elicitations.c.id.in_(some))).rowcount
                for pack in packs - set(connection.scalars(offered.where(offered_packs.c.pack.in_(packs)))):
                    Catalogue(self.database).discard(pack, "offer")
        return count

    def logs(self, respondent: str | None = None, *, study: str | None = None) -> Iterator[Log]:
        """Every elicitation, or those of one respondent or study, oldest first."""
        return self.read(self.ids(respondent, study=study))

    def ids(self, respondent: str | None = None, *, study: str | None = None) -> Sequence[str]:
        given = {"respondent": respondent, "study": study}
        return self._ids(*(elicitations.c[name] == value for name, value in given.items() if value is not None))

    def mentioning(self, digests: Collection[str]) -> set[str]:
        """The ids of those whose setup names any of this content."""
        setup = sql.cast(elicitations.c.setup, sql.Text)
        lots = batched(digests, PAGE, strict=False)
        return {id for lot in lots for id in self._ids(sql.or_(*map(setup.contains, lot)))}

    def read(self, ids: Iterable[str]) -> Iterator[Log]:
        """A page at a time."""
        for page in batched(ids, PAGE, strict=False):
            yield from (log for _, log in self._read(elicitations.c.id.in_(page)))

    def enrolled(self, study: str) -> int:
        """How many people have joined a study."""
        people = sql.select(sql.func.count(elicitations.c.respondent.distinct())).where(elicitations.c.study == study)
        with self.transaction() as connection:
            return connection.scalar(people) or 0

    def close(self) -> None:
        self.database.close()

    def _ids(self, *tests: sql.ColumnElement[bool]) -> Sequence[str]:
        query = sql.select(elicitations.c.id).where(*tests).order_by(elicitations.c.started, elicitations.c.id)
        with self.transaction() as connection:
            return connection.scalars(query).all()

    def _earlier(self, respondent: str | None, before: datetime) -> tuple[History, ...]:
        if respondent is None:
            return ()
        theirs = elicitations.alias()
        latest = (
            sql.select(theirs.c.id)
            .where(theirs.c.respondent == respondent, theirs.c.started < before)
            .order_by(theirs.c.started.desc())
            .limit(EARLIER)
        )
        return tuple(History.of(log) for _, log in self._read(elicitations.c.id.in_(latest)))

    def _read(self, which: sql.ColumnElement[bool]) -> list[tuple[datetime, Log]]:
        """Two queries, so that a setup is not sent again with each of its events."""
        heads = sql.select(elicitations).where(which).order_by(elicitations.c.started, elicitations.c.id)
        with self.transaction() as connection:
            rows = connection.execute(heads).all()
            theirs = events.c.elicitation.in_([row.id for row in rows])
            tails = connection.execute(events.select().where(theirs).order_by(*events.primary_key)).all()
        stored = {id: [tail.event for tail in own] for id, own in groupby(tails, lambda tail: tail.elicitation)}
        return [(row.started, _log_of(row, stored[row.id])) for row in rows if row.id in stored]


def _named(id: str) -> sql.ColumnElement[bool]:
    """PostgreSQL refuses to compare text that holds a NUL."""
    return elicitations.c.id == id if id.isprintable() else sql.false()


def _append(connection: sql.Connection, id: str, added: Sequence[Event], first: int) -> None:
    """The key of id and position lets only one of two writers append at the same place."""
    rows = [
        {"elicitation": id, "position": position, "event": event.model_dump(mode="json")}
        for position, event in enumerate(added, first)
    ]
    connection.execute(events.insert(), rows)


def _log_of(row: Any, stored: list[Any]) -> Log:
    if row.version > VERSION:
        raise StoreError(f"An elicitation was stored by a newer fourup (format {row.version}): upgrade this one.")
    return Log(id=row.id, setup=row.setup, events=stored)


def _unknown() -> NotFoundError:
    return NotFoundError("There is no elicitation with this id: it is mistyped, or was deleted.", field="id")
