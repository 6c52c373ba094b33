"""The database: documents, the work still owed on them, and what was found."""

from sqlalchemy import Connection

from genonym.store.database import Store

__all__ = ["Connection", "Store"]
