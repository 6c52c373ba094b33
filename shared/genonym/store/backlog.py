"""Looks at the owed work as a whole: for the sweeper, for metrics and for `genonym status`."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, case, func, select, update

from genonym.store.schema import batches, set_aside, work
from genonym.store.work import WorkState, is_claimable

COMBINER = "combiner"


@dataclass(frozen=True, slots=True)
class StageBacklog:
    """Counts of batches. `claimable` ones have no worker: they wait, or their lease has expired."""

    owed: int = 0
    claimable: int = 0
    oldest_seconds: float = 0.0


def backlog_by_stage(connection: Connection) -> dict[str, StageBacklog]:
    """The age is that of the oldest new work, since a backfill is meant to wait."""
    is_handed_over = work.c.state == WorkState.HANDED_OVER
    rows = select(
        case((is_handed_over, COMBINER), else_=work.c.stage).label("stage"),
        case((is_claimable(), 1), else_=0).label("claimable"),
        case((~work.c.backfill, work.c.since)).label("since"),
    ).subquery()
    totals = select(rows.c.stage, func.count(), func.sum(rows.c.claimable), func.min(rows.c.since)).group_by(
        rows.c.stage
    )
    now = time.time()
    return {
        stage: StageBacklog(owed, claimable, max(now - (since or now), 0.0))
        for stage, owed, claimable, since in connection.execute(totals)
    }


def count_batches(connection: Connection, *, backfill: bool) -> int:
    return connection.execute(select(func.count()).where(batches.c.backfill == backfill)).scalar_one()


def count_set_aside(connection: Connection) -> tuple[int, int]:
    """Documents on which a stage failed, and records that could not be read."""
    counts = select(func.count(case((set_aside.c.source == "", 1))), func.count()).select_from(set_aside)
    failed, total = connection.execute(counts).one()
    return failed, total - failed


def recall_handed_over(connection: Connection, seconds: float) -> int:
    """Owe an extractor's work again where its result has not reached a combiner within `seconds`."""
    late = (work.c.state == WorkState.HANDED_OVER) & (work.c.leased_until < time.time() - seconds)
    return connection.execute(update(work).where(late).values(state=WorkState.WAITING)).rowcount
