"""`genonym learn` and `genonym patterns`: new bundles from what a store holds, and vetoes."""

import logging
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from genonym import GenonymError
from genonym.home import EXTRACTORS
from genonym_services.cli.options import DEFAULT_DB, Database, Home, OptionalDatabase, option
from genonym_services.cli.services import exit_on_sigterm
from genonym_services.cli.terminal import console, printable, progress_bars
from genonym_services.logs import log_as_json

if TYPE_CHECKING:
    from genonym.bundle import Bundle
    from genonym.store import Store

patterns = typer.Typer(no_args_is_help=True, help="List Snowball's patterns, and veto those that you distrust.")

Activate = Annotated[bool, option("--activate", help="Use the new bundle for new documents at once.")]

log = logging.getLogger(__name__)


def learn(
    db: Database = DEFAULT_DB,
    positive: Annotated[Path | None, option("--positive", help="Seeds: a table with synonyms in each row.")] = None,
    negative: Annotated[Path | None, option("--negative", help="Seeds: names of different genes in each row.")] = None,
    activate: Activate = False,
    every_hours: Annotated[
        float | None, option("--every-hours", min=0.001, help="Keep running on this schedule.")
    ] = None,
    home: Home = None,
) -> None:
    """Learn Snowball, the SVM, Similarity and the gene models from the store, and print the new bundle's hash."""
    from genonym.store import Store, bundles
    from genonym.training.learning import learn_bundle
    from genonym.training.seeds import read_seeds

    seeds = read_seeds(positive, negative)

    def learn_once() -> str:
        with Store(db) as store, progress_bars() as report:
            old = bundles.bundle_for(store, home)
            return _publish(store, old, learn_bundle(store, old, seeds, report), "learned from the store", activate)

    if every_hours is None:
        typer.echo(learn_once())
        return
    log_as_json("learn")
    exit_on_sigterm()
    while True:
        # Counting from the epoch keeps the schedule through restarts.
        time.sleep(every_hours * 3600 - time.time() % (every_hours * 3600))
        try:
            log.info("learned a bundle", extra={"bundle": learn_once()})
        except GenonymError as error:
            log.error("learning failed", extra={"error": str(error)})


@patterns.command("list")
def list_patterns(
    db: OptionalDatabase = None,
    bundle_hash: Annotated[str | None, option("--bundle", help="A stored bundle, in place of the one in use.")] = None,
    home: Home = None,
) -> None:
    """The most confident first. A and B are the two names, and GENE is a third."""
    from genonym.bundle import Bundle
    from genonym.extractors.models import ExtractorModels
    from genonym_services.cli.stores import optional_store

    with optional_store(db, required=bool(bundle_hash)) as store:
        bundle = _chosen_bundle(store, bundle_hash, home) if store else Bundle.load(home, (EXTRACTORS,))
    console.print("   #  Conf(P)  Contexts  Pattern", style="bold")
    for number, pattern in enumerate(bundle.open(EXTRACTORS, ExtractorModels.from_json).snowball, start=1):
        line = f"{number:4}  {pattern.confidence:7.2f}  {pattern.contexts:8,}  {pattern.name}"
        console.print(printable(line + "  (vetoed)" * pattern.vetoed), soft_wrap=True)


@patterns.command()
def veto(
    numbers: Annotated[list[int], typer.Argument(metavar="NUMBER...", help="As `patterns list` numbers them.")],
    db: Database = DEFAULT_DB,
    bundle_hash: Annotated[str | None, option("--bundle", help="A stored bundle, in place of the one in use.")] = None,
    undo: Annotated[bool, option("--undo", help="Lift the veto.")] = False,
    activate: Activate = False,
    home: Home = None,
) -> None:
    """Make a bundle in which contexts like these patterns give no evidence, and print its hash."""
    from genonym.extractors.models import ExtractorModels
    from genonym.store import Store

    with Store(db) as store:
        old = _chosen_bundle(store, bundle_hash, home)
        models = old.open(EXTRACTORS, ExtractorModels.from_json).with_vetoes(numbers, vetoed=not undo)
        note = f"{'allowed' if undo else 'vetoed'} {', '.join(map(str, numbers))}"
        typer.echo(_publish(store, old, old.replacing(EXTRACTORS, models.to_json()), note, activate))


def _chosen_bundle(store: "Store", bundle_hash: str | None, home: Path | None) -> "Bundle":
    from genonym.store import bundles

    if not bundle_hash:
        return bundles.bundle_for(store, home)
    with store.read() as connection:
        return bundles.fetch(connection, bundle_hash)


def _publish(store: "Store", old: "Bundle", new: "Bundle", note: str, activate: bool) -> str:
    from genonym.store import bundles

    with store.write() as connection:
        new = bundles.with_own_names(connection, new)
        bundles.publish(connection, new, f"{note}, on top of {old.hash}")
        if activate:
            # So that `bundle rollback` has something to go back to.
            bundles.ensure_active(connection, old)
            bundles.activate(connection, new.hash)
    return new.hash
