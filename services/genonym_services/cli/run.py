"""`genonym run`: the main job."""

import time
from collections.abc import Iterable
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from genonym_services.cli import fetching
from genonym_services.cli.options import (
    CONFIDENT_SCORES,
    CORES,
    DEFAULT_DB,
    INPUT_HELP,
    AbstractColumn,
    Database,
    Home,
    IdColumn,
    ProfileName,
    TitleColumn,
    WorkerCount,
    YearColumn,
    named_columns,
    option,
)
from genonym_services.cli.terminal import byte_counter, complain, counted, progress_bars

if TYPE_CHECKING:
    from genonym.readers import Source
    from genonym.store import Store


def run(
    inputs: Annotated[list[str] | None, typer.Argument(metavar="INPUT...", help=INPUT_HELP)] = None,
    db: Database = DEFAULT_DB,
    workers: WorkerCount = CORES,
    top: Annotated[int, option("--top", min=0, max=10**9, help="How many new names to show.")] = 10,
    profile: ProfileName = "default",
    home: Home = None,
    title_column: TitleColumn = None,
    abstract_column: AbstractColumn = None,
    id_column: IdColumn = None,
    year_column: YearColumn = None,
    pmids: fetching.Pmids = None,
    query: fetching.Query = None,
    email: fetching.Email = None,
    api_key: fetching.ApiKey = None,
    eutils_url: fetching.EutilsUrl = fetching.EUTILS_URL,
    retry_seconds: fetching.RetrySeconds = fetching.RETRY_SECONDS,
) -> None:
    """Mine articles for gene synonyms, store them, and show the best new names."""
    started = time.monotonic()
    from genonym.embedded import EmbeddedRun
    from genonym.readers import find_sources, read_documents
    from genonym.readers.lists import read_pmids
    from genonym.readers.sources import rereadable
    from genonym.stages import Stages
    from genonym.store import Store
    from genonym.store.bundles import bundle_for
    from genonym.workers import Workers
    from genonym_services.cli.reports import show_new_names, show_tally

    if not (inputs or pmids or query):
        raise typer.BadParameter("give files, --pmids or --query", param_hint="INPUT...")
    files = find_sources(inputs or (), named_columns(title_column, abstract_column, id_column, year_column))
    wanted = read_pmids(pmids) if pmids else []
    with ExitStack() as cleanup:
        store, scratch = (
            cleanup.enter_context(Store(db, create=True)),
            Path(cleanup.enter_context(TemporaryDirectory())),
        )
        bundle = bundle_for(store, home)
        with progress_bars() as report:
            sources: Iterable[Source] = files
            if pmids or query:
                from genonym.pubmed.fetching import fetch_all, search_all

                eutils = cleanup.enter_context(fetching.open_eutils(eutils_url, scratch, email, api_key, retry_seconds))
                wanted = list(dict.fromkeys((*wanted, *(search_all(eutils, query) if query else ()))))
                sources = chain(files, fetch_all(eutils, wanted, report, keep=profile == "paper"))
            if profile == "paper":
                from genonym.training.paper_profile import paper_bundle

                sources = [rereadable(source, scratch) for source in sources]
                bundle = paper_bundle(bundle, read_documents(sources), workers, report)
            stages = Stages(bundle)
            with Workers(bundle, workers, stages) as pool:
                on_bytes = byte_counter(report, "Mining", sum(file.size for file in files)) if files else None
                tally = EmbeddedRun(store, pool, bundle.hash).mine(sources, on_bytes)
        if tally.fates or not tally.unreadable:
            show_tally(tally, store, time.monotonic() - started)
            show_new_names(store, stages.reference, top, CONFIDENT_SCORES[profile])
        _report_missing(store, wanted if not tally.unreadable else [])
    for error in tally.unreadable:
        complain(error)
    if tally.unreadable:
        raise typer.Exit(1)


def _report_missing(store: "Store", pmids: list[str]) -> None:
    from genonym.store import queries
    from genonym.store.statements import chunks

    with store.read() as connection:
        if missing := [pmid for chunk in chunks(pmids) for pmid in queries.unknown_ids(connection, chunk)]:
            complain(f"PubMed has no article for {counted(len(missing), 'PMID')}: {', '.join(missing[:10])}")
