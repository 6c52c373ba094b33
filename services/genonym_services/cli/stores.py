"""Opens the store, and the catalog over it, for commands that also work without one."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from genonym.catalog import Catalog
from genonym.store import Connection, Store
from genonym_services.cli.options import DEFAULT_DB


def optional_store(db: str | None, *, required: bool = False) -> AbstractContextManager[Store | None]:
    """The named store, or the default one if it exists."""
    return Store(db or DEFAULT_DB) if db or required or Path(DEFAULT_DB).exists() else nullcontext()


@contextmanager
def reading_catalog(db: str | None, home: Path | None) -> Iterator[tuple[Catalog, Connection | None]]:
    with optional_store(db) as store, store.read() if store else nullcontext() as connection:
        yield Catalog.open(connection, home), connection


@contextmanager
def open_catalog(db: str, home: Path | None, *, create: bool = False) -> Iterator[tuple[Catalog, Store]]:
    with Store(db, create=create) as store:
        with store.read() as connection:
            catalog = Catalog.open(connection, home)
        yield catalog, store
