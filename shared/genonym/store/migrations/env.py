"""Alembic's entry point. `Store` supplies the connection, inside its own transaction."""

from alembic import context

from genonym.store.schema import version

context.configure(connection=context.config.attributes["connection"], version_table=version.name)
context.run_migrations()
