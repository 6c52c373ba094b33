"""Runs the stages on batches of documents, in this process or in a pool."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cached_property
from typing import Self, TypeVar

from genonym.bundle import Bundle
from genonym.errors import GenonymError
from genonym.passage import Passage
from genonym.process import prepare_process
from genonym.records import Document, Failure, Record, Result
from genonym.stages import Stages

Outcomes = list[Result | Failure]
AnyRecord = TypeVar("AnyRecord", bound=Record)

BATCH_RECORDS = 250
_BATCH_CHARACTERS = 1_000_000
_SMALL_INPUT_CHARACTERS = 200_000

_stages: Stages


def in_batches(records: Iterable[AnyRecord]) -> Iterator[list[AnyRecord]]:
    """If reading fails, the records before the fault still come as a batch, and then the error."""
    batch: list[AnyRecord] = []
    size = 0
    try:
        for record in records:
            batch.append(record)
            size += len(record.title) + len(record.abstract) if isinstance(record, Document) else 0
            if len(batch) == BATCH_RECORDS or size >= _BATCH_CHARACTERS:
                yield batch
                batch, size = [], 0
    except GenonymError:
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


class Workers:
    def __init__(self, bundle: Bundle, count: int, stages: Stages | None = None, *, with_pairs: bool = True) -> None:
        self._bundle, self._count, self._with_pairs = bundle, count, with_pairs
        self._pool: ProcessPoolExecutor | None = None
        self._characters = 0
        if stages:
            self._own_stages = stages

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def capacity(self) -> int:
        """How many batches to keep submitted so that no worker waits."""
        return 1 if self._count == 1 else 2 * self._count

    def submit(self, documents: list[Document], *, is_suspect: bool = False) -> Future[Outcomes]:
        """If a worker dies, every unfinished future fails with `BrokenProcessPool`, until `stop` is called.

        A small input is done here, before a worker would have started, unless it may have killed a process before.
        """
        future: Future[Outcomes] = Future()
        self._characters += sum(len(document.title) + len(document.abstract) for document in documents)
        if self._count == 1 or (self._characters < _SMALL_INPUT_CHARACTERS and not is_suspect):
            future.set_result(self._own_stages.process_batch(documents, self._with_pairs))
            return future
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._count, context, _start_worker, (self._bundle,))
        try:
            return self._pool.submit(_process_batch, documents, self._with_pairs)
        except BrokenProcessPool as error:
            future.set_exception(error)
            return future

    def stop(self) -> None:
        """The next `submit` starts new workers."""
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def process(self, documents: Iterable[Document]) -> Iterator[tuple[Document, Result | Failure]]:
        """Each document with its outcome, in order."""
        submitted: deque[tuple[list[Document], Future[Outcomes]]] = deque()

        def collect(leave: int) -> Iterator[tuple[Document, Result | Failure]]:
            while len(submitted) > leave:
                batch, future = submitted.popleft()
                yield from zip(batch, future.result(), strict=True)

        try:
            for batch in in_batches(documents):
                submitted.append((batch, self.submit(batch)))
                yield from collect(self.capacity - 1)
            yield from collect(0)
        except BrokenProcessPool as error:
            raise GenonymError("a worker process died, perhaps for lack of memory; try fewer --workers") from error

    @cached_property
    def _own_stages(self) -> Stages:
        return Stages(self._bundle)


def link_documents(bundle: Bundle, documents: Iterable[Document], workers: int) -> list[Passage]:
    """The documents that name a gene or family, with their mentions linked."""
    with Workers(bundle, workers, with_pairs=False) as pool:
        outcomes = pool.process(documents)
        return [Passage(doc, found.mentions) for doc, found in outcomes if isinstance(found, Result) and found.mentions]


def _start_worker(bundle: Bundle) -> None:
    global _stages
    prepare_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _stages = Stages(bundle)


def _exit_with_parent() -> None:
    """A pool's workers would otherwise wait forever for a parent that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _process_batch(documents: list[Document], with_pairs: bool) -> Outcomes:
    return _stages.process_batch(documents, with_pairs)
