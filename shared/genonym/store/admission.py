"""Takes records into the store: the latest revision wins, and new text becomes owed work."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import Connection, Row, select

from genonym.records import BadRecord, Deletion, Document, Record
from genonym.store.results import withdraw
from genonym.store.schema import State, contents, documents, set_aside
from genonym.store.statements import upsert
from genonym.store.work import forget_failures, open_batch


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


def admit(connection: Connection, records: Sequence[Record], bundle: str) -> Admission:
    bad = [record for record in records if isinstance(record, BadRecord)]
    latest = _latest(record for record in records if not isinstance(record, BadRecord))
    fates = Counter({Fate.SET_ASIDE: len(bad), Fate.SUPERSEDED: len(records) - len(bad) - len(latest)})
    stored = _lock(connection, [record.id for record in latest])

    rows, owed, outdated = [], [], []
    for record in latest:
        row, text_hash = stored[record.id], _text_hash(record)
        fate = _fate(record, row, text_hash, bundle)
        fates[fate] += 1
        if fate is Fate.SUPERSEDED:
            continue
        if row.text_hash not in (None, text_hash):
            outdated.append(record.id)
        new = row._asdict() | {"revision": max(record.revision.pack(), row.revision), "text_hash": text_hash}
        if fate is Fate.ADMITTED and isinstance(record, Document):
            owed.append(record)
            new |= {"state": State.PENDING, "bundle": bundle}
        elif fate is not Fate.UNCHANGED:
            state = State.DELETED if fate is Fate.DELETED else State.RETRACTED
            new |= {"state": state, "bundle": None, "batch_id": None}
        if new != row._asdict():
            rows.append(new)

    withdraw(connection, outdated)
    forget_failures(
        connection, [row["id"] for row in rows if row["state"] != stored[row["id"]].state == State.SET_ASIDE]
    )
    batch_id = open_batch(connection, bundle) if owed else None
    owed_ids = {document.id for document in owed}
    rows = [row | {"batch_id": batch_id} if row["id"] in owed_ids else row for row in rows]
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
    return {row.id: row for row in connection.execute(select(documents).where(documents.c.id.in_(ids)))}


def _fate(record: Document | Deletion, row: Row[Any], text_hash: bytes | None, bundle: str) -> Fate:
    has_current_text = text_hash is not None and text_hash == row.text_hash
    if record.revision.pack() < row.revision and not has_current_text:
        return Fate.SUPERSEDED
    if isinstance(record, Deletion):
        return Fate.DELETED
    if record.retracted:
        return Fate.RETRACTED
    return Fate.UNCHANGED if has_current_text and bundle == row.bundle else Fate.ADMITTED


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
