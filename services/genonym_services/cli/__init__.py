"""The `genonym` command. Commands import the library when they run, so that `--help` is quick."""

import sys
from typing import Annotated

import typer

from genonym import GenonymError, __version__
from genonym.process import prepare_process
from genonym_services.cli import (
    annotate,
    bundle,
    evaluate,
    export,
    follow,
    learn,
    lookup,
    reference,
    review,
    run,
    search,
    services,
    synonyms,
    train,
    upkeep,
)
from genonym_services.cli.terminal import complain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for panel, commands in {
    "Mining": (run.run, annotate.annotate, follow.follow),
    "Asking": (synonyms.synonyms, lookup.lookup, search.search, synonyms.query, services.serve),
    "Curating": (review.review, search.feedback),
    "Looking after a store": (upkeep.status, upkeep.retry, upkeep.reprocess, upkeep.migrate, learn.learn),
    "Services": (services.up, services.worker, services.ingest),
}.items():
    for command in commands:
        app.command(rich_help_panel=panel)(command)
app.add_typer(review.names, name="names", rich_help_panel="Curating")
app.add_typer(bundle.app, name="bundle", rich_help_panel="Looking after a store")
app.add_typer(learn.patterns, name="patterns", rich_help_panel="Looking after a store")
app.add_typer(export.app, name="export", rich_help_panel="Asking")
app.add_typer(reference.app, name="reference", rich_help_panel="Models and data")
app.add_typer(train.app, name="train", rich_help_panel="Models and data")
app.add_typer(evaluate.app, name="evaluate", rich_help_panel="Models and data")


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"genonym {__version__}")
        raise typer.Exit


@app.callback()
def genonym(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Find the names that authors give to genes, and tell which gene each name means."""


def main() -> None:
    prepare_process()
    try:
        app(prog_name="genonym")
    except GenonymError as error:
        complain(error)
        sys.exit(1)
