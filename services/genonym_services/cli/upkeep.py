"""`genonym migrate`, `status`, `retry` and `reprocess`: looking after a store."""

from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from genonym_services.cli.options import CORES, DEFAULT_DB, Database, Home, WorkerCount, option
from genonym_services.cli.terminal import console, counted, printable, progress_bars

if TYPE_CHECKING:
    from genonym.store import Store

LeaveToServices = Annotated[
    str | None,
    option("--broker", help="The URL of Redis, to leave the work to the services; otherwise it is done here."),
]
_SHOWN_SET_ASIDE = 20


def migrate(db: Database = DEFAULT_DB, home: Home = None) -> None:
    """Make or upgrade the tables. A store without an active bundle gets the home folder's."""
    from genonym.stages import load_checked
    from genonym.store import Store, bundles

    bundle = load_checked(home)
    with Store(db, create=True) as store, store.write() as connection:
        active = bundles.ensure_active(connection, bundle)
    console.print(printable(f"{store.name} is ready, with bundle {active}"), soft_wrap=True)


def status(db: Database = DEFAULT_DB) -> None:
    """Show what a store holds, what is still owed, and what is set aside."""
    from genonym.pubmed.following import lag_seconds
    from genonym.store import Store, backlog, bundles, queries

    with Store(db) as store, store.read() as connection:
        states = sorted(queries.count_documents(connection).items())
        stages = sorted(backlog.backlog_by_stage(connection).items())
        failed, unreadable = backlog.count_set_aside(connection)
        lines = [
            f"Bundle     {bundles.active_hash(connection) or 'none active: each run uses its home folder'}",
            f"Documents  {', '.join(f'{count:,} {state}' for state, count in states) or 'none'}",
            f"Pairs      {queries.count_pairs(connection):,}",
            *(
                f"Owed       {stage}: {found.owed:,} batches, the oldest {found.oldest_seconds:.0f} s"
                for stage, found in stages
            ),
            *(
                f"Follows    {feed}: caught up {seconds / 60:.0f} minutes ago"
                for feed, seconds in lag_seconds(store).items()
            ),
            f"Set aside  {counted(failed, 'document')}, {counted(unreadable, 'unreadable record')}",
            *(f"  {record}" for record in islice(queries.all_set_aside(connection), _SHOWN_SET_ASIDE)),
        ]
    if failed + unreadable > _SHOWN_SET_ASIDE:
        lines.append("  `genonym export set-aside` lists the rest")
    for line in lines:
        console.print(printable(line), soft_wrap=True)


def retry(
    db: Database = DEFAULT_DB, broker: LeaveToServices = None, workers: WorkerCount = CORES, home: Home = None
) -> None:
    """Try the documents that were set aside again."""
    from genonym.store.reprocessing import reopen_set_aside

    _reopen(reopen_set_aside, db, broker, workers, home)


def reprocess(
    db: Database = DEFAULT_DB, broker: LeaveToServices = None, workers: WorkerCount = CORES, home: Home = None
) -> None:
    """Mine the stored documents again under the current bundle. New articles go first."""
    from genonym.store.reprocessing import reopen_outdated

    _reopen(reopen_outdated, db, broker, workers, home)


def _reopen(
    reopen: Callable[["Store", str], Iterator[int]], db: str, broker: str | None, workers: int, home: Path | None
) -> None:
    from genonym.embedded import EmbeddedRun
    from genonym.store import Store, bundles
    from genonym.workers import Workers

    with Store(db) as store:
        if broker:
            with store.read() as connection:
                active = bundles.require_active_hash(connection)
            # The sweeper finds the work within seconds.
            console.print(f"{counted(sum(reopen(store, active)), 'document')} left to the services")
            return
        bundle = bundles.bundle_for(store, home)
        count = sum(reopen(store, bundle.hash))
        with Workers(bundle, workers) as pool, progress_bars() as report:
            tally = EmbeddedRun(store, pool, bundle.hash).finish_owed(
                lambda done: report("Mining", done / max(count, 1))
            )
        console.print(f"{counted(tally.processed, 'document')} mined, {tally.set_aside:,} set aside")
