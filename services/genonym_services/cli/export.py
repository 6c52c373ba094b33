"""`genonym export`: the store's results in the formats that other tools read."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TextIO

import typer

from genonym.curation import Review
from genonym.records import Status
from genonym_services.cli.options import (
    DEFAULT_DB,
    Database,
    Home,
    OptionalDatabase,
    Output,
    Since,
    SpeciesList,
    option,
    start_of,
)

if TYPE_CHECKING:
    from genonym.catalog import Catalog
    from genonym.store import Connection
    from genonym.store.pair_queries import PairFilter

app = typer.Typer(no_args_is_help=True, help="Write stored results. Without a filter, every row is written.")

TableFormat = Annotated[Literal["tsv", "csv", "jsonl"], option("--format", help="How to write.")]
MinScore = Annotated[float | None, option("--min-score", min=0.0, max=1.0, help="Leave out pairs that score less.")]
Statuses = Annotated[list[Status] | None, option("--status", help="Only pairs of this status; repeatable.")]
Reviews = Annotated[list[Review] | None, option("--reviewed", help="Only pairs with this decision; repeatable.")]


@app.command()
def pairs(
    db: Database = DEFAULT_DB,
    output_format: Annotated[
        Literal["tsv", "csv", "jsonl", "sssom", "solr", "elasticsearch"], option("--format", help="How to write.")
    ] = "tsv",
    output: Output = "-",
    min_score: MinScore = None,
    status: Statuses = None,
    since: Since = None,
    species: SpeciesList = None,
    reviewed: Reviews = None,
    all_genes: Annotated[bool, option("--all-genes", help="For synonym lists: also genes without a pair.")] = False,
    home: Home = None,
) -> None:
    """Pairs of names, the best first; or for Solr and Elasticsearch, a rule for each gene."""
    from genonym.exports.stored import default_min_score, export_pairs

    wanted = _filter(
        default_min_score(output_format) if min_score is None else min_score, status, since, species, reviewed
    )
    with _exporting(db, home, output) as (connection, catalog, stream):
        export_pairs(connection, catalog, wanted, output_format, stream, all_genes=all_genes)


@app.command()
def evidence(
    db: Database = DEFAULT_DB,
    output_format: TableFormat = "tsv",
    output: Output = "-",
    min_score: MinScore = None,
    status: Statuses = None,
    since: Since = None,
    species: SpeciesList = None,
    reviewed: Reviews = None,
    home: Home = None,
) -> None:
    """One row for each finding of an extractor, with its sentence. Filters apply to its pair."""
    from genonym.exports.stored import export_evidence

    wanted = _filter(min_score, status, since, species, reviewed)
    with _exporting(db, home, output) as (connection, catalog, stream):
        export_evidence(connection, catalog, wanted, output_format, stream)


@app.command()
def annotations(
    db: Database = DEFAULT_DB,
    output_format: Annotated[
        Literal["pubtator", "bioc", "jsonl"], option("--format", help="How to write.")
    ] = "pubtator",
    output: Output = "-",
    min_score: MinScore = None,
    status: Statuses = None,
    since: Since = None,
    species: SpeciesList = None,
    reviewed: Reviews = None,
    home: Home = None,
) -> None:
    """The stored documents with their mentions; with a filter, those that support a pair which passes it."""
    from genonym.exports.stored import export_annotations

    wanted = _filter(min_score, status, since, species, reviewed)
    with _exporting(db, home, output) as (connection, catalog, stream):
        export_annotations(connection, catalog, wanted, output_format, stream)


@app.command()
def models(
    db: OptionalDatabase = None, output_format: TableFormat = "tsv", output: Output = "-", home: Home = None
) -> None:
    """Each gene's model: its training texts, leave-one-out F-measure and break-even threshold."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym_services.cli.stores import reading_catalog

    with reading_catalog(db, home) as (catalog, _), text_output(output, keep=[db or DEFAULT_DB]) as stream:
        rows = tables.model_rows(catalog.stages.gene_models, catalog.reference)
        tables.WRITERS[output_format](tables.MODEL_COLUMNS, rows, stream)


@app.command("set-aside")
def set_aside(db: Database = DEFAULT_DB, output_format: TableFormat = "tsv", output: Output = "-") -> None:
    """The records that could not be mined, and why."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym.store import Store, queries

    with Store(db) as store, store.read() as connection, text_output(output, keep=[store.name]) as stream:
        tables.WRITERS[output_format](tables.SET_ASIDE_COLUMNS, map(asdict, queries.all_set_aside(connection)), stream)


def _filter(
    min_score: float | None,
    statuses: list[Status] | None,
    since: datetime | None,
    species: list[str] | None,
    reviews: list[Review] | None,
) -> "PairFilter":
    from genonym.reference.species import parse_species_list
    from genonym.store.pair_queries import PairFilter

    tax_ids = parse_species_list(species or ())
    return PairFilter(min_score or 0.0, statuses or (), start_of(since), tax_ids, reviews or ())


@contextmanager
def _exporting(db: str, home: Path | None, output: str) -> Iterator[tuple["Connection", "Catalog", TextIO]]:
    from genonym.files import text_output
    from genonym_services.cli.stores import open_catalog

    with (
        open_catalog(db, home) as (catalog, store),
        store.read() as connection,
        text_output(output, keep=[store.name]) as stream,
    ):
        yield connection, catalog, stream
