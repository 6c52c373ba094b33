"""The embedded runner: this process reads and writes the store, and workers run the stages."""

from collections import Counter, deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from dataclasses import dataclass, field

from genonym.errors import InputError
from genonym.readers import Source, read_records
from genonym.records import BadRecord, Failure, Result
from genonym.store import Store, commits, work
from genonym.store.admission import Fate, admit
from genonym.workers import Outcomes, Workers, in_batches


@dataclass(slots=True)
class Tally:
    """What one run did. `unreadable` holds the error of each file that could not be read to its end."""

    fates: Counter[Fate] = field(default_factory=Counter)
    processed: int = 0
    with_genes: int = 0
    mentions: int = 0
    set_aside: int = 0
    first_set_aside: BadRecord | None = None
    unreadable: list[InputError] = field(default_factory=list)

    def note_set_aside(self, record: BadRecord) -> None:
        self.set_aside += 1
        self.first_set_aside = self.first_set_aside or record


class EmbeddedRun:
    def __init__(self, store: Store, workers: Workers, bundle_hash: str) -> None:
        self._store, self._workers, self._bundle = store, workers, bundle_hash
        self._submitted: deque[tuple[work.Claim, list[str], Future[Outcomes]]] = deque()
        self._tally = Tally()

    def mine(self, sources: Iterable[Source], on_bytes: Callable[[int], None] | None = None) -> Tally:
        """Finish what an earlier run left owed, then mine the sources. A bad file does not stop the others."""
        self.finish_owed()
        for source in sources:
            try:
                self._mine_source(source, on_bytes)
            except InputError as error:
                self._tally.unreadable.append(error)
        self._collect(leave=0)
        return self.finish_owed()

    def _mine_source(self, source: Source, on_bytes: Callable[[int], None] | None) -> None:
        for records in in_batches(read_records(source, on_bytes)):
            with self._store.write() as connection:
                admission = admit(connection, records, self._bundle)
            self._tally.fates += admission.fates
            for record in records:
                if isinstance(record, BadRecord):
                    self._tally.note_set_aside(record)
            if admission.batch_id:
                self._start(admission.batch_id)

    def finish_owed(self, on_documents: Callable[[int], None] | None = None) -> Tally:
        """Do all the work that the store owes, and tell `on_documents` how many are mined so far."""
        while True:
            with self._store.read() as connection:
                owed = work.owed_batches(connection)
            if not owed:
                return self._tally
            for batch_id in owed:
                self._start(batch_id)
                if on_documents:
                    on_documents(self._tally.processed)
            self._collect(leave=0)

    def _start(self, batch_id: int) -> None:
        with self._store.write() as connection:
            claim = work.claim_whole(connection, batch_id, self._bundle)
            if claim is None:
                return
            if claim.is_exhausted:
                if culprit := commits.give_up(connection, claim):
                    self._tally.note_set_aside(culprit)
                return
            documents = [passage.document for passage in work.load_passages(connection, batch_id)]
        # A batch that has failed before runs alone, so that if it kills its worker, no other loses an attempt.
        runs_alone = claim.attempt > 1
        if runs_alone:
            self._collect(leave=0)
        self._submitted.append(
            (claim, [document.id for document in documents], self._workers.submit(documents, is_suspect=runs_alone))
        )
        self._collect(leave=0 if runs_alone else self._workers.capacity - 1)

    def _collect(self, *, leave: int) -> None:
        while len(self._submitted) > leave:
            claim, doc_ids, future = self._submitted.popleft()
            try:
                outcomes = dict(zip(doc_ids, future.result(), strict=True))
            except BrokenProcessPool:
                # The batches stay owed in the store, and are taken up again at the end.
                self._submitted.clear()
                self._workers.stop()
                return
            with self._store.write() as connection:
                committed = commits.commit_whole(connection, claim, outcomes)
            if committed:
                self._count(outcomes)

    def _count(self, outcomes: dict[str, Result | Failure]) -> None:
        for doc_id, outcome in outcomes.items():
            if isinstance(outcome, Failure):
                self._tally.note_set_aside(BadRecord("", doc_id, outcome.reason))
            else:
                self._tally.processed += 1
                self._tally.with_genes += bool(outcome.mentions)
                self._tally.mentions += len(outcome.mentions)
