"""The statements whose spelling differs between SQLite and PostgreSQL, or that must stay within their limits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum
from functools import cache
from importlib import import_module
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    String,
    Table,
    Text,
    and_,
    any_,
    bindparam,
    cast,
    func,
    literal,
    select,
)

Item = TypeVar("Item")
Rows = Sequence[Mapping[str, Any]]

STREAM = {"yield_per": 1000}

_CHUNK_SIZE = 500


class Merge(Enum):
    """What an upsert does with the value that is there: replaces it, keeps the greater, or adds to it."""

    SET, GREATER, ADD = range(3)


def chunks(items: Iterable[Item], first: int = _CHUNK_SIZE) -> Iterator[list[Item]]:
    """Pieces small enough for an IN list. A smaller `first` one spares a reader who wants only a few items."""
    rest, size = iter(items), first
    while chunk := list(islice(rest, size)):
        yield chunk
        size = min(2 * size, _CHUNK_SIZE)


def among(connection: Connection, column: ColumnElement[Any], values: Iterable[Any]) -> ColumnElement[bool]:
    """IN. PostgreSQL gets one array, so that the statement's text is always the same and is parsed once."""
    if connection.dialect.name == "sqlite":
        return column.in_(list(values))
    return column == any_(literal(list(values), _array_of(column)))


def insert_rows(connection: Connection, table: Table, rows: Rows) -> None:
    if rows:
        connection.execute(_insert(connection.dialect.name, table, tuple(rows[0])), _parameters(connection, rows))


def upsert(connection: Connection, table: Table, rows: Rows, update: tuple[str, ...], merge: Merge = Merge.SET) -> None:
    """Insert rows, or set the `update` columns of those that exist. Either way they are locked, in this order."""
    if rows:
        statement = _upsert(connection.dialect.name, table, tuple(rows[0]), update, merge)
        connection.execute(statement, _parameters(connection, rows))


def update_rows(connection: Connection, table: Table, rows: Rows) -> None:
    """Each row holds its primary key and the new values."""
    if rows:
        connection.execute(_update(connection.dialect.name, table, tuple(rows[0])), _parameters(connection, rows))


@cache
def _insert(dialect: str, table: Table, names: tuple[str, ...]) -> Any:
    # Importing the dialect that is not in use would slow every start.
    insert = import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
    values = _new_values(dialect, table, names)
    return insert.values(values) if dialect == "sqlite" else insert.from_select(names, select(*values.values()))


@cache
def _upsert(dialect: str, table: Table, names: tuple[str, ...], update: tuple[str, ...], merge: Merge) -> Any:
    insert = _insert(dialect, table, names)
    changes = {name: insert.excluded[name] for name in update}
    condition = and_(*(new > table.c[name] for name, new in changes.items())) if merge is Merge.GREATER else None
    if merge is Merge.ADD:
        changes = {name: table.c[name] + new for name, new in changes.items()}
    return insert.on_conflict_do_update(index_elements=table.primary_key, set_=changes, where=condition)


@cache
def _update(dialect: str, table: Table, names: tuple[str, ...]) -> Any:
    values = _new_values(dialect, table, names)
    return table.update().where(*[key == values.pop(key.name) for key in table.primary_key]).values(values)


def _new_values(dialect: str, table: Table, names: tuple[str, ...]) -> dict[str, ColumnElement[Any]]:
    """SQLite is quick row by row. PostgreSQL gets each column as one array, and so one statement for all rows."""
    if dialect == "sqlite":
        return {name: bindparam(f"new_{name}", type_=table.c[name].type) for name in names}
    arrays = (cast(bindparam(f"new_{name}"), _array_of(table.c[name])) for name in names)
    unnested = func.unnest(*arrays).table_valued(*names).render_derived()
    return {name: unnested.c[name] for name in names}


def _array_of(column: ColumnElement[Any]) -> ARRAY[Any]:
    # A collation may not stand in an array's type.
    return ARRAY(Text() if isinstance(column.type, String) else column.type)


def _parameters(connection: Connection, rows: Rows) -> Any:
    names = {name: f"new_{name}" for name in rows[0]}
    if connection.dialect.name == "sqlite":
        return [{parameter: row[name] for name, parameter in names.items()} for row in rows]
    return {parameter: [row[name] for row in rows] for name, parameter in names.items()}
