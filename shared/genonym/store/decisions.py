"""Curators' decisions on names, and users' feedback on articles."""

import time
from collections.abc import Collection
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select

from genonym.curation import Decision, Feedback, Review
from genonym.store.schema import decisions, feedback
from genonym.store.statements import among, upsert
from genonym.text.names import name_key

DECIDED_GENES = select(decisions.c.gene_id)

_COLUMNS = decisions.c["name", "gene_id", "verdict", "partner", "reason", "decided_at"]


def decide(connection: Connection, decision: Decision) -> Decision:
    """Earlier decisions on the name stay below this one, for `undo`."""
    decision = replace(decision, decided_at=time.time())
    connection.execute(insert(decisions).values(key=name_key(decision.name), **asdict(decision)))
    return decision


def undo(connection: Connection, name: str | None = None, gene_id: int | None = None) -> Decision | None:
    """Take back and return the latest decision on this name and gene, or on any."""
    latest = select(func.max(decisions.c.id))
    if name is not None:
        latest = latest.where(decisions.c.key == name_key(name))
    if gene_id is not None:
        latest = latest.where(decisions.c.gene_id == gene_id)
    row = connection.execute(delete(decisions).where(decisions.c.id == latest.scalar_subquery()).returning(*_COLUMNS))
    return next(map(_decision, row.all()), None)


def current(connection: Connection, keys: Collection[str] | None = None) -> dict[tuple[str, int | None], Decision]:
    """The decisions that stand, by normalised name and gene: all, or those on these names."""
    query = select(*_COLUMNS).order_by(decisions.c.id)
    if keys is not None:
        query = query.where(among(connection, decisions.c.key, keys))
    return {(name_key(row.name), row.gene_id): _decision(row) for row in connection.execute(query)}


def last_change(connection: Connection) -> tuple[int, int | None]:
    """Differs whenever the decisions do, since IDs are never reused."""
    count, latest = connection.execute(select(func.count(), func.max(decisions.c.id))).one()
    return count, latest


def give_feedback(connection: Connection, given: Feedback) -> None:
    upsert(connection, feedback, [given._asdict()], ("is_about",))


def withdraw_feedback(connection: Connection, doc_id: str, gene_id: int) -> bool:
    removed = delete(feedback).where(feedback.c.doc_id == doc_id, feedback.c.gene_id == gene_id)
    return bool(connection.execute(removed).rowcount)


def all_feedback(connection: Connection, gene_ids: Collection[int] | None = None) -> list[Feedback]:
    query = select(*feedback.c["doc_id", "gene_id", "is_about"]).order_by(*feedback.primary_key)
    if gene_ids is not None:
        query = query.where(feedback.c.gene_id.in_(gene_ids))
    return [Feedback(*row) for row in connection.execute(query)]


def _decision(row: Row[Any]) -> Decision:
    return Decision(**{**row._asdict(), "verdict": Review(row.verdict)})
