"""Times Genonym and its peers in turn, on the same input and core: `python -m benchmarks.speed [INPUT...]`.

The day file is always timed, and each further input is taken to be rich in genes. Commands are timed from start to
exit; peers and the Python interface on texts in memory, after loading. Linux only; exits with 1 if a target is missed.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

import genonym
from benchmarks import peers
from benchmarks.day_file import day_file
from benchmarks.timing import CORES, Targets, time_call, time_command
from genonym.bundle import load_reference
from genonym.passage import Passage
from genonym.process import prepare_process
from genonym.readers import find_sources, read_documents
from genonym.records import Document, Extractor
from genonym.workers import in_batches

_WARM_UP = "A first call loads what TP53 needs."
_SPACY_STEP = 10
_STARTS = 7


def compare(path: Path, gilda: Callable[[str], object], targets: Targets) -> None:
    documents = list(read_documents(find_sources([path])))
    texts = [document.text for document in documents]
    gilda_seconds = time_each(gilda, texts)
    print(f"\n{path.name}: {len(texts):,} documents; seconds, documents a second, times Gilda")

    def show(label: str, seconds: float, megabytes: float | None = None) -> None:
        memory = f"{megabytes:6.0f} MB" if megabytes else ""
        print(f"  {label:<32}{seconds:7.1f} {len(texts) / seconds:7.0f} {gilda_seconds / seconds:6.1f}{memory}")

    show("Gilda annotate", gilda_seconds)
    tag = peers.spacy_tagger()
    show("spaCy NER, from a tenth", time_call(lambda: tag(texts[::_SPACY_STEP])) * _SPACY_STEP)
    with peers.ab3p_finder() as find:
        seconds = time_each(find, texts)
    show("Ab3P", seconds)
    show("Python annotate", time_each(genonym.load().annotate, texts))
    with tempfile.TemporaryDirectory() as folder:
        show("annotate, 1 core", *time_command(1, "annotate", path, "-o", f"{folder}/out", "--workers", 1))
        one, two = (time_command(n, "run", path, "--db", f"{folder}/{n}.db", "--workers", n) for n in (1, 2))
    show("run, 1 core", *one)
    show("run, 2 cores", *two)
    costs = {
        "reading": time_call(lambda: sum(1 for _ in read_documents(find_sources([path])))),
        **stage_seconds(documents),
    }
    costs["start and store"] = one[0] - sum(costs.values())
    print(
        "  µs a document:", ", ".join(f"{stage} {1e6 * seconds / len(texts):.0f}" for stage, seconds in costs.items())
    )

    is_day = path == day_file()
    targets.at_least(f"{path.name}: run on 1 core, times Gilda", gilda_seconds / one[0], 15 if is_day else 10)
    targets.at_most(f"{path.name}: megabytes a worker", max(one[1], two[1]), 500)
    if is_day:
        theirs = time_call(lambda: peers.count_with_pubmed_parser(path))
        print(f"  read a second: Genonym {len(texts) / costs['reading']:.0f}, pubmed_parser {len(texts) / theirs:.0f}")
        targets.at_least("Two cores, times one", one[0] / two[0], 1.8)
        targets.at_least("Reading, times pubmed_parser", theirs / costs["reading"], 3)


def time_each(call: Callable[[str], object], texts: Sequence[str]) -> float:
    call(_WARM_UP)
    return time_call(lambda: sum(call(text) is None for text in texts))


def stage_seconds(documents: Sequence[Document]) -> Counter[str]:
    stages, seconds = genonym.load().stages, Counter[str]()
    stages.process([Document("", _WARM_UP)])

    def timed(stage: str, work: Callable[[], list[Passage]]) -> list[Passage]:
        started = time.perf_counter()
        passages = work()
        seconds[stage] += time.perf_counter() - started
        return passages

    def run_batch(batch: list[Document]) -> None:
        tagged = timed("gate and tagger", lambda: stages.tag(batch))
        linked = timed("disambiguator", lambda: list(map(stages.disambiguate, tagged)))
        for name, extractors in {
            "patterns": [Extractor.PATTERNS],
            "abbreviations": [Extractor.ABBREVIATIONS],
            "Snowball and SVM": [Extractor.SNOWBALL, Extractor.SVM],
        }.items():
            timed(name, lambda chosen=extractors: [passage for passage in linked if stages.extract(passage, chosen)])

    for batch in in_batches(documents):
        run_batch(batch)
    return seconds


def time_starts(targets: Targets) -> None:
    def median(*arguments: object) -> float:
        return statistics.median(time_command(1, *arguments)[0] for _ in range(_STARTS))

    with tempfile.TemporaryDirectory() as folder:
        (text := Path(folder, "one.txt")).write_text("A zinc pump kinase (ZPK) and aldose reductase bind TP53/QRX7.")
        targets.at_most("Seconds to annotate one text", median("annotate", text), 1.5)
    targets.at_most("Seconds for --help", median("--help"), 0.3)


def main() -> None:
    prepare_process()
    os.sched_setaffinity(0, CORES[:1])
    targets = Targets()
    time_starts(targets)
    gilda = peers.gilda_annotator(load_reference())
    for path in (day_file(), *map(Path, sys.argv[1:])):
        compare(path, gilda, targets)
    targets.exit()


if __name__ == "__main__":
    main()
