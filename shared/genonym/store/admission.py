"""Takes records into the store: the latest revision wins, and new text becomes owed work."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, select

from genonym.records import BadRecord, Deletion, Document, Record
from genonym.store.commits import forget_failures
from genonym.store.results import withdraw
from genonym.store.schema import State, contents, documents, set_aside
from genonym.store.statements import among, upsert
from genonym.store.work import open_batch


class Fate(StrEnum):
    ADMITTED = "admitted"
    UNCHANGED = "unchanged"
    SUPERSEDED = "superseded"
    RETRACTED = "retracted"
    DELETED = "deleted"
    SET_ASIDE = "set aside"


@dataclass(frozen=True, slots=True)
class Admission:
    """`batch_id` names the new work, if there is any."""

    batch_id: int | None
    fates: Counter[Fate]


def admit(
    connection: Connection, records: Sequence[Record], bundle: str, *, job_id: str | None = None, backfill: bool = False
) -> Admission:
    bad = [record for record in records if isinstance(record, BadRecord)]
    latest = _latest(record for record in records if not isinstance(record, BadRecord))
    fates = Counter({Fate.SET_ASIDE: len(bad), Fate.SUPERSEDED: len(records) - len(bad) - len(latest)})
    stored = _lock(connection, [record.id for record in latest])

    judged = [(record, _fate(record, stored[record.id], bundle)) for record in latest]
    fates.update(fate for _, fate in judged)
    current = [(record, fate) for record, fate in judged if fate is not Fate.SUPERSEDED]
    owed = [record for record, fate in current if fate is Fate.ADMITTED and isinstance(record, Document)]
    batch_id = open_batch(connection, bundle, job_id=job_id, backfill=backfill) if owed else None

    rows = [_new_row(record, fate, stored[record.id], bundle, batch_id) for record, fate in current]
    rows = [row for row in rows if row != stored[row["id"]]._asdict()]
    withdraw(connection, [row["id"] for row in rows if stored[row["id"]].text_hash not in (None, row["text_hash"])])
    was_set_aside = (row for row in rows if stored[row["id"]].state == State.SET_ASIDE)
    forget_failures(connection, [row["id"] for row in was_set_aside if row["state"] != State.SET_ASIDE])
    upsert(connection, documents, rows, ("revision", "text_hash", "state", "bundle", "batch_id"))
    texts = [{"doc_id": d.id, "year": d.year, "title": d.title, "abstract": d.abstract} for d in owed]
    upsert(connection, contents, texts, ("year",))
    upsert(connection, set_aside, _bad_rows(bad), ("reason",))
    return Admission(batch_id, +fates)


def _latest(records: Iterable[Document | Deletion]) -> list[Document | Deletion]:
    ordered = sorted(records, key=lambda record: (record.id, record.revision))
    return list({record.id: record for record in ordered}.values())


def _lock(connection: Connection, ids: list[str]) -> dict[str, Row[Any]]:
    """Unseen IDs get a row below every revision, so that two writers of one ID take turns."""
    blanks = [{"id": doc_id, "revision": b"", "state": State.DELETED} for doc_id in ids]
    upsert(connection, documents, blanks, ("id",))
    return {row.id: row for row in connection.execute(select(documents).where(among(connection, documents.c.id, ids)))}


def _fate(record: Document | Deletion, row: Row[Any], bundle: str) -> Fate:
    has_current_text = row.text_hash is not None and _text_hash(record) == row.text_hash
    if record.revision.pack() < row.revision and not has_current_text:
        return Fate.SUPERSEDED
    if isinstance(record, Deletion):
        return Fate.DELETED
    if record.retracted:
        return Fate.RETRACTED
    return Fate.UNCHANGED if has_current_text and bundle == row.bundle else Fate.ADMITTED


def _new_row(
    record: Document | Deletion, fate: Fate, old: Row[Any], bundle: str, batch_id: int | None
) -> dict[str, Any]:
    row: dict[str, Any] = old._asdict() | {"revision": max(record.revision.pack(), old.revision)}
    if fate is Fate.UNCHANGED:
        return row
    if fate is Fate.ADMITTED:
        return row | {"state": State.PENDING, "text_hash": _text_hash(record), "bundle": bundle, "batch_id": batch_id}
    state = State.DELETED if fate is Fate.DELETED else State.RETRACTED
    return row | {"state": state, "text_hash": None, "bundle": None, "batch_id": None}


def _text_hash(record: Document | Deletion) -> bytes | None:
    """None for a record that leaves no text in the store."""
    if isinstance(record, Deletion) or record.retracted:
        return None
    content = f"{record.year}\0{record.title}\0{record.abstract}"
    return hashlib.blake2b(content.encode(), digest_size=16).digest()


def _bad_rows(bad: Iterable[BadRecord]) -> list[dict[str, str]]:
    # A file's name may hold bytes that are not UTF-8.
    reasons = {(record.source.encode(errors="replace").decode(), record.place): record.reason for record in bad}
    return [{"source": source, "place": place, "reason": why} for (source, place), why in sorted(reasons.items())]
