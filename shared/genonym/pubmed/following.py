"""Brings a store up to date with PubMed. Checkpoints move only after what they cover is stored."""

import logging
import time
from datetime import UTC, date, datetime, timedelta
from typing import Protocol

from genonym.pubmed.eutils import FETCH_SIZE, Eutils
from genonym.pubmed.files import BASELINE, UPDATES, PubmedFile, PubmedFiles
from genonym.readers.sources import Source, file_source
from genonym.records import Deletion, Revision
from genonym.store import Store, queries
from genonym.store.admission import admit
from genonym.store.checkpoints import read_checkpoints, set_checkpoint
from genonym.store.statements import chunks

CAUGHT_UP = "caught up"
_QUERY_DAY = "query"
_PRUNED = "pruned"
# PubMed's days are Eastern Time, and a record becomes searchable some time after its creation.
_OVERLAP = timedelta(days=2)

log = logging.getLogger(__name__)


class Take(Protocol):
    """Stores a source's records durably, or raises. A `backfill` may wait behind new articles."""

    def __call__(self, source: Source, *, backfill: bool = False) -> None: ...


def follow_files(store: Store, files: PubmedFiles, take: Take, *, baseline: bool) -> int:
    """Take the files that the store lacks, in order, and return how many. Without `baseline`, start at the newest."""
    started = time.time()
    with store.read() as connection:
        taken = read_checkpoints(connection, UPDATES) | read_checkpoints(connection, BASELINE)
        first_update = min(read_checkpoints(connection, UPDATES), default=None)
    updates = files.listed(UPDATES)
    baseline_files = files.listed(BASELINE) if baseline else []
    start = "" if baseline or not updates else first_update or updates[-1].name
    due = [file for file in sorted((*baseline_files, *updates)) if file.name >= start and file.name not in taken]
    # NLM sometimes republishes the latest file.
    latest = max((file for file in updates if file.name in taken), default=None)
    if latest and files.checksum(latest) != taken[latest.name]:
        due = sorted((latest, *due))
    if due and taken and not baseline and due[0].name[:8] > max(taken)[:8]:
        log.warning("PubMed has a new baseline; only --baseline brings changes that no update file here covers")

    for file in due:
        checksum = files.checksum(file)
        path = files.download(file, checksum)
        take(file_source(path), backfill=file.folder == BASELINE)
        path.unlink()
        _set(store, file.folder, file.name, checksum)
        log.info("took %s", file.name)
    if _is_whole(baseline_files, updates):
        _prune(store, baseline_files[0].year)
    _set(store, CAUGHT_UP, "files", str(started))
    return len(due)


def follow_query(store: Store, eutils: Eutils, take: Take, query: str, *, since: date | None) -> int:
    """Take the query's new articles that the store lacks, and return how many were asked for."""
    started, today = time.time(), datetime.now(UTC).date()
    checkpoint = f"{query} since {since}" if since else query
    with store.read() as connection:
        last_day = read_checkpoints(connection, _QUERY_DAY).get(checkpoint)
    first = since if since and not last_day else (date.fromisoformat(last_day) if last_day else today) - _OVERLAP
    count = 0
    for pmids in chunks(eutils.search(query, max(first, since or first), today)):
        with store.read() as connection:
            new = queries.unknown_ids(connection, pmids)
        for start in range(0, len(new), FETCH_SIZE):
            take(file_source(eutils.fetch(new[start : start + FETCH_SIZE])))
        count += len(new)
    _set(store, _QUERY_DAY, checkpoint, today.isoformat())
    _set(store, CAUGHT_UP, f"query {query}", str(started))
    return count


def lag_seconds(store: Store) -> dict[str, float]:
    """For each feed, the time since it last had everything that PubMed had."""
    with store.read() as connection:
        return {feed: time.time() - float(moment) for feed, moment in read_checkpoints(connection, CAUGHT_UP).items()}


def _is_whole(baseline: list[PubmedFile], updates: list[PubmedFile]) -> bool:
    """A baseline is whole if its files run from 1 to the one before that year's first update."""
    numbered = [(file.year, file.number) for file in (*baseline, *updates[:1])]
    return bool(baseline and updates) and numbered == [(baseline[0].year, n) for n in range(1, len(baseline) + 2)]


def _prune(store: Store, year: int) -> None:
    """Articles can vanish between baselines without a deletion: they are those that the new one did not renew."""
    with store.read() as connection:
        if str(year) in read_checkpoints(connection, _PRUNED):
            return
    after = ""
    while True:
        with store.write() as connection:
            stale = queries.ids_revised_between(connection, Revision(year=1), Revision(year=year), after)
            admit(connection, [Deletion(doc_id, Revision(year=year)) for doc_id in stale], "")
        if not stale:
            break
        after = stale[-1]
    _set(store, _PRUNED, str(year), "done")


def _set(store: Store, kind: str, name: str, value: str) -> None:
    with store.write() as connection:
        set_checkpoint(connection, kind, name, value)
