"""Reads documents and counts from the store."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import Connection, func, select

from genonym.passage import Passage
from genonym.records import BadRecord, Revision
from genonym.store.results import as_passage
from genonym.store.schema import State, contents, documents, pairs, set_aside
from genonym.store.statements import STREAM, chunks

_MAX_SAMPLED_CHARACTERS = 150_000_000


def sample_passages(connection: Connection, count: int) -> list[Passage]:
    """Mined documents with their mentions, chosen by the hash of their text: evenly, and the same each time."""
    chosen = select(documents.c.id).where(documents.c.state == State.DONE)
    doc_ids = connection.scalars(chosen.order_by(documents.c.text_hash, documents.c.id).limit(count)).all()
    sample, characters = [], 0
    for passage in passages(connection, doc_ids):
        sample.append(passage)
        if (characters := characters + len(passage.text)) >= _MAX_SAMPLED_CHARACTERS:
            break
    return sample


def passages(connection: Connection, doc_ids: Iterable[str]) -> Iterator[Passage]:
    """Those of these documents whose text is stored."""
    for chunk in chunks(doc_ids):
        rows = connection.execute(select(contents).where(contents.c.doc_id.in_(chunk)).order_by(contents.c.doc_id))
        yield from map(as_passage, rows.all())


def stored_ids(connection: Connection) -> Iterator[str]:
    """Of the documents that are mined and whose text is kept."""
    query = select(documents.c.id).where(documents.c.state == State.DONE).order_by(documents.c.id)
    return iter(connection.scalars(query, execution_options=STREAM))


def unknown_ids(connection: Connection, doc_ids: Sequence[str]) -> list[str]:
    known = set(connection.scalars(select(documents.c.id).where(documents.c.id.in_(doc_ids))))
    return [doc_id for doc_id in doc_ids if doc_id not in known]


def ids_revised_between(connection: Connection, first: Revision, stop: Revision, after: str) -> list[str]:
    """The next IDs above `after` that are not deleted and whose revision is in the range."""
    in_range = (documents.c.revision >= first.pack()) & (documents.c.revision < stop.pack())
    query = select(documents.c.id).where(documents.c.id > after, documents.c.state != State.DELETED, in_range)
    return list(connection.scalars(query.order_by(documents.c.id).limit(500)))


def count_documents(connection: Connection) -> Counter[State]:
    counts = connection.execute(select(documents.c.state, func.count()).group_by(documents.c.state))
    return Counter({State(state): count for state, count in counts})


def has_texts(connection: Connection) -> bool:
    return connection.scalar(select(contents.c.doc_id).limit(1)) is not None


def count_pairs(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(pairs)).scalar_one()


def all_set_aside(connection: Connection) -> Iterator[BadRecord]:
    query = select(set_aside).order_by(*set_aside.primary_key)
    return (BadRecord(*row) for row in connection.execute(query.execution_options(**STREAM)))
