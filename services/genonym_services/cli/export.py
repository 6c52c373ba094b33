"""`genonym export`: the store's results as tables."""

from dataclasses import asdict
from itertools import starmap
from typing import Annotated, Literal

import typer

from genonym_services.cli.options import DEFAULT_DB, Database, Home, MinScore, Output, option

app = typer.Typer(no_args_is_help=True, help="Write stored results as a table.")

Format = Annotated[Literal["tsv", "jsonl"], option("--format", help="How to write.")]


@app.command()
def pairs(
    db: Database = DEFAULT_DB,
    output_format: Format = "tsv",
    output: Output = "-",
    min_score: MinScore = 0.0,
    home: Home = None,
) -> None:
    """One row for each pair of names, the best first."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym.status import StatusJudge
    from genonym.store import Store, bundles, pair_queries

    with Store(db) as store, store.read() as connection, text_output(output, keep=[store.name]) as stream:
        reference = bundles.reference_for(connection, home)
        found = pair_queries.find_pairs(connection, StatusJudge(reference), pair_queries.PairFilter(min_score))
        tables.WRITERS[output_format](
            tables.STORED_PAIR_COLUMNS,
            starmap(tables.stored_pair_row, pair_queries.with_best_sentences(connection, found)),
            stream,
        )


@app.command()
def evidence(
    db: Database = DEFAULT_DB, output_format: Format = "tsv", output: Output = "-", min_score: MinScore = 0.0
) -> None:
    """One row for each finding of an extractor, with its sentence."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym.store import Store, pair_queries

    with Store(db) as store, store.read() as connection, text_output(output, keep=[store.name]) as stream:
        found = pair_queries.find_evidence(connection, None, pair_queries.PairFilter(min_score))
        tables.WRITERS[output_format](tables.EVIDENCE_COLUMNS, map(tables.evidence_row, found), stream)


@app.command("set-aside")
def set_aside(db: Database = DEFAULT_DB, output_format: Format = "tsv", output: Output = "-") -> None:
    """The records that could not be mined, and why."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym.store import Store, queries

    with Store(db) as store, store.read() as connection, text_output(output, keep=[store.name]) as stream:
        tables.WRITERS[output_format](tables.SET_ASIDE_COLUMNS, map(asdict, queries.all_set_aside(connection)), stream)
