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
    reference,
    run,
    services,
    synonyms,
    train,
    upkeep,
)
from genonym_services.cli.terminal import complain

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
app.command()(run.run)
app.command()(annotate.annotate)
app.command()(synonyms.synonyms)
app.command()(follow.follow)
for command in (upkeep.status, upkeep.retry, upkeep.reprocess, upkeep.migrate, learn.learn):
    app.command(rich_help_panel="Looking after a store")(command)
for service in (services.up, services.worker, services.ingest):
    app.command(rich_help_panel="Services")(service)
app.add_typer(bundle.app, name="bundle", rich_help_panel="Looking after a store")
app.add_typer(learn.patterns, name="patterns", rich_help_panel="Looking after a store")
app.add_typer(export.app, name="export")
app.add_typer(reference.app, name="reference")
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="evaluate")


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
