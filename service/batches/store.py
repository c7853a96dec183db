"""Stored batches. A node works on a batch while it holds its lease, so the death of one costs a few seconds."""

import secrets
import time
from collections.abc import Collection, Iterator, Mapping
from itertools import batched

import sqlalchemy as sql

from core.database.access import Database
from core.database.schema import batch_items, batches
from core.errors import NotFoundError, OverloadedError
from core.settings import Settings
from service.batches.items import BatchRequest, Progress, Result
from service.sets.building import SetRequest
from service.sets.vectors import CARDS
from service.stimuli.pins import Pins
from service.stimuli.requests import StimulusRequest

LEASE = 5.0  # Seconds. One that runs out under a busy node only has some items made twice, from the cache.
_RETRY_AFTER = 30  # Seconds. A backlog at the limit takes many minutes.
_ROWS = 1000  # To a statement.

_RUNNING = batches.c.state == "running"


class BatchStore:
    """Its methods block, and any thread may call them."""

    def __init__(self, settings: Settings) -> None:
        self._transaction = Database.of(settings).transaction
        self._settings = settings
        self._node = secrets.token_hex(8)

    def add(self, request: BatchRequest, pins: Pins | None = None) -> Progress:
        """The batch is on the disk when this returns."""
        limit = self._settings.max_batch
        id = secrets.token_hex(16)
        items: list[StimulusRequest] = [*request.sets, *request.stimuli]
        rows = [
            {
                "batch": id,
                "number": number,
                "stimuli": CARDS if number < len(request.sets) else 1,
                "page": _page(item),
                "request": item.model_dump_json(exclude_defaults=True),
            }
            for number, item in enumerate(items)
        ]
        with self._transaction("backlog") as connection:
            left = connection.scalar(sql.select(sql.func.sum(batches.c.stimuli_left)).where(_RUNNING)) or 0
            if left + request.size > limit:
                raise OverloadedError(
                    f"Other batches still have {left:,} stimuli to render, and {limit:,} may wait. Try again "
                    "later, cancel one, or raise FOURUP_MAX_BATCH.",
                    retry_after=_RETRY_AFTER,
                )
            now = time.time()
            counts = {"total": len(rows), "done": 0, "failed": 0, "stimuli_left": request.size}
            head = {"id": id, "state": "running", "accepted": now, "touched": now, "pins": pins and pins.model_dump()}
            connection.execute(batches.insert(), head | counts)
            for some in batched(rows, _ROWS, strict=False):
                connection.execute(batch_items.insert(), some)
            return self._progress(connection, id)

    def read(self, id: str, offset: int, limit: int) -> tuple[Progress, list[Result | None]]:
        """The progress, and the results of some items. Each item that the progress counts has its result."""
        with self._transaction() as connection:
            progress = self._progress(connection, id)
            theirs = (batch_items.c.batch == id) & (batch_items.c.number >= min(offset, progress.total))
            texts = connection.scalars(
                sql.select(batch_items.c.result).where(theirs).order_by("number").limit(limit)
            ).all()
        return progress, [text and Result.model_validate_json(text) for text in texts]

    def cancel(self, id: str) -> Progress:
        with self._transaction() as connection:
            ended = {"state": "cancelled", "waiting_for": None, "touched": time.time()}
            connection.execute(batches.update().where(_named(id), _RUNNING), ended)
            return self._progress(connection, id)

    def claim(self, most: int) -> list[str]:
        """Take over the oldest batches that no living node works on."""
        now = time.time()
        free = _RUNNING & (batches.c.node.is_(None) | (batches.c.touched < now - LEASE))
        with self._transaction() as connection:
            ids = connection.scalars(
                sql.select(batches.c.id).where(free).order_by(batches.c.accepted).limit(most)
            ).all()
            take = batches.update().where(free).values(node=self._node, touched=now)
            return [id for id in ids if connection.execute(take.where(batches.c.id == id)).rowcount]

    def pins(self, id: str) -> Pins | None:
        """A batch of format 1 has none until `pin` is called."""
        with self._transaction() as connection:
            stored = connection.scalar(sql.select(batches.c.pins).where(_named(id)))
        return None if stored is None else Pins.model_validate(stored)

    def pin(self, id: str, pins: Pins) -> None:
        with self._transaction() as connection:
            connection.execute(
                batches.update().where(_named(id), batches.c.pins.is_(None)), {"pins": pins.model_dump()}
            )

    def using(self, bundles: Collection[str]) -> int:
        """How many running batches have pinned one of these ids."""
        with self._transaction() as connection:
            pinned = connection.scalars(sql.select(batches.c.pins).where(_RUNNING, batches.c.pins.is_not(None)))
            return sum(not pins["bundles"].keys().isdisjoint(bundles) for pins in pinned)

    def pending(self, id: str) -> Iterator[tuple[int, StimulusRequest]]:
        """The items that have no result. Those of one page come together, so that it is loaded once."""
        item = batch_items.c
        query = (
            sql.select(item.number, item.stimuli, item.request)
            .where(item.batch == id, item.result.is_(None))
            .order_by(sql.func.min(item.number).over(partition_by=item.page), item.number)
        )
        with self._transaction() as connection:
            rows = connection.execute(query).all()
        return (
            (number, (SetRequest if stimuli == CARDS else StimulusRequest).model_validate_json(text))
            for number, stimuli, text in rows
        )

    def record(self, id: str, results: Mapping[int, Result], waiting_for: str | None) -> bool:
        """Store results and renew the lease. Gives whether this node is to go on with the batch."""
        ours, item = batches.update().where(_named(id), _RUNNING, batches.c.node == self._node), batch_items.c
        with self._transaction() as connection:
            if not connection.execute(ours, {"touched": time.time(), "waiting_for": waiting_for}).rowcount:
                return False
            open_items = sql.select(item.number, item.stimuli).where(item.batch == id, item.result.is_(None))
            if not (new := connection.execute(open_items.where(item.number.in_(results))).all()):
                return True
            connection.execute(
                batch_items.update().where(item.batch == id, item.number == sql.bindparam("which")),
                [{"which": n, "result": results[n].model_dump_json(exclude_defaults=True)} for n, _ in new],
            )
            failed = sum(results[number].error is not None for number, _ in new)
            connection.execute(
                ours.values(
                    done=batches.c.done + len(new) - failed,
                    failed=batches.c.failed + failed,
                    stimuli_left=batches.c.stimuli_left - sum(stimuli for _, stimuli in new),
                )
            )
            finish = ours.where(batches.c.stimuli_left == 0).values(state="finished", waiting_for=None)
            return not connection.execute(finish).rowcount

    def release(self) -> None:
        """Let the next node go on at once."""
        with self._transaction() as connection:
            connection.execute(batches.update().where(_RUNNING, batches.c.node == self._node).values(node=None))

    def expire(self) -> None:
        """Delete the batches that ended long enough ago."""
        expired = ~_RUNNING & (batches.c.touched < time.time() - self._settings.keep_batches_days * 86_400)
        with self._transaction() as connection:
            ids = connection.scalars(sql.select(batches.c.id).where(expired)).all()
        for id in ids:  # One at a time, so that no answer waits long behind them.
            with self._transaction() as connection:
                connection.execute(batches.delete().where(_named(id)))

    def _progress(self, connection: sql.Connection, id: str) -> Progress:
        row = connection.execute(sql.select(*batches.c[*Progress.model_fields]).where(_named(id))).first()
        if row is None:
            raise NotFoundError(
                f"There is no batch {id[:64]!r}. One that has ended is kept for {self._settings.keep_batches_days:g} "
                "days (FOURUP_KEEP_BATCHES_DAYS).",
                field="id",
            )
        return Progress(**row._asdict())


def _named(id: str) -> sql.ColumnElement[bool]:
    """PostgreSQL refuses to compare text that holds a NUL."""
    return batches.c.id == id if id.isprintable() else sql.false()


def _page(item: StimulusRequest) -> str:
    return f"{(item.bundle, item.path, item.steps, item.mocks)!a} {item.viewport} {item.scale} {item.mode} {item.shell}"
