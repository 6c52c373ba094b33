"""What a worker does with a message: claim work, call one stage, commit, and wake the next stage."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any, TypeVar

from genonym.errors import StoreError
from genonym.passage import Passage
from genonym.records import Extractor, Mention, Result
from genonym.stages import Stages, isolating_failures
from genonym.store import Connection, Store, bundles, commits, work
from genonym.store.backlog import COMBINER
from genonym.store.work import DISAMBIGUATOR, TAGGER, Claim
from genonym_services import metrics
from genonym_services.queues import Queues
from genonym_services.workers.liveness import Heartbeat
from genonym_services.workers.messages import Findings

Value = TypeVar("Value")

# Waits before each further try of a transaction: together they outlast a restart of PostgreSQL.
_STORE_WAITS = (0.1, 0.5, 1, 2, 4, 8, 15, 30)

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self, store: Store, queues: Queues, heartbeat: Heartbeat, lease_seconds: float) -> None:
        self._store, self._queues, self._heartbeat, self._lease = store, queues, heartbeat, lease_seconds
        # Two bundles are in use while batches from before an activation finish.
        self._stages = lru_cache(maxsize=2)(self._load_stages)
        # A worker that serves several extractors reads a batch once. Its mentions are final by then.
        self._linked_passages = lru_cache(maxsize=8)(self._load_passages)

    def warm_up(self, stage_names: Sequence[str]) -> None:
        if COMBINER not in stage_names:
            stages = self._stages(self._write(bundles.require_active_hash))
            if TAGGER in stage_names:
                stages.prepare_to_tag()
            elif DISAMBIGUATOR in stage_names:
                stages.prepare_to_disambiguate()
            else:
                stages.prepare_to_extract()

    def work(self, stage: str) -> None:
        self._heartbeat.beat()
        claim = self._write(lambda connection: work.claim_next(connection, stage, self._lease))
        if claim and self._may_start(claim, stage):
            with self._holding(claim, stage):
                if stage in (TAGGER, DISAMBIGUATOR):
                    self._find_mentions(claim, stage)
                else:
                    self._extract(claim, Extractor(stage))

    def combine(self, message: Mapping[str, Any]) -> None:
        self._heartbeat.beat()
        batch_id, extractor, bundle, outcomes = Findings.from_message(message)
        claim = self._write(lambda connection: work.claim_handed_over(connection, batch_id, extractor, self._lease))
        if claim and claim.bundle == bundle and self._may_start(claim, COMBINER):
            with self._holding(claim, COMBINER):
                if self._write(lambda connection: commits.commit_evidence(connection, claim, outcomes)):
                    metrics.DOCUMENTS.labels(COMBINER).inc(len(outcomes))
                    metrics.PAIRS.labels(extractor).inc(sum(len(o) for o in outcomes.values() if isinstance(o, list)))

    def _find_mentions(self, claim: Claim, stage: str) -> None:
        stages, passages = self._stages(claim.bundle), self._load_passages(claim.batch_id)

        def tag(some: Sequence[Passage]) -> list[Sequence[Mention] | Result]:
            tagged = stages.tag([passage.document for passage in some])
            return [Result([], []) if stages.is_barren(passage) else passage.mentions for passage in tagged]

        def link(some: Sequence[Passage]) -> list[Sequence[Mention] | Result]:
            return [stages.disambiguate(passage).mentions for passage in some]

        outcomes = _by_document(passages, isolating_failures(tag if stage == TAGGER else link, passages))
        if self._write(lambda connection: commits.commit_mentions(connection, claim, outcomes)):
            metrics.DOCUMENTS.labels(stage).inc(len(outcomes))
            self._queues.wake(commits.NEXT_STAGES[stage])

    def _extract(self, claim: Claim, extractor: Extractor) -> None:
        stages, passages = self._stages(claim.bundle), self._linked_passages(claim.batch_id)
        found = isolating_failures(lambda some: [stages.extract(passage, [extractor]) for passage in some], passages)
        self._write(lambda connection: work.hand_over(connection, claim))
        metrics.DOCUMENTS.labels(extractor).inc(len(passages))
        findings = Findings(claim.batch_id, extractor, claim.bundle, _by_document(passages, found))
        self._queues.send_to_combiner(findings.to_message())

    def _may_start(self, claim: Claim, stage: str) -> bool:
        if claim.attempt > 1:
            metrics.RETRIES.labels(stage).inc()
        if claim.is_exhausted:
            culprit = self._write(lambda connection: commits.give_up(connection, claim))
            outcome = f"set aside {culprit}" if culprit else "split a batch that keeps failing"
            log.warning(outcome, extra={"batch": claim.batch_id, "stage": stage})
        return not claim.is_exhausted

    @contextmanager
    def _holding(self, claim: Claim, stage: str) -> Iterator[None]:
        """Renew the lease while the work goes on, so that a lease can be short and a batch slow."""
        done = threading.Event()

        def renew() -> None:
            while not done.wait(self._lease / 3):
                self._heartbeat.beat()
                with suppress(StoreError), self._store.write() as connection:
                    work.renew(connection, claim, self._lease)

        threading.Thread(target=renew, daemon=True).start()
        started = time.monotonic()
        try:
            yield
        finally:
            done.set()
        seconds = time.monotonic() - started
        metrics.STAGE_SECONDS.labels(stage).observe(seconds)
        log.info("batch done", extra={"batch": claim.batch_id, "stage": stage, "seconds": round(seconds, 3)})

    def _load_stages(self, bundle_hash: str) -> Stages:
        return Stages(self._write(lambda connection: bundles.fetch(connection, bundle_hash)))

    def _load_passages(self, batch_id: int) -> list[Passage]:
        return self._write(lambda connection: work.load_passages(connection, batch_id))

    def _write(self, transaction: Callable[[Connection], Value]) -> Value:
        """An outage of the database is no fault of the batch, so it must not cost an attempt."""
        waits = iter(_STORE_WAITS)
        while True:
            try:
                with self._store.write() as connection:
                    return transaction(connection)
            except StoreError as error:
                if (wait := next(waits, None)) is None:
                    raise
                log.warning("the store failed; trying again", extra={"error": str(error)})
                self._heartbeat.beat()
                time.sleep(wait)


def _by_document(passages: Sequence[Passage], outcomes: Sequence[Value]) -> dict[str, Value]:
    return {passage.document.id: outcome for passage, outcome in zip(passages, outcomes, strict=True)}
