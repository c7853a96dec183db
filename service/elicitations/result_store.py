"""Results in the database. Whichever node stores one first, all nodes give that one from then on."""

import zlib
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import sqlalchemy as sql

from core.database.access import Database
from core.database.engines import upsert
from core.database.schema import offered_packs, offers, results
from learner.inference.profile import Profile
from packs.catalogue.nearest import Match
from packs.catalogue.store import Catalogue
from packs.dtcg import read_pack, write_pack
from packs.pack import Pack
from service.elicitations.results import Gates, Offer, Result, Source


@dataclass(frozen=True)
class Named:
    id: str
    source: Source
    gates: Gates


@dataclass(frozen=True)
class Outline:
    """A result without its packs' files, which take far longer to read than all the rest."""

    basis: int
    profile: Profile
    recommended: Named | None


class ResultStore:
    def __init__(self, database: Database, catalogue: Catalogue) -> None:
        self._transaction, self._catalogue = database.transaction, catalogue

    def exclusively(self, id: str) -> AbstractContextManager[sql.Connection]:
        """A transaction in which nobody else writes this elicitation's result."""
        return self._transaction(lock=f"result {id}")

    def get(self, id: str) -> Result | None:
        """The latest."""
        theirs = sql.select(results.c.profile, offers).select_from(results.outerjoin(offers, _CURRENT))
        query = theirs.add_columns(results.c.basis.label("latest")).where(results.c.elicitation == id)
        with self._transaction() as connection:
            rows = connection.execute(query.order_by(offers.c.rank)).all()
        if not rows:
            return None
        tried = tuple(_offer_of(row) for row in rows if row.name)
        return Result(rows[0].latest, Profile.model_validate(rows[0].profile), tried)

    def outline(self, id: str) -> Outline | None:
        standing = results.outerjoin(offers, _CURRENT & (offers.c.gates != "failed"))
        query = sql.select(results, offers.c.pack_id, offers.c.source, offers.c.gates).select_from(standing)
        with self._transaction() as connection:
            row = connection.execute(query.where(results.c.elicitation == id).order_by(offers.c.rank).limit(1)).first()
        if not row:
            return None
        first = Named(row.pack_id, row.source, row.gates) if row.pack_id else None
        return Outline(row.basis, Profile.model_validate(row.profile), first)

    def put(self, id: str, result: Result) -> None:
        """In place of an earlier one. The packs that had passed are kept, since their links may have been sent on."""
        rows = [_row_of(id, result.basis, rank, offer) for rank, offer in enumerate(result.tried)]
        with self.exclusively(id) as connection:
            if (connection.scalar(sql.select(results.c.basis).filter_by(elicitation=id)) or 0) >= result.basis:
                return
            head = {"elicitation": id, "basis": result.basis, "profile": result.profile.model_dump(mode="json")}
            connection.execute(upsert(connection, results), head)
            stale = (offers.c.gates != "passed") | offers.c.pack_id.in_([row["pack_id"] for row in rows])
            connection.execute(offers.delete().where(offers.c.elicitation == id, stale))
            for row, offer in zip(rows, result.tried, strict=True):
                self._insert(connection, row, offer)

    def add(self, id: str, result: Result, offer: Offer) -> None:
        """One more pack, after the others."""
        with self.exclusively(id) as connection:
            self._insert(connection, _row_of(id, result.basis, len(result.tried), offer), offer)

    def judge(self, id: str, basis: int, offer: Offer, gates: Gates) -> None:
        """Nothing is kept if the result has been replaced or deleted in the meantime."""
        waiting = offers.update().filter_by(elicitation=id, basis=basis, name=offer.name, gates="pending")
        with self.exclusively(id) as connection:
            if connection.execute(waiting.values(gates=gates)).rowcount and gates == "passed":
                self._shelve(connection, id, offer.pack)

    def passed(self, id: str, pack_id: str) -> Pack | None:
        """A pack that has passed for this elicitation, in its latest result or an earlier one."""
        query = sql.select(offers.c.pack).filter_by(elicitation=id, pack_id=pack_id, gates="passed")
        with self._transaction() as connection:
            data = connection.scalar(query.order_by(offers.c.basis.desc())) if pack_id.isprintable() else None
        return _pack_of(data) if data else None

    def recommended(self) -> dict[str, str]:
        """For each elicitation that has a result: the catalogue's id of its first pack, or a minted pack's own."""
        name = sql.case((offers.c.source == "minted", offers.c.pack_id), else_=offers.c.name)
        query = sql.select(offers.c.elicitation, name).join(results, _CURRENT).where(offers.c.gates != "failed")
        with self._transaction() as connection:
            return dict(connection.execute(query.order_by(offers.c.rank.desc())).all())

    def _insert(self, connection: sql.Connection, row: dict[str, Any], offer: Offer) -> None:
        connection.execute(upsert(connection, offers, replace=False), row)
        if offer.gates == "passed" and offer.source != "catalogue":
            self._shelve(connection, row["elicitation"], offer.pack)

    def _shelve(self, connection: sql.Connection, id: str, pack: Pack) -> None:
        """So that every route which takes a pack's id finds it."""
        self._catalogue.put(pack, "offer")
        connection.execute(upsert(connection, offered_packs, replace=False), {"elicitation": id, "pack": pack.id})


_CURRENT = (offers.c.elicitation == results.c.elicitation) & (offers.c.basis == results.c.basis)


def _row_of(id: str, basis: int, rank: int, offer: Offer) -> dict[str, Any]:
    return {
        "elicitation": id,
        "basis": basis,
        "rank": rank,
        "name": offer.name,
        "source": offer.source,
        "gates": offer.gates,
        "comparison": offer.match.model_dump(mode="json"),
        "pack_id": offer.pack.id,
        "pack": zlib.compress(write_pack(offer.pack).encode()),
    }


def _offer_of(row: Any) -> Offer:
    return Offer(row.name, _pack_of(row.pack), Match.model_validate(row.comparison), row.source, row.gates)


@lru_cache(maxsize=256)
def _pack_of(data: bytes) -> Pack:
    return read_pack(zlib.decompress(data))
