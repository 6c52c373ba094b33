"""`genonym bundle` and `learn`: the models and reference that a store's workers use."""

import logging
import time
from datetime import UTC, datetime
from typing import Annotated

import typer

from genonym import GenonymError
from genonym_services.cli.options import DEFAULT_DB, Database, Home, option
from genonym_services.cli.services import exit_on_sigterm
from genonym_services.cli.terminal import console, printable, progress_bars
from genonym_services.logs import log_as_json

app = typer.Typer(no_args_is_help=True, help="List, publish, activate and roll back the bundles in a store.")

log = logging.getLogger(__name__)


@app.command("list")
def list_bundles(db: Database = DEFAULT_DB) -> None:
    """The store's bundles, oldest first."""
    from genonym.store import Store, bundles

    with Store(db) as store, store.read() as connection:
        active = bundles.active_hash(connection)
        for bundle in bundles.all_bundles(connection):
            made = f"{datetime.fromtimestamp(bundle.created_at, UTC):%Y-%m-%d %H:%M}"
            console.print(
                printable(f"{bundle.hash}  {made}  {'active' if bundle.hash == active else '':<6}  {bundle.note}")
            )


@app.command()
def publish(db: Database = DEFAULT_DB, home: Home = None) -> None:
    """Store the home folder's models and reference as a bundle, and print its hash. It is not activated."""
    from genonym.stages import load_checked
    from genonym.store import Store, bundles

    bundle = load_checked(home)
    with Store(db) as store, store.write() as connection:
        bundles.publish(connection, bundle, "published")
    typer.echo(bundle.hash)


@app.command()
def activate(bundle_hash: Annotated[str, typer.Argument(metavar="HASH")], db: Database = DEFAULT_DB) -> None:
    """Use this bundle for new documents; `genonym reprocess` applies it to the stored ones."""
    from genonym.store import Store, bundles

    with Store(db) as store, store.write() as connection:
        bundles.activate(connection, bundle_hash)
    typer.echo(f"{bundle_hash} is active")


@app.command()
def rollback(db: Database = DEFAULT_DB) -> None:
    """Go back to the bundle that was active before."""
    from genonym.store import Store, bundles

    with Store(db) as store, store.write() as connection:
        active = bundles.roll_back(connection)
    typer.echo(f"{active} is active")


def learn(
    db: Database = DEFAULT_DB,
    every_hours: Annotated[
        float | None, option("--every-hours", min=0.001, help="Keep running on this schedule.")
    ] = None,
    home: Home = None,
) -> None:
    """Learn Snowball and the SVM from the stored articles, and print the new bundle's hash. It is not activated."""
    from genonym.store import Store, bundles
    from genonym.training.learning import learn_bundle

    def learn_once() -> str:
        with Store(db) as store, progress_bars() as report:
            old = bundles.bundle_for(store, home)
            new = learn_bundle(store, old, report)
            with store.write() as connection:
                bundles.publish(connection, new, f"learned from the store, on top of {old.hash}")
        return new.hash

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
