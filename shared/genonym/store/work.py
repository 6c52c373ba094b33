"""The work that is still owed: batches, their stages, leases and attempts."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, case, delete, exists, insert, select, update

from genonym.records import BadRecord, Document, Failure, Result
from genonym.store.results import save_evidence, save_mentions
from genonym.store.schema import State, batches, contents, documents, evidence, set_aside, work
from genonym.store.statements import upsert

FIRST_STAGE = "tag"
MAX_ATTEMPTS = 3
LEASE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Claim:
    """The documents of a batch that are still current. `attempt` is 1 the first time."""

    batch_id: int
    attempt: int
    documents: list[Document]


def open_batch(connection: Connection, bundle: str) -> int:
    added = insert(batches).values(bundle=bundle, created_at=time.time()).returning(batches.c.id)
    batch_id: int = connection.execute(added).scalar_one()
    connection.execute(insert(work).values(batch_id=batch_id, stage=FIRST_STAGE, attempts=0))
    return batch_id


def owed_batches(connection: Connection) -> list[int]:
    return list(connection.scalars(select(work.c.batch_id).distinct().order_by(work.c.batch_id)))


def claim(connection: Connection, batch_id: int, bundle: str) -> Claim | BadRecord | None:
    """Count an attempt before the work starts, so that work which kills its process is counted too.

    The batch is pinned to the claimer's bundle. A batch out of attempts gives no claim: it is split into
    single documents or, if it is one, set aside and returned as a bad record.
    """
    counted = update(work).where(work.c.batch_id == batch_id, work.c.stage == FIRST_STAGE)
    counted = counted.values(attempts=work.c.attempts + 1, leased_until=time.time() + LEASE_SECONDS)
    attempt = connection.scalar(counted.returning(work.c.attempts))
    if attempt is None:
        return None
    if attempt > MAX_ATTEMPTS:
        return _give_up(connection, batch_id, bundle)
    connection.execute(update(batches).where(batches.c.id == batch_id).values(bundle=bundle))
    texts = select(contents.c.doc_id, contents.c.title, contents.c.abstract, contents.c.year)
    texts = texts.join(documents, documents.c.id == contents.c.doc_id).where(documents.c.batch_id == batch_id)
    return Claim(batch_id, attempt, [Document(*row) for row in connection.execute(texts.order_by(documents.c.id))])


def finish(connection: Connection, batch_id: int, bundle: str, outcomes: Mapping[str, Result | Failure]) -> bool:
    """Store a batch's outcomes with its "done" mark. False, with nothing changed, if the work is no longer owed."""
    pinned = exists().where(batches.c.id == batch_id, batches.c.bundle == bundle)
    if not connection.execute(delete(work).where(work.c.batch_id == batch_id, pinned)).rowcount:
        return False
    current = {doc_id: outcomes[doc_id] for doc_id in _lock_current(connection, batch_id)}
    results = {doc_id: outcome for doc_id, outcome in current.items() if isinstance(outcome, Result)}
    failures = {doc_id: outcome for doc_id, outcome in current.items() if isinstance(outcome, Failure)}
    save_mentions(connection, {doc_id: result.mentions for doc_id, result in results.items()})
    found = {doc_id: result.evidence for doc_id, result in results.items()}
    save_evidence(connection, found, bundle)
    _set_aside(connection, failures, bundle)
    _close(connection, batch_id, bundle)
    return True


def forget_failures(connection: Connection, doc_ids: Sequence[str]) -> None:
    if doc_ids:
        connection.execute(delete(set_aside).where(set_aside.c.source == "", set_aside.c.place.in_(doc_ids)))


def _lock_current(connection: Connection, batch_id: int) -> list[str]:
    """A revision or deletion takes its document out of the batch, so what is left is current."""
    current = select(documents.c.id).where(documents.c.batch_id == batch_id)
    return list(connection.scalars(current.order_by(documents.c.id).with_for_update()))


def _give_up(connection: Connection, batch_id: int, bundle: str) -> BadRecord | None:
    doc_ids = _lock_current(connection, batch_id)
    culprit = BadRecord("", doc_ids[0], f"its process died {MAX_ATTEMPTS} times") if len(doc_ids) == 1 else None
    if culprit:
        _set_aside(connection, {culprit.place: Failure(culprit.reason)}, bundle)
    else:
        for doc_id in doc_ids:
            alone = open_batch(connection, bundle)
            connection.execute(update(documents).where(documents.c.id == doc_id).values(batch_id=alone))
    connection.execute(delete(work).where(work.c.batch_id == batch_id))
    _close(connection, batch_id, bundle)
    return culprit


def _set_aside(connection: Connection, failures: Mapping[str, Failure], bundle: str) -> None:
    if failures:
        rows = [{"source": "", "place": doc_id, "reason": failure.reason} for doc_id, failure in failures.items()]
        upsert(connection, set_aside, rows, ("reason",))
        failed = update(documents).where(documents.c.id.in_(failures))
        connection.execute(failed.values(state=State.SET_ASIDE, bundle=bundle, batch_id=None))


def _close(connection: Connection, batch_id: int, bundle: str) -> None:
    """A document in which nothing was found keeps only its ID, revision and hash."""
    in_batch = documents.c.batch_id == batch_id
    connection.execute(
        delete(contents).where(
            contents.c.doc_id.in_(select(documents.c.id).where(in_batch)),
            contents.c.mentions.is_(None),
            ~exists().where(evidence.c.doc_id == contents.c.doc_id),
        )
    )
    state = case((exists().where(contents.c.doc_id == documents.c.id), State.DONE), else_=State.NO_GENES)
    connection.execute(update(documents).where(in_batch).values(state=state, bundle=bundle, batch_id=None))
    connection.execute(delete(batches).where(batches.c.id == batch_id))
