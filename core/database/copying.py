"""From a home with SQLite to PostgreSQL."""

import sqlalchemy as sql

from core.database import schema
from core.database.access import FILE, Database
from core.database.engines import MIGRATION, upsert
from core.database.moving_in import copy_files
from core.errors import InputError

# A server that has only been started has filled no more than the others.
_USERS = (schema.elicitations, schema.studies, schema.priors, schema.batches, schema.faces, schema.bundle_origins)


def copy_home(target: Database) -> int:
    """In one transaction. Gives the number of rows and files."""
    if not target.is_remote:
        raise InputError("Set FOURUP_DATABASE_URL to the PostgreSQL database that the home is to be copied to.")
    if not (target.home / FILE).exists():
        raise InputError(f"There is no {FILE} in {target.home}: set FOURUP_HOME to the home that is to be copied.")
    count = 0
    with Database.at(target.home).transaction("copying") as old, target.transaction(MIGRATION) as new:
        if any(new.scalar(sql.select(sql.exists(table.select()))) for table in _USERS):
            raise InputError("The database at FOURUP_DATABASE_URL is in use: give an empty one.")
        # SQLite's times carry no zone, and are UTC.
        new.exec_driver_sql("SET LOCAL TIME ZONE 'UTC'")
        for table in schema.metadata.sorted_tables:
            if table is not schema.erasures:  # It has a sequence, and tells only of caches.
                for rows in old.execute(table.select()).mappings().partitions(500):
                    new.execute(upsert(new, table, replace=False), list(map(dict, rows)))
                    count += len(rows)
        target.changed()
        return count + len(copy_files(new, target.home))
