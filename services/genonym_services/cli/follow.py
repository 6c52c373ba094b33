"""`genonym follow`: keep a store up to date with PubMed."""

import logging
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from genonym import GenonymError
from genonym_services.cli import fetching
from genonym_services.cli.options import (
    CORES,
    DEFAULT_DB,
    LOOPBACK,
    MAX_BACKLOG,
    Database,
    Home,
    Host,
    MaxBacklog,
    MetricsPort,
    WorkerCount,
    option,
)
from genonym_services.cli.services import exit_on_sigterm
from genonym_services.logs import log_as_json

if TYPE_CHECKING:
    from genonym.readers import Source
    from genonym.store import Store

PUBMED_URL = "https://ftp.ncbi.nlm.nih.gov/pubmed"

log = logging.getLogger(__name__)


def follow(
    db: Database = DEFAULT_DB,
    broker: Annotated[str | None, option("--broker", help="The URL of Redis; without it, this process mines.")] = None,
    baseline: Annotated[bool, option("--baseline", help="Take all of PubMed, and not only what is new.")] = False,
    query: Annotated[str | None, option("--query", help="Poll this search in place of the files.")] = None,
    since: Annotated[datetime | None, option("--since", formats=["%Y-%m-%d"], help="The search's first day.")] = None,
    once: Annotated[bool, option("--once", help="Catch up and end.")] = False,
    interval: Annotated[float, option("--interval", min=1, help="Seconds between polls.")] = 900,
    email: fetching.Email = None,
    api_key: fetching.ApiKey = None,
    pubmed_url: Annotated[str, option("--pubmed-url", help="PubMed's folder of files, or a mirror.")] = PUBMED_URL,
    eutils_url: fetching.EutilsUrl = fetching.EUTILS_URL,
    retry_seconds: fetching.RetrySeconds = fetching.RETRY_SECONDS,
    workers: WorkerCount = CORES,
    max_backlog: MaxBacklog = MAX_BACKLOG,
    host: Host = LOOPBACK,
    metrics_port: MetricsPort = 0,
    home: Home = None,
) -> None:
    """Take new PubMed articles as they appear."""
    from prometheus_client import REGISTRY

    from genonym.pubmed.client import NcbiClient
    from genonym.pubmed.files import PubmedFiles
    from genonym.pubmed.following import Take, follow_files, follow_query
    from genonym.store import Store
    from genonym_services.intake import Intake
    from genonym_services.metrics import FOLLOW_FAILURES, StoreMetrics
    from genonym_services.monitor import serve_monitor
    from genonym_services.queues import Queues

    if (baseline and query) or (since and not query):
        raise GenonymError("--baseline is for the files, and --since is for --query")
    log_as_json("follow")
    exit_on_sigterm()
    with ExitStack() as cleanup:
        store = cleanup.enter_context(Store(db, create=not broker))
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory()))
        take: Take = (
            Intake(store, Queues(broker), max_backlog).take if broker else _miner(store, workers, home, cleanup)
        )
        if not broker:
            REGISTRY.register(StoreMetrics(store))
        serve_monitor(host, metrics_port, REGISTRY, live=lambda: None, ready=lambda: None)
        if query:
            eutils = cleanup.enter_context(fetching.open_eutils(eutils_url, scratch, email, api_key, retry_seconds))
            poll = partial(follow_query, store, eutils, take, query, since=since.date() if since else None)
        else:
            client = cleanup.enter_context(closing(NcbiClient(backoff_seconds=retry_seconds)))
            poll = partial(follow_files, store, PubmedFiles(client, pubmed_url, scratch), take, baseline=baseline)
        failures = FOLLOW_FAILURES.labels("query" if query else "files")
        while True:
            try:
                log.info("caught up", extra={"articles" if query else "files": poll()})
            except GenonymError as error:
                if once:
                    raise
                failures.inc()
                log.error("the poll failed; the next one goes on from the same place", extra={"error": str(error)})
            if once:
                return
            time.sleep(interval)


def _miner(store: "Store", count: int, home: Path | None, cleanup: ExitStack) -> Callable[..., None]:
    """Mines each file in this process's own workers."""
    from genonym.embedded import EmbeddedRun
    from genonym.store.bundles import bundle_for
    from genonym.workers import Workers
    from genonym_services.metrics import RECORDS

    bundle = bundle_for(store, home)
    workers = cleanup.enter_context(Workers(bundle, count))

    def mine(source: "Source", *, backfill: bool = False) -> None:
        tally = EmbeddedRun(store, workers, bundle.hash).mine([source])
        for fate, records in tally.fates.items():
            RECORDS.labels(fate).inc(records)
        if tally.unreadable:
            raise tally.unreadable[0]

    return mine
