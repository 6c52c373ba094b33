"""The statements whose spelling differs between SQLite and PostgreSQL, or that must stay within their limits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Table

Item = TypeVar("Item")

_CHUNK_SIZE = 500


def chunks(items: Iterable[Item]) -> Iterator[list[Item]]:
    """Pieces small enough for an IN list."""
    rest = iter(items)
    return iter(lambda: list(islice(rest, _CHUNK_SIZE)), [])


def upsert(connection: Connection, table: Table, rows: Sequence[Mapping[str, Any]], update: Iterable[str]) -> None:
    """Insert rows, or set the `update` columns of those that exist. Either way they are locked, in this order."""
    if rows:
        insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
        changes = {name: insert.excluded[name] for name in update}
        connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes), rows)
