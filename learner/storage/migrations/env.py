"""Run by Alembic, inside the transaction that `learner.storage.database.migrate` holds."""

from alembic import context

from learner.storage.database import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
