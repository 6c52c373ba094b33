"""Writes mentions and evidence, and keeps each pair's score derived from the evidence that is stored."""

import hashlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, delete, insert, select, update

from genonym.combiner import PairKey, combine
from genonym.disambiguation.aboutness import genes_of_document
from genonym.passage import Passage
from genonym.records import Document, Evidence, Extractor, Link, Mention, MentionType
from genonym.store.schema import best_scores, contents, evidence, gene_documents, pairs
from genonym.store.statements import Merge, among, chunks, insert_rows, update_rows, upsert

# A pair's ID, an extractor and one of its patterns.
Slot = tuple[int, str, str]
_SLOT_COLUMNS = ("pair_id", "extractor", "pattern")
_BEST_COLUMNS = (*_SLOT_COLUMNS, "score")


def pair_id(key: PairKey) -> int:
    """A hash of the key, so that writers agree on it without asking the database."""
    digest = hashlib.blake2b(f"{key.key_a}\0{key.key_b}\0{key.gene_id}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def pack_mentions(mentions: Sequence[Mention]) -> str | None:
    rows = [(m.start, m.end, int(m.type is MentionType.FAMILY), *m[4:]) for m in mentions]
    return json.dumps(rows, separators=(",", ":")) if rows else None


def as_passage(row: Row[Any]) -> Passage:
    """A row of `contents`, with its mentions unpacked."""
    document = Document(row.doc_id, row.title, row.abstract, row.year)
    text = document.text
    mentions = [_unpack_mention(text, *packed) for packed in (json.loads(row.mentions) if row.mentions else ())]
    return Passage(document, mentions)


def _unpack_mention(
    text: str,
    start: int,
    end: int,
    is_family: int,
    score: float,
    gene_id: int | None,
    family: str | None,
    more_gene_ids: Sequence[int] = (),
    candidates: Sequence[Sequence[Any]] = (),
) -> Mention:
    kind = MentionType.FAMILY if is_family else MentionType.GENE
    links = tuple(map(Link._make, candidates))
    return Mention(start, end, text[start:end], kind, score, gene_id, family, tuple(more_gene_ids), links)


def save_mentions(connection: Connection, found: Mapping[str, Sequence[Mention]]) -> None:
    """Replace these documents' mentions."""
    if without := [doc_id for doc_id, mentions in found.items() if not mentions]:
        cleared = update(contents).where(
            among(connection, contents.c.doc_id, without), contents.c.mentions.is_not(None)
        )
        connection.execute(cleared.values(mentions=None))
    packed = [{"doc_id": doc_id, "mentions": pack_mentions(mentions)} for doc_id, mentions in found.items() if mentions]
    update_rows(connection, contents, packed)


def save_gene_index(connection: Connection, found: Mapping[str, Sequence[Mention]]) -> None:
    """Replace these documents' rows in the index of genes."""
    if not found:
        return
    connection.execute(delete(gene_documents).where(among(connection, gene_documents.c.doc_id, found)))
    rows = [row for doc_id, mentions in found.items() for row in _index_rows(doc_id, mentions)]
    dated = select(*contents.c["doc_id", "year"]).where(among(connection, contents.c.doc_id, found))
    years = {row.doc_id: row.year for row in connection.execute(dated)} if rows else {}
    insert_rows(connection, gene_documents, [row | {"year": years[row["doc_id"]]} for row in rows])


def _index_rows(doc_id: str, mentions: Sequence[Mention]) -> list[dict[str, Any]]:
    return [
        {"doc_id": doc_id, "gene_id": gene_id, "score": score, "names": "\t".join(names)}
        for gene_id, score, names in genes_of_document(mentions)
    ]


def save_evidence(
    connection: Connection, found: Mapping[str, Sequence[Evidence]], bundle: str, *, extractor: str | None = None
) -> None:
    """Replace these documents' evidence, or one extractor's, and score anew every pair that gains or loses any."""
    if not found:
        return
    removed = delete(evidence).where(among(connection, evidence.c.doc_id, found))
    if extractor:
        removed = removed.where(evidence.c.extractor == extractor)
    old = connection.execute(removed.returning(*evidence.c[("doc_id", *_SLOT_COLUMNS)])).all()
    emptied: set[Slot] = {(row.pair_id, row.extractor, row.pattern) for row in old}
    keys = {pair: PairKey("", "", None) for pair, _, _ in emptied}
    gains: dict[Slot, float] = {}
    rows = []
    for doc_id, pieces in found.items():
        for piece in pieces:
            key = PairKey.of(piece)
            keys[pair := pair_id(key)] = key
            slot = (pair, piece.extractor, piece.pattern)
            gains[slot] = max(piece.score, gains.get(slot, 0.0))
            rows.append({"doc_id": doc_id, "pair_id": pair, "bundle": bundle, **piece._asdict()})
            # The gene is stored with the pair.
            del rows[-1]["gene_id"]
    before, after = {(row.doc_id, row.pair_id) for row in old}, {(row["doc_id"], row["pair_id"]) for row in rows}
    gained = _gained_documents(connection, before, after, among_others=bool(extractor))
    insert_rows(connection, evidence, rows)

    # All pairs are locked first, in sorted order; later statements then see other writers' evidence for them.
    # A pair that only loses evidence has its row already, so its blank key is never written.
    pair_ids = sorted(keys)
    blank = {"score": 0.0, "found_at": time.time()}
    locked = [{"id": pair, "documents": gained[pair], **blank, **keys[pair]._asdict()} for pair in pair_ids]
    upsert(connection, pairs, locked, ("documents",), Merge.ADD)
    raised = [dict(zip(_BEST_COLUMNS, (*slot, score), strict=True)) for slot, score in gains.items()]
    upsert(connection, best_scores, raised, ("score",), Merge.GREATER)
    if emptied:
        _refresh_best_scores(connection, emptied)
    for chunk in chunks(pair_ids):
        _write_pair_scores(connection, chunk)


def withdraw(connection: Connection, doc_ids: Collection[str]) -> None:
    """Remove documents' text with all that was found in it."""
    if doc_ids:
        connection.execute(delete(contents).where(among(connection, contents.c.doc_id, doc_ids)))
        save_gene_index(connection, dict.fromkeys(doc_ids, ()))
        save_evidence(connection, dict.fromkeys(doc_ids, ()), "")


def _gained_documents(
    connection: Connection, before: set[tuple[str, int]], after: set[tuple[str, int]], *, among_others: bool
) -> Counter[int]:
    """By how many documents each pair's support changes. Another extractor's evidence may already hold one."""
    changed = before ^ after
    if among_others and changed:
        in_these = among(connection, evidence.c.doc_id, {doc_id for doc_id, _ in changed})
        changed -= set(map(tuple, connection.execute(select(*evidence.c["doc_id", "pair_id"]).where(in_these))))
    gained = Counter(pair for _, pair in changed & after)
    gained.subtract(pair for _, pair in changed & before)
    return gained


def _refresh_best_scores(connection: Connection, slots: set[Slot]) -> None:
    def in_slot(table: Table) -> list[ColumnElement[bool]]:
        return [table.c[name] == bindparam(f"slot_{name}") for name in _SLOT_COLUMNS]

    parameters = [
        {"slot_pair_id": pair, "slot_extractor": extractor, "slot_pattern": pattern}
        for pair, extractor, pattern in sorted(slots)
    ]
    connection.execute(delete(best_scores).where(*in_slot(best_scores)), parameters)
    best = select(*evidence.c[_BEST_COLUMNS]).where(*in_slot(evidence)).order_by(evidence.c.score.desc()).limit(1)
    connection.execute(insert(best_scores).from_select(_BEST_COLUMNS, best), parameters)


def _write_pair_scores(connection: Connection, pair_ids: list[int]) -> None:
    findings = defaultdict(list)
    for row in connection.execute(select(best_scores).where(among(connection, best_scores.c.pair_id, pair_ids))):
        findings[row.pair_id].append((Extractor(row.extractor), row.pattern, row.score))
    rows = []
    for pair, found in findings.items():
        combined, by_extractor = combine(found)
        rows.append({"id": pair, "score": combined} | {name.value: by_extractor.get(name) for name in Extractor})
    update_rows(connection, pairs, rows)
    if unsupported := [pair for pair in pair_ids if pair not in findings]:
        connection.execute(delete(pairs).where(among(connection, pairs.c.id, unsupported)))
