"""Sends messages for work that is owed and that no message or worker stands for."""

import logging
import time
from typing import NoReturn

from prometheus_client import REGISTRY

from genonym.errors import StoreError
from genonym.store import Store, backlog
from genonym.store.backlog import COMBINER
from genonym_services import metrics
from genonym_services.monitor import serve_monitor
from genonym_services.queues import WORK_STAGES, Queues
from genonym_services.settings import Settings
from genonym_services.workers.liveness import Heartbeat

_MAX_WAKE_UPS = 500
_MAX_PAUSE_SECONDS = 2.0
_STALL_SECONDS = 300
# Under steady load the combiner's queue may never be empty; a result this many leases late is lost all the same.
_LOST_AFTER_LEASES = 20

log = logging.getLogger(__name__)


def sweep(store: Store, queues: Queues, lease_seconds: float) -> None:
    """Any number of sweepers may run: a message too many finds no work and is dropped."""
    results_waiting = queues.length(COMBINER)
    if results_waiting is None:
        return
    with store.write() as connection:
        backlog.recall_handed_over(connection, lease_seconds * (_LOST_AFTER_LEASES if results_waiting else 1))
        stages = backlog.backlog_by_stage(connection)
    for stage in WORK_STAGES:
        if stage in stages and stages[stage].claimable and queues.length(stage) == 0:
            count = min(stages[stage].claimable, _MAX_WAKE_UPS)
            queues.wake([stage] * count)
            metrics.WAKE_UPS.labels(stage).inc(count)


def run_sweeper(settings: Settings) -> NoReturn:
    store, queues, heartbeat = Store(settings.db), Queues(settings.broker), Heartbeat()
    REGISTRY.register(metrics.StoreMetrics(store))
    for stage in WORK_STAGES:
        metrics.WAKE_UPS.labels(stage)

    def stall() -> str | None:
        return "the sweeper has stopped sweeping" if heartbeat.silence() > _STALL_SECONDS else None

    # It stays ready through an outage, since its metrics are what reports one.
    serve_monitor(settings.host, settings.port, REGISTRY, live=stall, ready=stall)
    while True:
        heartbeat.beat()
        try:
            sweep(store, queues, settings.lease_seconds)
        except StoreError as error:
            log.warning("the sweep failed", extra={"error": str(error)})
        time.sleep(min(settings.lease_seconds / 4, _MAX_PAUSE_SECONDS))
