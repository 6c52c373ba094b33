"""The work that is still owed: batches, their stages, leases and attempts."""

import time
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import ColumnElement, Connection, insert, select, true, update

from genonym.passage import Passage
from genonym.store.results import as_passage
from genonym.store.schema import batches, contents, documents, work

TAGGER = "tagger"
DISAMBIGUATOR = "disambiguator"

MAX_ATTEMPTS = 3
_WHOLE_LEASE_SECONDS = 300


class WorkState(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    # An extractor is done, and its result is on the way to the combiner.
    HANDED_OVER = "handed over"


@dataclass(frozen=True, slots=True)
class Claim:
    """Leave to work on a batch at one stage, or, with no `stage`, at all of them. `attempt` starts at 1."""

    batch_id: int
    stage: str | None
    bundle: str
    attempt: int

    @property
    def is_exhausted(self) -> bool:
        return self.attempt > MAX_ATTEMPTS

    def rows(self) -> ColumnElement[bool]:
        return _rows(self.batch_id, self.stage)


def open_batch(connection: Connection, bundle: str, *, job_id: str | None = None, backfill: bool = False) -> int:
    added = insert(batches).values(bundle=bundle, job_id=job_id, backfill=backfill, created_at=time.time())
    batch_id: int = connection.execute(added.returning(batches.c.id)).scalar_one()
    owe(connection, batch_id, [TAGGER], backfill=backfill)
    return batch_id


def owe(connection: Connection, batch_id: int, stages: Iterable[str], *, backfill: bool) -> None:
    row = {"batch_id": batch_id, "backfill": backfill, "state": WorkState.WAITING, "attempts": 0, "since": time.time()}
    connection.execute(insert(work), [row | {"stage": stage} for stage in stages])


def owed_batches(connection: Connection) -> list[int]:
    return list(connection.scalars(select(batches.c.id).order_by(batches.c.backfill, batches.c.id)))


def is_claimable() -> ColumnElement[bool]:
    has_expired = (work.c.state == WorkState.RUNNING) & (work.c.leased_until < time.time())
    return (work.c.state == WorkState.WAITING) | has_expired


def claim_next(connection: Connection, stage: str, lease_seconds: float) -> Claim | None:
    """Take the stage's most urgent work: new articles before a backfill, and then the oldest."""
    free = select(work.c.batch_id).where(work.c.stage == stage, is_claimable())
    batch_id = connection.scalar(
        free.order_by(work.c.backfill, work.c.batch_id).limit(1).with_for_update(skip_locked=True)
    )
    return None if batch_id is None else _claim(connection, batch_id, stage, lease_seconds, is_claimable())


def claim_handed_over(connection: Connection, batch_id: int, stage: str, lease_seconds: float) -> Claim | None:
    """The combiner takes over an extractor's work, unless another process is at it."""
    return _claim(connection, batch_id, stage, lease_seconds, is_claimable() | (work.c.state == WorkState.HANDED_OVER))


def claim_whole(connection: Connection, batch_id: int, bundle: str) -> Claim | None:
    """Take all stages of a batch under this bundle, whoever holds them: doing work twice changes nothing."""
    connection.execute(update(batches).where(batches.c.id == batch_id).values(bundle=bundle))
    return _claim(connection, batch_id, None, _WHOLE_LEASE_SECONDS, true())


def renew(connection: Connection, claim: Claim, lease_seconds: float) -> None:
    held = update(work).where(claim.rows(), work.c.state == WorkState.RUNNING)
    connection.execute(held.values(leased_until=time.time() + lease_seconds))


def hand_over(connection: Connection, claim: Claim) -> None:
    """The attempt is given back, so that a combiner that is down cannot get sound documents set aside."""
    held = update(work).where(claim.rows(), work.c.state == WorkState.RUNNING)
    connection.execute(held.values(state=WorkState.HANDED_OVER, attempts=work.c.attempts - 1, leased_until=time.time()))


def load_passages(connection: Connection, batch_id: int) -> list[Passage]:
    """The batch's documents that are still current, with the mentions stored so far."""
    query = select(contents).join(documents, documents.c.id == contents.c.doc_id)
    return list(
        map(as_passage, connection.execute(query.where(documents.c.batch_id == batch_id).order_by(documents.c.id)))
    )


def _rows(batch_id: int, stage: str | None) -> ColumnElement[bool]:
    of_batch = work.c.batch_id == batch_id
    return of_batch & (work.c.stage == stage) if stage else of_batch


def _claim(
    connection: Connection, batch_id: int, stage: str | None, lease_seconds: float, condition: ColumnElement[bool]
) -> Claim | None:
    """The attempt is counted before the work starts, so that work which kills its process is counted too."""
    taken = update(work).where(_rows(batch_id, stage), condition)
    taken = taken.values(
        state=WorkState.RUNNING, attempts=work.c.attempts + 1, leased_until=time.time() + lease_seconds
    )
    attempts = connection.scalars(taken.returning(work.c.attempts)).all()
    if not attempts:
        return None
    bundle = connection.execute(select(batches.c.bundle).where(batches.c.id == batch_id)).scalar_one()
    return Claim(batch_id, stage, bundle, max(attempts))
