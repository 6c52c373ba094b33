"""Pairs, evidence, look-ups and models as tables."""

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, TextIO

from genonym.disambiguation.gene_models import GeneModels, ModelQuality
from genonym.pairs import Pair
from genonym.records import Extractor
from genonym.reference import Reference
from genonym.reference.species import species_name

if TYPE_CHECKING:
    from genonym.catalog.lookup import Lookup
    from genonym.store.pair_queries import StoredEvidence, StoredPair

Cell = str | int | float | None
Row = dict[str, Cell]

PAIR_COLUMNS = (
    *("name_a", "name_b", "score", "status", "gene_id", "documents"),
    *(extractor.value for extractor in Extractor),
    *("symbol", "tax_id", "new_name", "species", "reference_date"),
)
STORED_PAIR_COLUMNS = (*PAIR_COLUMNS, "review", "reason", "articles", "sentence")
EVIDENCE_COLUMNS = (
    *("doc_id", "name_a", "name_b", "extractor", "score", "pair_score", "start", "end"),
    *("gene_id", "pattern", "sentence", "bundle"),
)
LOOKUP_COLUMNS = (
    *("name", "outcome", "rank", "gene_id", "symbol", "tax_id", "description"),
    *("kind", "matched_name", "source", "probability", "family"),
)
MODEL_COLUMNS = ("gene_id", "symbol", *ModelQuality._fields)
SET_ASIDE_COLUMNS = ("source", "place", "reason")


def pair_row(pair: Pair) -> Row:
    cells = (
        *(pair.name_a, pair.name_b, pair.score, pair.status, pair.gene_id, pair.documents),
        *map(pair.scores.get, Extractor),
        *((pair.gene.symbol, pair.gene.tax_id) if pair.gene else (None, None)),
        *(pair.new_name, species_name(pair.gene.tax_id) if pair.gene else None, pair.reference_date),
    )
    return dict(zip(PAIR_COLUMNS, cells, strict=True))


def stored_pair_row(pair: "StoredPair", sentence: str) -> Row:
    review = {"review": pair.review, "reason": pair.decision.reason if pair.decision else None}
    return (
        pair_row(pair) | review | {"articles": "|".join(source.doc_id for source in pair.sources), "sentence": sentence}
    )


def evidence_row(stored: "StoredEvidence") -> Row:
    found = stored.evidence
    cells = (
        *(stored.doc_id, found.name_a, found.name_b, found.extractor, found.score, stored.pair_score),
        *(found.start, found.end, found.gene_id, found.pattern, stored.sentence, stored.bundle),
    )
    return dict(zip(EVIDENCE_COLUMNS, cells, strict=True))


def lookup_rows(found: "Lookup") -> Iterator[Row]:
    """One for each match, or one without a gene."""
    blank: Row = dict.fromkeys(LOOKUP_COLUMNS) | {"name": found.name, "outcome": found.outcome}
    blank["family"] = found.family.id if found.family else None
    for rank, match in enumerate(found.matches, start=1):
        gene = match.gene
        cells = (rank, gene.id, gene.symbol, gene.tax_id, gene.description, match.kind, match.name, match.source)
        yield blank | dict(zip(LOOKUP_COLUMNS[2:], (*cells, match.probability), strict=False))
    if not found.matches:
        yield blank


def model_rows(models: GeneModels, reference: Reference) -> Iterator[Row]:
    for gene_id, row in models.rows.items():
        gene = reference.gene(gene_id)
        yield {"gene_id": gene_id, "symbol": gene.symbol if gene else None, **models.quality(row)._asdict()}


def write_csv(columns: Sequence[str], rows: Iterable[Row], output: TextIO) -> None:
    # Without the byte order mark, Excel garbles Greek letters.
    output.write("\ufeff")
    _write_delimited(columns, rows, output, ",", "\r\n")


def write_tsv(columns: Sequence[str], rows: Iterable[Row], output: TextIO) -> None:
    _write_delimited(columns, rows, output, "\t", "\n")


def _write_delimited(columns: Sequence[str], rows: Iterable[Row], output: TextIO, separator: str, end: str) -> None:
    writer = csv.writer(output, delimiter=separator, lineterminator=end)
    writer.writerow(columns)
    writer.writerows([_inert(row[column]) for column in columns] for row in rows)


def write_json_rows(columns: Sequence[str], rows: Iterable[Row], output: TextIO) -> None:
    output.writelines(json.dumps({column: row[column] for column in columns}) + "\n" for row in rows)


WRITERS: dict[str, Callable[[Sequence[str], Iterable[Row], TextIO], None]] = {
    "tsv": write_tsv,
    "csv": write_csv,
    "jsonl": write_json_rows,
}


def _inert(cell: Cell) -> Cell:
    """Text on one line, which a spreadsheet will not take for a formula."""
    if not isinstance(cell, str):
        return cell
    line = " ".join(cell.splitlines()).replace("\t", " ")
    return f"'{line}" if line.lstrip().startswith(("=", "+", "-", "@")) else line
