"""Run by Alembic, inside the transaction that `core.database.upgrade` holds."""

from alembic import context

from core.database.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
