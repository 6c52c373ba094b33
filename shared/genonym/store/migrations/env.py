"""Alembic's entry point. `Store` supplies the connection, inside its own transaction."""

from alembic import context

from genonym.store.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
