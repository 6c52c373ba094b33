"""Reads pairs, evidence and counts from the store, in an order that does not depend on how it was filled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, or_, select

from genonym.combiner import PairKey, PairScore
from genonym.pairs import Pair, describe_pair
from genonym.passage import Passage
from genonym.records import BadRecord, Document, Evidence, Extractor, Revision
from genonym.status import StatusJudge
from genonym.store.results import as_passage, pair_id
from genonym.store.schema import State, contents, documents, evidence, pairs, set_aside
from genonym.store.statements import chunks
from genonym.text.names import name_key

CONFIDENT = 0.5

_LONGEST_SYMBOL = 15
# Keeps the summary of a run quick, however large the store.
_MAX_PAIRS_SEARCHED = 50_000
_LONGEST_SAMPLED = 100_000
_STREAM = {"yield_per": 1000}


@dataclass(frozen=True, slots=True)
class StoredEvidence:
    doc_id: str
    evidence: Evidence
    pair_score: float
    sentence: str
    bundle: str


def all_pairs(connection: Connection, judge: StatusJudge, *, min_score: float = 0.0) -> Iterator[Pair]:
    """The best first."""
    return _pairs_where(connection, judge, pairs.c.score >= min_score)


def best_new_names(connection: Connection, judge: StatusJudge, count: int) -> list[Pair]:
    """The best-scoring novel pairs, one for each new name of a gene.

    One-word names come first: a phrase most often only spells out a symbol that is listed.
    """
    symbols: dict[tuple[str, int | None], Pair] = {}
    phrases: dict[tuple[str, int | None], Pair] = {}
    confident = _pairs_where(connection, judge, (pairs.c.score >= CONFIDENT) & pairs.c.gene_id.is_not(None))
    for pair in islice(confident, _MAX_PAIRS_SEARCHED):
        if len(symbols) == count:
            break
        if pair.new_name:
            is_phrase = len(pair.new_name) > _LONGEST_SYMBOL or " " in pair.new_name
            (phrases if is_phrase else symbols).setdefault((name_key(pair.new_name), pair.gene_id), pair)
    return [*symbols.values(), *phrases.values()][:count]


def pairs_of(connection: Connection, judge: StatusJudge, name: str, gene_ids: Collection[int]) -> Iterator[Pair]:
    """The pairs that have the name in any spelling, or that belong to one of the genes."""
    key = name_key(name)
    return _pairs_where(
        connection, judge, or_(pairs.c.key_a == key, pairs.c.key_b == key, pairs.c.gene_id.in_(gene_ids))
    )


def all_evidence(connection: Connection, *, min_score: float = 0.0) -> Iterator[StoredEvidence]:
    """By document and place; `min_score` applies to the pair's score."""
    query = _evidence_query().where(pairs.c.score >= min_score).order_by(*evidence.primary_key)
    for rows in chunks(connection.execute(query.execution_options(**_STREAM))):
        yield from _with_sentences(connection, rows)


def best_evidence(connection: Connection, pair: Pair) -> StoredEvidence:
    """The strongest evidence among that which spells the names as the pair does."""
    names = (pair.name_a, pair.name_b)
    spelled_alike = evidence.c.name_a.in_(names) & evidence.c.name_b.in_(names)
    query = _evidence_query().where(evidence.c.pair_id == pair_id(pair.key))
    query = query.order_by(spelled_alike.desc(), evidence.c.score.desc(), *evidence.primary_key)
    return next(_with_sentences(connection, connection.execute(query.limit(1)).all()))


def sample_passages(connection: Connection, count: int) -> list[Passage]:
    """Mined documents with their mentions, chosen by the hash of their text: evenly, and the same each time."""
    chosen = select(documents.c.id).where(documents.c.state == State.DONE)
    doc_ids = connection.scalars(chosen.order_by(documents.c.text_hash, documents.c.id).limit(count)).all()
    query = select(contents).where(func.length(contents.c.title) + func.length(contents.c.abstract) <= _LONGEST_SAMPLED)
    return [
        as_passage(row)
        for chunk in chunks(doc_ids)
        for row in connection.execute(query.where(contents.c.doc_id.in_(chunk)).order_by(contents.c.doc_id))
    ]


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


def count_pairs(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(pairs)).scalar_one()


def all_set_aside(connection: Connection) -> Iterator[BadRecord]:
    query = select(set_aside).order_by(*set_aside.primary_key)
    return (BadRecord(*row) for row in connection.execute(query.execution_options(**_STREAM)))


def _pairs_where(connection: Connection, judge: StatusJudge, condition: ColumnElement[bool]) -> Iterator[Pair]:
    order = (pairs.c.score.desc(), pairs.c.key_a, pairs.c.key_b, func.coalesce(pairs.c.gene_id, 0))
    for rows in chunks(
        connection.execute(select(pairs).where(condition).order_by(*order).execution_options(**_STREAM))
    ):
        of_these = evidence.c.pair_id.in_([row.id for row in rows])
        names = (evidence.c.pair_id, evidence.c.name_a, evidence.c.name_b)
        spellings: dict[int, Counter[str]] = defaultdict(Counter)
        for pair, name_a, name_b, count in connection.execute(
            select(*names, func.count()).where(of_these).group_by(*names)
        ):
            spellings[pair].update({name_a: count, name_b: count})
        counted = select(evidence.c.pair_id, func.count(evidence.c.doc_id.distinct())).where(of_these)
        document_counts = dict(connection.execute(counted.group_by(evidence.c.pair_id)).all())
        for row in rows:
            scores = {name: score for name in Extractor if (score := getattr(row, name)) is not None}
            key = PairKey(row.key_a, row.key_b, row.gene_id)
            yield describe_pair(key, PairScore(row.score, scores), spellings[row.id], document_counts[row.id], judge)


def _evidence_query() -> Select[Any]:
    columns = (evidence, pairs.c.gene_id, pairs.c.score.label("pair_score"))
    return select(*columns).join(pairs, pairs.c.id == evidence.c.pair_id)


def _with_sentences(connection: Connection, rows: Sequence[Row[Any]]) -> Iterator[StoredEvidence]:
    query = select(*contents.c["doc_id", "title", "abstract"]).where(contents.c.doc_id.in_({r.doc_id for r in rows}))
    texts = {row.doc_id: Document(*row).text for row in connection.execute(query)}
    for row in rows:
        extractor = Extractor(row.extractor)
        found = Evidence(row.name_a, row.name_b, row.gene_id, extractor, row.pattern, row.score, row.start, row.end)
        yield StoredEvidence(row.doc_id, found, row.pair_score, texts[row.doc_id][row.start : row.end], row.bundle)
