"""`genonym run`: the main job."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from genonym_services.cli.options import (
    CONFIDENT_SCORES,
    CORES,
    DEFAULT_DB,
    Database,
    Home,
    Inputs,
    ProfileName,
    WorkerCount,
    option,
)
from genonym_services.cli.terminal import byte_counter, complain, progress_bars


def run(
    inputs: Inputs,
    db: Database = DEFAULT_DB,
    workers: WorkerCount = CORES,
    top: Annotated[int, option("--top", min=0, help="How many new names to show.")] = 10,
    profile: ProfileName = "default",
    home: Home = None,
) -> None:
    """Mine articles for gene synonyms, store them, and show the best new names."""
    started = time.monotonic()
    from genonym.embedded import EmbeddedRun
    from genonym.readers import find_sources, read_documents
    from genonym.readers.sources import rereadable
    from genonym.stages import Stages
    from genonym.store import Store
    from genonym.store.bundles import bundle_for
    from genonym.workers import Workers
    from genonym_services.cli.reports import show_new_names, show_tally

    sources = find_sources(inputs)
    with Store(db, create=True) as store, TemporaryDirectory() as scratch:
        bundle = bundle_for(store, home)
        if profile == "paper":
            from genonym.training.paper_profile import paper_bundle

            sources = [rereadable(source, Path(scratch)) for source in sources]
            with progress_bars() as report:
                bundle = paper_bundle(bundle, read_documents(sources), workers, report)
        stages = Stages(bundle)
        with Workers(bundle, workers, stages) as pool, progress_bars() as report:
            on_bytes = byte_counter(report, "Mining", sum(source.size for source in sources))
            tally = EmbeddedRun(store, pool, bundle.hash).mine(sources, on_bytes)
        if tally.fates or not tally.unreadable:
            show_tally(tally, store, time.monotonic() - started)
            show_new_names(store, stages.reference, top, CONFIDENT_SCORES[profile])
    for error in tally.unreadable:
        complain(error)
    if tally.unreadable:
        raise typer.Exit(1)
