"""Compares a store of a million documents with a small one, on both databases: `python -m benchmarks.growth [COUNT]`.

The documents are the day file's under other IDs, stored with their results and not mined again. One in twenty is an
article of the commonest pair, and one in four has its pairs renamed, so that famous and rare pairs both grow.
It also compares a worker's memory after one day and after ten. Linux only; exits with 1 if a target is missed.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import genonym
from benchmarks.api import request_milliseconds
from benchmarks.day_file import day_file
from benchmarks.timing import Targets, time_command
from genonym.combiner import PairKey
from genonym.corpora import read_texts
from genonym.process import prepare_process
from genonym.records import Document, Result
from genonym.store import Store, commits, work
from genonym.store.admission import admit
from genonym.workers import in_batches
from tests.support.servers import create_database, open_folder, postgres_url

Mined = tuple[Document, Result]

_BATCH = 1000
_FAMOUS_SHARE = 0.05
_RENAMED_SHARE = 0.25


def varied(mined: Sequence[Mined], count: int) -> Iterator[Mined]:
    ((famous, _),) = Counter(PairKey.of(e) for _, result in mined for e in result.evidence if e.gene_id).most_common(1)
    of_famous = [found for found in mined if famous in map(PairKey.of, found[1].evidence)]
    draw = random.Random(0)
    for number in range(count):
        document, result = draw.choice(of_famous if draw.random() < _FAMOUS_SHARE else mined)
        if draw.random() < _RENAMED_SHARE:
            result = replace(
                result, evidence=[e._replace(name_a=f"{e.name_a}x{number}", gene_id=None) for e in result.evidence]
            )
        yield replace(document, id=str(40_000_000 + number)), result


def fill(db: str, documents: Iterator[Mined]) -> None:
    with Store(db, create=True) as store:
        while batch := list(islice(documents, _BATCH)):
            with store.write() as connection:
                batch_id = admit(connection, [document for document, _ in batch], "filled").batch_id
                claim = work.claim_whole(connection, batch_id, "filled")
                commits.commit_whole(connection, claim, {document.id: result for document, result in batch})


def compare(name: str, small: str, large: str, documents: Iterator[Mined], targets: Targets) -> None:
    fill(large, documents)
    empty, full = (time_command(2, "run", day_file(), "--db", db, "--workers", 1)[0] for db in (small, large))
    print(f"{name}: the day file takes {empty:.1f} s into an empty store and {full:.1f} s into the large one")
    targets.at_least(f"{name}: rate of ingest, large by empty", empty / full, 0.8)
    before, after = map(request_milliseconds, (small, large))
    for request in before:
        print(f"  {request}: {before[request]:.1f} ms and {after[request]:.1f} ms")
        targets.at_most(f"{name}: {request}, large by small", after[request] / before[request], 2)


def compare_memory(documents: Sequence[Document], folder: Path, targets: Targets) -> None:
    """Each copy has other words and names, as further days would, so that every cache fills."""
    peaks = []
    for days in (1, 10):
        with (path := folder / f"{days}.jsonl").open("w") as file:
            for day in range(days):
                shift = str.maketrans("0123456789", "0123456789"[day:] + "0123456789"[:day])
                fields = (
                    {"id": f"{day}-{d.id}", "title": d.title, "text": d.abstract.translate(shift)} for d in documents
                )
                file.writelines(json.dumps(one) + "\n" for one in fields)
        peaks.append(time_command(2, "run", path, "--db", folder / f"{days}.db", "--workers", 2)[1])
    print(f"The largest process: {peaks[0]:.0f} MB for one day, {peaks[1]:.0f} MB for ten")
    targets.at_most("Megabytes a worker after ten days", peaks[1], 500)
    targets.at_most("Memory, ten days by one", peaks[1] / peaks[0], 1.2)


def main() -> None:
    prepare_process()
    targets, count = Targets(), int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    documents, stages = read_texts([day_file()]), genonym.load().stages
    mined = [found for batch in in_batches(documents) for found in zip(batch, stages.process(batch), strict=True)]
    with open_folder() as folder, postgres_url() as server:
        compare("SQLite", str(folder / "small.db"), str(folder / "large.db"), varied(mined, count), targets)
        print(f"  on disk: {(folder / 'large.db').stat().st_size / count:.0f} bytes a document")
        compare("PostgreSQL", create_database(server), create_database(server), varied(mined, count), targets)
        compare_memory(documents, folder, targets)
    targets.exit()


if __name__ == "__main__":
    main()
