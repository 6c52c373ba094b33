"""Stores a stage's results together with its "done" mark, for the documents that are still current.

Each function returns False, with nothing changed, if the claimed work is no longer owed.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Connection, Row, case, delete, exists, select, update

from genonym.records import BadRecord, Evidence, Extractor, Failure, Mention, Result
from genonym.store.results import save_evidence, save_gene_index, save_mentions
from genonym.store.schema import State, batches, contents, documents, evidence, set_aside, work
from genonym.store.statements import among, upsert
from genonym.store.work import DISAMBIGUATOR, MAX_ATTEMPTS, TAGGER, Claim, open_batch, owe

NEXT_STAGES: dict[str | None, Sequence[str]] = {TAGGER: [DISAMBIGUATOR], DISAMBIGUATOR: list(Extractor)}


def commit_whole(connection: Connection, claim: Claim, outcomes: Mapping[str, Result | Failure]) -> bool:
    if not _mark_done(connection, claim):
        return False
    _settle(connection, claim, {doc_id: outcomes[doc_id] for doc_id in _lock_current(connection, claim)})
    _close_if_done(connection, claim)
    return True


def commit_mentions(
    connection: Connection, claim: Claim, outcomes: Mapping[str, Sequence[Mention] | Result | Failure]
) -> bool:
    """Owe the next stages for the documents with mentions as their outcome; the others need no more work."""
    if not (batch := _mark_done(connection, claim)):
        return False
    current = {doc_id: outcomes[doc_id] for doc_id in _lock_current(connection, claim)}
    going_on = {doc_id: found for doc_id, found in current.items() if not isinstance(found, Result | Failure)}
    _settle(connection, claim, {doc_id: end for doc_id, end in current.items() if isinstance(end, Result | Failure)})
    save_mentions(connection, going_on)
    if claim.stage == DISAMBIGUATOR:
        save_gene_index(connection, going_on)
    if going_on:
        owe(connection, claim.batch_id, NEXT_STAGES[claim.stage], backfill=batch.backfill)
    _close_if_done(connection, claim)
    return True


def commit_evidence(connection: Connection, claim: Claim, outcomes: Mapping[str, Sequence[Evidence] | Failure]) -> bool:
    """One extractor's findings; a document that `outcomes` lacks has none."""
    if not _mark_done(connection, claim):
        return False
    current = {doc_id: outcomes.get(doc_id, ()) for doc_id in _lock_current(connection, claim)}
    found = {doc_id: outcome for doc_id, outcome in current.items() if not isinstance(outcome, Failure)}
    save_evidence(connection, found, claim.bundle, extractor=claim.stage)
    _settle(connection, claim, {doc_id: end for doc_id, end in current.items() if isinstance(end, Failure)})
    _close_if_done(connection, claim)
    return True


def give_up(connection: Connection, claim: Claim) -> BadRecord | None:
    """Split a batch that is out of attempts into single documents; if it is one, set it aside and return it."""
    if not (batch := _mark_done(connection, claim)):
        return None
    connection.execute(delete(work).where(work.c.batch_id == claim.batch_id))
    doc_ids = _lock_current(connection, claim)
    culprit = None
    if len(doc_ids) == 1:
        culprit = BadRecord("", doc_ids[0], f"the {claim.stage or 'worker'} died or failed on it {MAX_ATTEMPTS} times")
        _settle(connection, claim, {culprit.place: Failure(culprit.reason)})
    else:
        for doc_id in doc_ids:
            alone = open_batch(connection, claim.bundle, job_id=batch.job_id, backfill=batch.backfill)
            connection.execute(update(documents).where(documents.c.id == doc_id).values(batch_id=alone))
    _close_if_done(connection, claim)
    return culprit


def forget_failures(connection: Connection, doc_ids: Collection[str]) -> None:
    if doc_ids:
        connection.execute(
            delete(set_aside).where(set_aside.c.source == "", among(connection, set_aside.c.place, doc_ids))
        )


def _mark_done(connection: Connection, claim: Claim) -> Row[Any] | None:
    """Locking the batch makes its stages commit in turn, so that exactly one of them is the last."""
    pinned = select(batches).where(batches.c.id == claim.batch_id, batches.c.bundle == claim.bundle)
    batch = connection.execute(pinned.with_for_update()).first()
    return batch if batch and connection.execute(delete(work).where(claim.rows())).rowcount else None


def _lock_current(connection: Connection, claim: Claim) -> list[str]:
    """A revision or deletion takes its document out of the batch, so what is left is current."""
    current = select(documents.c.id).where(documents.c.batch_id == claim.batch_id)
    return list(connection.scalars(current.order_by(documents.c.id).with_for_update()))


def _settle(connection: Connection, claim: Claim, outcomes: Mapping[str, Result | Failure]) -> None:
    """Store final outcomes and take their documents out of the batch. A failed document supports nothing."""
    results = {doc_id: end if isinstance(end, Result) else Result([], []) for doc_id, end in outcomes.items()}
    mentions = {doc_id: result.mentions for doc_id, result in results.items()}
    save_mentions(connection, mentions)
    save_gene_index(connection, mentions)
    save_evidence(connection, {doc_id: result.evidence for doc_id, result in results.items()}, claim.bundle)
    if reasons := {doc_id: end.reason for doc_id, end in outcomes.items() if isinstance(end, Failure)}:
        rows = [{"source": "", "place": doc_id, "reason": reason} for doc_id, reason in reasons.items()]
        upsert(connection, set_aside, rows, ("reason",))
        failed = update(documents).where(among(connection, documents.c.id, reasons))
        connection.execute(failed.values(state=State.SET_ASIDE, bundle=claim.bundle, batch_id=None))
    _release(connection, claim, [doc_id for doc_id in outcomes if doc_id not in reasons])


def _release(connection: Connection, claim: Claim, doc_ids: Collection[str]) -> None:
    """A document in which nothing was found keeps only its ID, revision and hash."""
    if doc_ids:
        has_evidence = exists().where(evidence.c.doc_id == contents.c.doc_id)
        connection.execute(
            delete(contents).where(
                among(connection, contents.c.doc_id, doc_ids), contents.c.mentions.is_(None), ~has_evidence
            )
        )
        state = case((exists().where(contents.c.doc_id == documents.c.id), State.DONE), else_=State.NO_GENES)
        released = update(documents).where(among(connection, documents.c.id, doc_ids))
        connection.execute(released.values(state=state, bundle=claim.bundle, batch_id=None))


def _close_if_done(connection: Connection, claim: Claim) -> None:
    if not connection.scalar(select(exists().where(work.c.batch_id == claim.batch_id))):
        _release(connection, claim, _lock_current(connection, claim))
        connection.execute(delete(batches).where(batches.c.id == claim.batch_id))
