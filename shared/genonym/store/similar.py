"""The names that are used in similar contexts, as the last `learn` found them."""

from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from genonym.records import SimilarName
from genonym.store.schema import similar_names
from genonym.store.statements import chunks, insert_rows
from genonym.text.names import name_key


def replace_all(connection: Connection, names: Iterable[SimilarName]) -> None:
    connection.execute(delete(similar_names))
    for chunk in chunks(names):
        insert_rows(connection, similar_names, [{"key": name_key(found.name), **found._asdict()} for found in chunk])


def similar_to(connection: Connection, name: str) -> list[SimilarName]:
    """The most similar first."""
    query = select(*similar_names.c["name", "other", "score"]).where(similar_names.c.key == name_key(name))
    return [SimilarName(*row) for row in connection.execute(query.order_by(similar_names.c.score.desc(), "other"))]
