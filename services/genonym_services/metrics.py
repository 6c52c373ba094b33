"""The Prometheus metrics of all services. docs/operations.md lists them."""

from collections.abc import Iterator, Mapping

from prometheus_client import Counter, Histogram, Metric
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from genonym.errors import StoreError
from genonym.pubmed.following import lag_seconds
from genonym.store import Store, backlog, bundles
from genonym_services.queues import STAGES

_STORE_UP = "Whether the database answers."
_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300)

DOCUMENTS = Counter("genonym_documents", "Documents that a stage has processed.", ["stage"])
STAGE_SECONDS = Histogram(
    "genonym_stage_seconds", "Time from claiming a batch to its result.", ["stage"], buckets=_SECONDS
)
PAIRS = Counter("genonym_pairs", "Scored pairs that the combiner has stored.", ["extractor"])
RETRIES = Counter("genonym_retries", "Batches taken up again after a failed attempt.", ["stage"])
RECORDS = Counter("genonym_records", "Records received, by what became of them.", ["fate"])
REQUESTS = Counter("genonym_submissions", "Submissions to the ingest service.", ["status"])
API_SECONDS = Histogram(
    "genonym_api_seconds", "Time until the API starts its reply.", ["route", "status"], buckets=_SECONDS
)
WAKE_UPS = Counter("genonym_swept_messages", "Messages that the sweeper has sent in place of lost ones.", ["stage"])
FOLLOW_FAILURES = Counter("genonym_follow_failures", "Polls of PubMed that failed.", ["feed"])


class StoreMetrics(Collector):
    """What the database says at the time of a scrape. One service exports these, so they are never summed twice."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Metric]:
        try:
            with self._store.read() as connection:
                stages = backlog.backlog_by_stage(connection)
                failed, unreadable = backlog.count_set_aside(connection)
                bundle = bundles.active_hash(connection)
            lags = lag_seconds(self._store)
        except StoreError:
            yield GaugeMetricFamily("genonym_store_up", _STORE_UP, 0)
            return
        yield GaugeMetricFamily("genonym_store_up", _STORE_UP, 1)
        backlogs = {stage: stages.get(stage, backlog.StageBacklog()) for stage in STAGES}
        owed = {stage: found.owed for stage, found in backlogs.items()}
        ages = {stage: found.oldest_seconds for stage, found in backlogs.items()}
        yield _gauge("genonym_backlog_batches", "Batches that a stage owes.", "stage", owed)
        yield _gauge("genonym_backlog_oldest_seconds", "Age of the oldest new work that a stage owes.", "stage", ages)
        yield _gauge("genonym_set_aside", "What is set aside.", "kind", {"document": failed, "record": unreadable})
        yield _gauge("genonym_pubmed_lag_seconds", "Time since a feed last had all of PubMed.", "feed", lags)
        yield _gauge("genonym_bundle_info", "The active bundle.", "bundle", {bundle: 1} if bundle else {})


def _gauge(name: str, documentation: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(name, documentation, labels=[label])
    for value_label, value in values.items():
        family.add_metric([value_label], value)
    return family
