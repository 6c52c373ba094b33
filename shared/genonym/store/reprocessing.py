"""Owes stored documents again: those mined under another bundle, or those that were set aside."""

from collections.abc import Iterator

from sqlalchemy import ColumnElement, func, select, update

from genonym.store.commits import forget_failures
from genonym.store.database import Store
from genonym.store.schema import State, contents, documents
from genonym.store.work import open_batch

_BATCH_DOCUMENTS = 100
_BATCH_CHARACTERS = 1_000_000


def reopen_outdated(store: Store, bundle: str) -> Iterator[int]:
    """Yield each new batch's size. Old results stay readable until the new ones replace them."""
    outdated = documents.c.state.in_((State.DONE, State.PENDING)) & (documents.c.bundle != bundle)
    return _reopen(store, bundle, outdated, _BATCH_DOCUMENTS, backfill=True)


def reopen_set_aside(store: Store, bundle: str) -> Iterator[int]:
    """Each goes alone, so that one which still kills its worker takes no other with it."""
    return _reopen(store, bundle, documents.c.state == State.SET_ASIDE, 1, backfill=False)


def _reopen(store: Store, bundle: str, wanted: ColumnElement[bool], size: int, *, backfill: bool) -> Iterator[int]:
    length = func.length(contents.c.title) + func.length(contents.c.abstract)
    query = select(documents.c.id, length).join(contents, contents.c.doc_id == documents.c.id).where(wanted)
    query = query.order_by(documents.c.id).limit(size).with_for_update(of=documents)
    last = ""
    while True:
        with store.write() as connection:
            doc_ids, characters = [], 0
            for doc_id, text_length in connection.execute(query.where(documents.c.id > last)).all():
                if characters < _BATCH_CHARACTERS:
                    doc_ids.append(doc_id)
                    characters += text_length
            if not doc_ids:
                return
            batch_id = open_batch(connection, bundle, backfill=backfill)
            reopened = update(documents).where(documents.c.id.in_(doc_ids))
            connection.execute(reopened.values(state=State.PENDING, bundle=bundle, batch_id=batch_id))
            forget_failures(connection, doc_ids)
        last = doc_ids[-1]
        yield len(doc_ids)
