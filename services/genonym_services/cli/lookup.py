"""`genonym lookup`: the genes that names stand for."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from genonym import GenonymError
from genonym_services.cli.options import Home, OneSpecies, OptionalDatabase, Output, option
from genonym_services.cli.terminal import console, printable

if TYPE_CHECKING:
    from genonym.catalog.lookup import Lookup


def lookup(
    names: Annotated[
        list[str] | None, typer.Argument(metavar="NAME...", help="Names or Gene IDs; - reads one from each input line.")
    ] = None,
    file: Annotated[Path | None, option("--file", help="A list of names, or a table with a column `name`.")] = None,
    context: Annotated[str | None, option("--context", help="The text in which the names are used.")] = None,
    species: OneSpecies = "human",
    output_format: Annotated[
        Literal["text", "tsv", "csv", "jsonl"] | None, option("--format", help="By default text, or tsv for a file.")
    ] = None,
    output: Output = "-",
    db: OptionalDatabase = None,
    home: Home = None,
) -> None:
    """Rank the genes that each name may mean, and say whether it is ambiguous."""
    from genonym.exports import tables
    from genonym.files import text_output
    from genonym.readers.lists import read_names
    from genonym.reference.species import parse_species
    from genonym_services.cli.stores import reading_catalog

    wanted = [name.strip() for given in names or () for name in (sys.stdin if given == "-" else [given])]
    wanted = [*filter(None, wanted), *(read_names(file) if file else ())]
    if not wanted:
        raise GenonymError("give a name, or a list with --file")
    with reading_catalog(db, home) as (catalog, connection):
        found = catalog.look_up(connection, wanted, parse_species(species), context)
        if output == "-" and output_format in (None, "text"):
            _show(found)
            return
        with text_output(output, keep=map(str, filter(None, (file, db)))) as stream:
            rows = (row for result in found for row in tables.lookup_rows(result))
            tables.WRITERS.get(output_format or "", tables.write_tsv)(tables.LOOKUP_COLUMNS, rows, stream)


def _show(results: Iterable["Lookup"]) -> None:
    from genonym_services.cli.reports import gene_label

    for result in results:
        lines = [f"{result.name}: {result.outcome}{f' {result.family.id}' if result.family else ''}"]
        for match in result.matches:
            chance = "" if match.probability is None else f"{match.probability:.2f}  "
            lines.append(f"  {chance}{gene_label(match.gene)} {match.gene.description}  [{match.kind}; {match.source}]")
        console.file.write("".join(printable(line) + "\n" for line in lines))
