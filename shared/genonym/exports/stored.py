"""Streams what a store holds in each of its formats. The command and the HTTP API both export through here."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, starmap
from typing import TextIO

from genonym.annotator import Annotation, describe
from genonym.catalog import Catalog
from genonym.exports import annotations, search_engines, sssom, tables
from genonym.records import Result
from genonym.reference.species import HUMAN
from genonym.store import Connection, pair_queries, queries
from genonym.store.pair_queries import CONFIDENT, PairFilter
from genonym.store.statements import chunks

_RULE_WRITERS = {"solr": search_engines.write_solr, "elasticsearch": search_engines.write_elasticsearch}


def default_min_score(output_format: str) -> float:
    """A synonym list has no place for a score, so doubtful pairs stay out of it unless they are asked for."""
    return CONFIDENT if output_format in _RULE_WRITERS else 0.0


def export_pairs(
    connection: Connection,
    catalog: Catalog,
    wanted: PairFilter,
    output_format: str,
    output: TextIO,
    *,
    all_genes: bool = False,
) -> None:
    if output_format in _RULE_WRITERS:
        wanted = replace(wanted, tax_ids=wanted.tax_ids or [HUMAN])
        pairs, species = catalog.pairs(connection, wanted), wanted.tax_ids if all_genes else ()
        rules = search_engines.synonym_rules(catalog.reference, catalog.stages.candidates, pairs, species)
        _RULE_WRITERS[output_format](rules, output)
    elif output_format == "sssom":
        sssom.write_sssom(catalog.pairs(connection, wanted), output)
    else:
        rows = starmap(
            tables.stored_pair_row, pair_queries.with_best_sentences(connection, catalog.pairs(connection, wanted))
        )
        tables.WRITERS[output_format](tables.STORED_PAIR_COLUMNS, rows, output)


def export_evidence(
    connection: Connection, catalog: Catalog, wanted: PairFilter, output_format: str, output: TextIO
) -> None:
    found = pair_queries.find_evidence(connection, catalog.judge, wanted)
    tables.WRITERS[output_format](tables.EVIDENCE_COLUMNS, map(tables.evidence_row, found), output)


def export_annotations(
    connection: Connection, catalog: Catalog, wanted: PairFilter, output_format: str, output: TextIO
) -> None:
    """All stored documents, or with any filter those that support a pair which passes it."""
    doc_ids: Iterator[str] = queries.stored_ids(connection)
    if wanted != PairFilter():
        doc_ids = (
            doc_id
            for doc_id, _ in groupby(e.doc_id for e in pair_queries.find_evidence(connection, catalog.judge, wanted))
        )
    annotations.WRITERS[output_format](_annotations(connection, catalog, doc_ids), output)


def _annotations(connection: Connection, catalog: Catalog, doc_ids: Iterator[str]) -> Iterator[Annotation]:
    for chunk in chunks(doc_ids):
        evidence = pair_queries.evidence_in(connection, chunk)
        for passage in queries.passages(connection, chunk):
            yield describe(
                passage.document, Result(list(passage.mentions), evidence[passage.document.id]), catalog.judge
            )
