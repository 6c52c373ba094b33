"""Reads pairs and their evidence, in an order that does not depend on how the store was filled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, or_, select

from genonym.combiner import PairKey, PairScore
from genonym.curation import Decision, Review
from genonym.pairs import Pair, describe_pair
from genonym.records import Document, Evidence, Extractor, Status
from genonym.status import StatusJudge
from genonym.store import decisions
from genonym.store.schema import best_scores, contents, evidence, pairs
from genonym.store.statements import STREAM, among, chunks
from genonym.text.names import name_key

CONFIDENT = 0.5

# A pair is described from this much of its evidence, so that a famous one costs no more than another.
_SAMPLE_SIZE = 20
_MAX_SOURCES = 5
_FIRST_CHUNK = 50
_SAMPLE_COLUMNS = evidence.c["pair_id", "doc_id", "start", "end", "name_a", "name_b", "score"]
_BEST_SLOT = (
    select(*best_scores.c["extractor", "pattern"])
    .where(best_scores.c.pair_id == bindparam("pair_id"))
    .order_by(best_scores.c.score.desc(), *best_scores.primary_key)
    .limit(1)
)
_BEST_IN_SLOT = (
    select(*_SAMPLE_COLUMNS)
    .where(*(evidence.c[name] == bindparam(name) for name in ("pair_id", "extractor", "pattern")))
    .order_by(evidence.c.score.desc(), evidence.c.doc_id.desc(), evidence.c.start.desc())
    .limit(_SAMPLE_SIZE)
)


class Source(NamedTuple):
    """A sentence that supports a pair, and how it spells the names."""

    doc_id: str
    start: int
    end: int
    name_a: str
    name_b: str


@dataclass(frozen=True, slots=True)
class StoredPair(Pair):
    """`sources` has the best sentence of each of its best articles. `found_at` is when the store first had it."""

    id: int
    found_at: float
    sources: Sequence[Source]
    decision: Decision | None

    @property
    def review(self) -> Review:
        return Review(self.decision.verdict) if self.decision else Review.UNREVIEWED


@dataclass(frozen=True, slots=True)
class StoredEvidence:
    doc_id: str
    evidence: Evidence
    pair_score: float
    sentence: str
    bundle: str


@dataclass(frozen=True, slots=True)
class PairFilter:
    """An empty collection allows all. Given `names` or `gene_ids`, a pair must have one of either."""

    min_score: float = 0.0
    statuses: Collection[Status] = ()
    since: float | None = None
    tax_ids: Collection[int] = ()
    reviews: Collection[Review] = ()
    names: Collection[str] = ()
    gene_ids: Collection[int] = ()

    def conditions(self) -> list[ColumnElement[bool]]:
        is_named, is_decided = self.names or self.gene_ids, self.reviews and Review.UNREVIEWED not in self.reviews
        # The sum keeps the database from walking its index of scores when another is far narrower.
        is_narrow = is_named or is_decided or self.since is not None
        conditions = [(pairs.c.score + 0 if is_narrow else pairs.c.score) >= self.min_score]
        if self.since is not None:
            conditions.append(pairs.c.found_at >= self.since)
        if is_decided:
            conditions.append(pairs.c.gene_id.in_(decisions.DECIDED_GENES))
        if self.tax_ids or (self.statuses and Status.UNLINKED not in self.statuses):
            conditions.append(pairs.c.gene_id.is_not(None))
        if is_named:
            keys = list(map(name_key, self.names))
            conditions.append(or_(pairs.c.key_a.in_(keys), pairs.c.key_b.in_(keys), pairs.c.gene_id.in_(self.gene_ids)))
        return conditions

    def allows(self, pair: StoredPair) -> bool:
        return (
            (not self.statuses or pair.status in self.statuses)
            and (not self.tax_ids or (pair.gene is not None and pair.gene.tax_id in self.tax_ids))
            and (not self.reviews or pair.review in self.reviews)
        )


def find_pairs(connection: Connection, judge: StatusJudge, wanted: PairFilter) -> Iterator[StoredPair]:
    """The best first."""
    order = (pairs.c.score.desc(), pairs.c.key_a, pairs.c.key_b, func.coalesce(pairs.c.gene_id, 0))
    query = select(pairs).where(*wanted.conditions()).order_by(*order)
    rows: Iterable[Row[Any]] = connection.execute(query, None, execution_options=STREAM)
    if wanted.statuses and {Status.KNOWN, Status.VARIANT}.isdisjoint(wanted.statuses):
        rows = (row for row in rows if not judge.lists_both(row.key_a, row.key_b, row.gene_id))
    for chunk in chunks(rows, first=_FIRST_CHUNK):
        yield from filter(wanted.allows, _describe(connection, judge, chunk))


def new_names(connection: Connection, judge: StatusJudge, wanted: PairFilter) -> Iterator[StoredPair]:
    """The best pair for each new name of a gene."""
    seen = set()
    for pair in find_pairs(connection, judge, replace(wanted, statuses=[Status.NOVEL])):
        if (name := (name_key(pair.new_name or ""), pair.gene_id)) not in seen:
            seen.add(name)
            yield pair


def pair_by_id(connection: Connection, judge: StatusJudge, pair_id: int) -> StoredPair | None:
    return next(
        _describe(connection, judge, connection.execute(select(pairs).where(pairs.c.id == pair_id)).all()), None
    )


def sentences(connection: Connection, sources: Collection[Source]) -> dict[Source, str]:
    texts = _texts(connection, {source.doc_id for source in sources})
    return {source: texts[source.doc_id][source.start : source.end] for source in sources}


def with_best_sentences(connection: Connection, found: Iterable[StoredPair]) -> Iterator[tuple[StoredPair, str]]:
    for chunk in chunks(found):
        texts = sentences(connection, [pair.sources[0] for pair in chunk])
        yield from ((pair, texts[pair.sources[0]]) for pair in chunk)


def find_evidence(connection: Connection, judge: StatusJudge, wanted: PairFilter) -> Iterator[StoredEvidence]:
    """By document and place."""
    is_judged = wanted.statuses or wanted.tax_ids or wanted.reviews
    allowed = {pair.id for pair in find_pairs(connection, judge, wanted)} if is_judged else None
    query = _EVIDENCE.where(*wanted.conditions()).order_by(*evidence.primary_key)
    rows = connection.execute(query, None, execution_options=STREAM)
    for chunk in chunks(row for row in rows if allowed is None or row.pair_id in allowed):
        yield from _with_sentences(connection, chunk)


def evidence_in(connection: Connection, doc_ids: Collection[str]) -> Mapping[str, list[Evidence]]:
    found = defaultdict(list)
    query = _EVIDENCE.where(among(connection, evidence.c.doc_id, doc_ids)).order_by(*evidence.primary_key)
    for row in connection.execute(query):
        found[row.doc_id].append(_as_evidence(row))
    return found


def evidence_of(connection: Connection, pair_id: int, offset: int, limit: int) -> list[StoredEvidence]:
    """Extractor by extractor and pattern by pattern, the best first."""
    order = (column.desc() for column in evidence.c["extractor", "pattern", "score", "doc_id", "start"])
    query = _EVIDENCE.where(evidence.c.pair_id == pair_id).order_by(*order).offset(offset).limit(limit)
    return list(_with_sentences(connection, connection.execute(query).all()))


_EVIDENCE = select(evidence, pairs.c.gene_id, pairs.c.score.label("pair_score")).join(
    pairs, pairs.c.id == evidence.c.pair_id
)


def _describe(connection: Connection, judge: StatusJudge, rows: Sequence[Row[Any]]) -> Iterator[StoredPair]:
    samples = _sample_evidence(connection, rows)
    decided = decisions.current(connection, {key for row in rows for key in (row.key_a, row.key_b)})
    for row in rows:
        sample = sorted(samples[row.id], key=lambda found: (-found.score, *found))
        spellings = Counter(name for found in sample for name in (found.name_a, found.name_b))
        scores = {name: score for name in Extractor if (score := getattr(row, name)) is not None}
        key = PairKey(row.key_a, row.key_b, row.gene_id)
        pair = describe_pair(key, PairScore(row.score, scores), spellings, row.documents, judge)
        best: dict[str, Source] = {}
        for found in sample:
            best.setdefault(found.doc_id, Source._make(found[1:6]))
        decision = decided.get((name_key(pair.new_name), pair.gene_id)) if pair.new_name else None
        sources = list(islice(best.values(), _MAX_SOURCES))
        yield StoredPair(**_fields(pair), id=row.id, found_at=row.found_at, sources=sources, decision=decision)


def _sample_evidence(connection: Connection, rows: Sequence[Row[Any]]) -> Mapping[int, list[Row[Any]]]:
    samples = defaultdict(list)
    rare = among(connection, evidence.c.pair_id, (row.id for row in rows if row.documents <= _SAMPLE_SIZE))
    for found in connection.execute(select(*_SAMPLE_COLUMNS).where(rare)):
        samples[found.pair_id].append(found)
    for row in rows:
        if row.documents > _SAMPLE_SIZE:
            slot = connection.execute(_BEST_SLOT, {"pair_id": row.id}).one()
            samples[row.id] += connection.execute(_BEST_IN_SLOT, {"pair_id": row.id, **slot._asdict()})
    return samples


def _fields(pair: Pair) -> dict[str, Any]:
    return {field.name: getattr(pair, field.name) for field in fields(pair)}


def _texts(connection: Connection, doc_ids: Collection[str]) -> dict[str, str]:
    query = select(*contents.c["doc_id", "title", "abstract"]).where(among(connection, contents.c.doc_id, doc_ids))
    return {row.doc_id: Document(*row).text for row in connection.execute(query)}


def _with_sentences(connection: Connection, rows: Sequence[Row[Any]]) -> Iterator[StoredEvidence]:
    texts = _texts(connection, {row.doc_id for row in rows})
    for row in rows:
        sentence = texts[row.doc_id][row.start : row.end]
        yield StoredEvidence(row.doc_id, _as_evidence(row), row.pair_score, sentence, row.bundle)


def _as_evidence(row: Row[Any]) -> Evidence:
    extractor = Extractor(row.extractor)
    return Evidence(row.name_a, row.name_b, row.gene_id, extractor, row.pattern, row.score, row.start, row.end)
