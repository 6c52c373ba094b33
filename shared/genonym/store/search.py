"""Finds the stored articles that are about a gene."""

import heapq
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select, true

from genonym.records import Document
from genonym.store import decisions
from genonym.store.schema import contents, gene_documents
from genonym.store.statements import STREAM, among, chunks

_HIT_COLUMNS = gene_documents.c["score", "doc_id", "gene_id", "names"]


class Hit(NamedTuple):
    score: float
    doc_id: str
    gene_id: int
    names: str


@dataclass(frozen=True, slots=True)
class Article:
    """`names` are those under which it names the gene, the commonest first. A user's word makes it `confirmed`."""

    document: Document
    gene_id: int
    score: float
    names: list[str]
    confirmed: bool


@dataclass(frozen=True, slots=True)
class Search:
    gene_ids: Collection[int]
    min_score: float = 0.5
    first_year: int | None = None
    last_year: int | None = None

    def in_years(self, year: ColumnElement[Any]) -> ColumnElement[bool]:
        since, until = self.first_year is not None, self.last_year is not None
        return (year >= self.first_year if since else true()) & (year <= self.last_year if until else true())


def find_articles(
    connection: Connection, search: Search, offset: int = 0, limit: int | None = None
) -> Iterator[Article]:
    """The best first. Users' feedback overrules the scores."""
    said = decisions.all_feedback(connection, search.gene_ids)
    confirmed = {doc_id: gene_id for doc_id, gene_id, is_about in said if is_about}
    stop = None if limit is None else offset + limit
    needed = None if stop is None else stop + len(said)
    streams = [_hits(connection, search, gene_id, needed) for gene_id in _indexed(connection, search.gene_ids)]
    scored = _first_of_each(heapq.merge(*streams, reverse=True), {doc_id for doc_id, _, _ in said})
    hits = heapq.merge(_confirmed_hits(connection, search, confirmed), scored, reverse=True)
    for chunk in chunks(islice(hits, offset, stop)):
        query = select(*contents.c["doc_id", "title", "abstract", "year"])
        rows = connection.execute(query.where(among(connection, contents.c.doc_id, (hit.doc_id for hit in chunk))))
        documents = {row.doc_id: Document(*row) for row in rows}
        for score, doc_id, gene_id, names in chunk:
            yield Article(documents[doc_id], gene_id, score, list(filter(None, names.split("\t"))), doc_id in confirmed)


def names_by_year(connection: Connection, gene_ids: Collection[int], min_score: float) -> Counter[tuple[str, int]]:
    """How many of the gene's articles use each name in each year."""
    grouped = gene_documents.c["names", "year"]
    query = select(gene_documents.c.names, gene_documents.c.year, func.count()).where(
        gene_documents.c.gene_id.in_(gene_ids), gene_documents.c.score >= min_score, gene_documents.c.year.is_not(None)
    )
    counts: Counter[tuple[str, int]] = Counter()
    for names, year, count in connection.execute(query.group_by(*grouped)):
        counts.update({(name, year): count for name in names.split("\t") if name})
    return counts


def _first_of_each(hits: Iterable[Hit], seen: set[str]) -> Iterator[Hit]:
    for hit in hits:
        if hit.doc_id not in seen:
            seen.add(hit.doc_id)
            yield hit


def _indexed(connection: Connection, gene_ids: Collection[int]) -> list[int]:
    """Most of a gene's homologs have no articles, and one statement finds that out."""
    if len(gene_ids) < 3:
        return list(gene_ids)
    exists = (select(gene_documents.c.gene_id).where(gene_documents.c.gene_id == g).limit(1) for g in gene_ids)
    return list(filter(None, connection.execute(select(*(query.scalar_subquery() for query in exists))).one()))


def _hits(connection: Connection, search: Search, gene_id: int, limit: int | None) -> Iterator[Hit]:
    query = select(*_HIT_COLUMNS).where(
        gene_documents.c.gene_id == gene_id,
        gene_documents.c.score >= search.min_score,
        search.in_years(gene_documents.c.year),
    )
    query = query.order_by(gene_documents.c.score.desc(), gene_documents.c.doc_id.desc()).limit(limit)
    rows: Iterator[Row[Any]] = iter(connection.execute(query, None, execution_options={} if limit else STREAM))
    return map(Hit._make, rows)


def _confirmed_hits(connection: Connection, search: Search, confirmed: dict[str, int]) -> list[Hit]:
    if not confirmed:
        return []
    stored = select(contents.c.doc_id).where(
        among(connection, contents.c.doc_id, confirmed), search.in_years(contents.c.year)
    )
    named = select(*_HIT_COLUMNS).where(among(connection, gene_documents.c.doc_id, confirmed))
    names = {(row.doc_id, row.gene_id): row.names for row in connection.execute(named)}
    hits = (
        Hit(1.0, doc_id, confirmed[doc_id], names.get((doc_id, confirmed[doc_id]), ""))
        for doc_id in connection.scalars(stored)
    )
    return sorted(hits, reverse=True)
