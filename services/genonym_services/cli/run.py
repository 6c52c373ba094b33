"""`genonym run`: the main job."""

import time
from typing import Annotated

import typer

from genonym_services.cli.options import CORES, DEFAULT_DB, Database, Home, Inputs, WorkerCount, option
from genonym_services.cli.terminal import byte_counter, complain, progress_bars


def run(
    inputs: Inputs,
    db: Database = DEFAULT_DB,
    workers: WorkerCount = CORES,
    top: Annotated[int, option("--top", min=0, help="How many new names to show.")] = 10,
    home: Home = None,
) -> None:
    """Mine articles for gene synonyms, store them, and show the best new names."""
    started = time.monotonic()
    from genonym.embedded import EmbeddedRun
    from genonym.readers import find_sources
    from genonym.stages import Stages
    from genonym.store import Store
    from genonym.store.bundles import bundle_for
    from genonym.workers import Workers
    from genonym_services.cli.reports import show_new_names, show_tally

    sources = find_sources(inputs)
    with Store(db, create=True) as store:
        bundle = bundle_for(store, home)
        stages = Stages(bundle)
        with Workers(bundle, workers, stages) as pool, progress_bars() as report:
            on_bytes = byte_counter(report, "Mining", sum(source.size for source in sources))
            tally = EmbeddedRun(store, pool, bundle.hash).mine(sources, on_bytes)
        if tally.fates or not tally.unreadable:
            show_tally(tally, store, time.monotonic() - started)
            show_new_names(store, stages.reference, top)
    for error in tally.unreadable:
        complain(error)
    if tally.unreadable:
        raise typer.Exit(1)
