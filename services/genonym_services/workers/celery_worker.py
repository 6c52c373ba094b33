"""Runs one Celery worker for some stages: a parent that consumes and answers probes, and a child that works."""

import logging
import socket
import uuid
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from celery import signals
from prometheus_client import CollectorRegistry
from prometheus_client.multiprocess import MultiProcessCollector

from genonym import GenonymError
from genonym.records import Extractor
from genonym.store import Store
from genonym.store.backlog import COMBINER
from genonym_services import metrics
from genonym_services.monitor import dependency_fault, serve_monitor
from genonym_services.queues import COMBINE_TASK, WORK_TASK, Queues, queue_name
from genonym_services.settings import Settings
from genonym_services.workers.liveness import Heartbeat, StallWatch
from genonym_services.workers.tasks import Tasks

TIME_LIMIT_SECONDS = 600
_START_SECONDS = 120
_STALL_LEASES = 4

log = logging.getLogger(__name__)


def run_worker(stages: Sequence[str], settings: Settings) -> int:
    queues, heartbeat = Queues(settings.broker), Heartbeat()

    @cache
    def tasks() -> Tasks:
        """Made in the child, which must not share the parent's connections."""
        return Tasks(Store(settings.db), Queues(settings.broker), heartbeat, settings.lease_seconds)

    def work(stage: str) -> None:
        tasks().work(stage)

    def combine(message: Mapping[str, Any]) -> None:
        tasks().combine(message)

    def warm_up(**_: object) -> None:
        """The first batch should not wait for the models. If they cannot be had yet, that batch will fetch them."""
        try:
            tasks().warm_up(stages)
        except GenonymError as error:
            log.warning("the models are not loaded yet", extra={"error": str(error)})

    app = queues.app
    app.task(name=WORK_TASK)(work)
    app.task(name=COMBINE_TASK)(combine)
    app.conf.update(task_time_limit=TIME_LIMIT_SECONDS, worker_proc_alive_timeout=_START_SECONDS)
    signals.worker_process_init.connect(warm_up, weak=False)
    # With a receiver for this signal, Celery leaves logging as it is.
    signals.setup_logging.connect(lambda **_: None, weak=False)

    store = Store(settings.db)
    watch = StallWatch(heartbeat, lambda: any(map(queues.length, stages)), _STALL_LEASES * settings.lease_seconds)
    serve_monitor(
        settings.host, settings.port, _registry(stages), live=watch.fault, ready=lambda: dependency_fault(store, queues)
    )
    worker = app.Worker(
        hostname=f"{stages[0]}-{uuid.uuid4().hex[:8]}@{socket.gethostname()}",
        queues=list(map(queue_name, stages)),
        # Only the prefork pool enforces time limits, and it outlives a document that kills its child.
        pool_cls="prefork",
        concurrency=1,
        quiet=True,
        without_gossip=True,
        without_mingle=True,
        without_heartbeat=True,
    )
    worker.start()
    return int(worker.exitcode or 0)


def _registry(stages: Sequence[str]) -> CollectorRegistry:
    # A series that starts at 0 lets Prometheus see its first increase.
    for stage in stages:
        for metric in (metrics.DOCUMENTS, metrics.RETRIES, metrics.STAGE_SECONDS):
            metric.labels(stage)
    for extractor in Extractor if COMBINER in stages else ():
        metrics.PAIRS.labels(extractor)
    registry = CollectorRegistry()
    MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return registry
