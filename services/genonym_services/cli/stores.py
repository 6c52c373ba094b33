"""Opens the store for commands that also work without one."""

from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from genonym.store import Store
from genonym_services.cli.options import DEFAULT_DB


def optional_store(db: str | None, *, required: bool = False) -> AbstractContextManager[Store | None]:
    """The named store, or the default one if it exists."""
    return Store(db or DEFAULT_DB) if db or required or Path(DEFAULT_DB).exists() else nullcontext()
