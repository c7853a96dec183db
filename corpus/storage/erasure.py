"""Which content goes with a bundle, and taking it away."""

from collections.abc import Collection

import sqlalchemy as sql

from core.database.access import Database
from core.database.engines import upsert
from core.database.schema import audits, bundle_versions, bundles, derivations, erasures
from corpus.storage.blobs import Blobs
from corpus.storage.index import LOCK


def record_derivation(database: Database, source: str, digest: str) -> None:
    with database.transaction() as connection:
        connection.execute(upsert(connection, derivations, replace=False), {"source": source, "digest": digest})


def content_of(database: Database, ids: Collection[str]) -> set[str]:
    """Each version of these bundles, and all that was made from those, except what another bundle also has."""
    with database.transaction() as connection:

        def family(which: sql.ColumnElement[bool]) -> sql.Select[str]:
            found = sql.select(bundle_versions.c.digest).where(which).cte(recursive=True)
            made = sql.select(derivations.c.digest).join(found, derivations.c.source == found.c.digest)
            return sql.select(found.union(made).c.digest)

        theirs = bundle_versions.c.bundle.in_(ids)
        own = family(theirs)
        return set(connection.scalars(own.except_(family(~theirs))))


def erase(database: Database, ids: Collection[str]) -> None:
    """Files go before the commit: a run that is cut off leaves the bundles listed, to be removed again."""
    blobs, strips = Blobs(database), database.files("audits")
    with database.transaction(LOCK) as connection:
        for digest in content_of(database, ids):
            connection.execute(audits.delete().filter_by(digest=digest))
            connection.execute(derivations.delete().filter_by(source=digest))
            connection.execute(erasures.insert(), {"digest": digest})
            blobs.delete(digest)
            strips.delete(f"{digest}.webp")
        connection.execute(bundle_versions.delete().where(bundle_versions.c.bundle.in_(ids)))
        connection.execute(bundles.delete().where(bundles.c.id.in_(ids)))
        database.changed()


def erased_since(database: Database, number: int) -> tuple[set[str], int]:
    """The digests that were erased after this many erasures, and the number to ask with next."""
    back = erasures.c.digest.in_(sql.select(bundle_versions.c.digest)).label("added_again")
    with database.transaction() as connection:
        rows = connection.execute(sql.select(erasures, back).where(erasures.c.number > number)).all()
    return {row.digest for row in rows if not row.added_again}, max((row.number for row in rows), default=number)
