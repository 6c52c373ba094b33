"""`genonym bundle`: the models and reference that a store's workers use."""

from datetime import UTC, datetime
from typing import Annotated

import typer

from genonym_services.cli.options import DEFAULT_DB, Database, Home
from genonym_services.cli.terminal import console, printable

app = typer.Typer(no_args_is_help=True, help="List, publish, activate and roll back the bundles in a store.")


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
        bundle = bundles.with_own_names(connection, bundle)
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
