"""Takes records into the store and wakes the taggers."""

import time
from collections.abc import Iterable

from genonym.readers import Source, read_records
from genonym.records import Record
from genonym.store import Store, backlog, bundles, jobs
from genonym.store.admission import admit
from genonym.store.work import TAGGER
from genonym.workers import in_batches
from genonym_services import metrics
from genonym_services.queues import Queues


class Intake:
    def __init__(self, store: Store, queues: Queues, max_backlog: int) -> None:
        self.store, self._queues, self._max_backlog = store, queues, max_backlog

    def is_full(self, *, backfill: bool = False) -> bool:
        with self.store.read() as connection:
            return backlog.count_batches(connection, backfill=backfill) >= self._max_backlog

    def submit(self, records: Iterable[Record], *, job_id: str | None = None, backfill: bool = False) -> None:
        """When this returns, every record is committed. When it raises, those before the fault are."""
        redis_answers = True
        for batch in in_batches(records):
            with self.store.write() as connection:
                admission = admit(
                    connection, batch, bundles.require_active_hash(connection), job_id=job_id, backfill=backfill
                )
                if job_id:
                    jobs.count_records(connection, job_id, {str(fate): n for fate, n in admission.fates.items()})
            for fate, count in admission.fates.items():
                metrics.RECORDS.labels(fate).inc(count)
            # While Redis is away each try would cost a timeout, so the rest is left to the sweeper.
            if admission.batch_id and redis_answers:
                redis_answers = self._queues.wake([TAGGER])

    def take(self, source: Source, *, backfill: bool = False) -> None:
        """Submit a file, once the backlog leaves room."""
        while self.is_full(backfill=backfill):
            time.sleep(1)
        self.submit(read_records(source), backfill=backfill)
