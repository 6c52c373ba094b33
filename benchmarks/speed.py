"""Times Genonym beside Gilda on the same abstracts: `python -m benchmarks.speed [INPUT...]` (Linux only).

Genonym's commands are timed whole, from the start of the process to its end. Gilda and Genonym's Python
interface are timed on texts in memory, after loading. The exit status is 1 if a target is missed.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import genonym
from benchmarks.day_file import day_file
from benchmarks.gilda_peer import gilda_annotator
from genonym.bundle import load_reference
from genonym.readers import find_sources, read_documents

TARGET_RATIO = 4.0
TARGET_MEGABYTES = 1000

# A child's peak memory starts at its parent's, so a small go-between starts the command and reports for it.
_GO_BETWEEN = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def time_command(cores: set[int], *arguments: object) -> tuple[float, float]:
    """Seconds, and the megabytes of the largest process."""
    command = [sys.executable, "-c", _GO_BETWEEN, sys.executable, "-m", "genonym_services", *map(str, arguments)]
    started = time.perf_counter()
    kilobytes = subprocess.check_output(command, preexec_fn=lambda: os.sched_setaffinity(0, cores))
    return time.perf_counter() - started, int(kilobytes) / 1000


def time_calls(annotate: Callable[[str], object], texts: Iterable[str]) -> float:
    annotate("A first call loads what TP53 needs.")
    started = time.perf_counter()
    for text in texts:
        annotate(text)
    return time.perf_counter() - started


def compare(path: Path, gilda: Callable[[str], object], cores: list[int]) -> bool:
    texts = [document.text for document in read_documents(find_sources([path]))]
    gilda_seconds = time_calls(gilda, texts)
    print(f"\n{path.name}: {len(texts):,} documents")

    def show(label: str, seconds: float, megabytes: float | None = None) -> None:
        memory = f"{megabytes:6.0f} MB" if megabytes else ""
        print(f"  {label:<26}{seconds:7.1f} s {len(texts) / seconds:6.0f}/s {gilda_seconds / seconds:5.1f}x{memory}")

    show("Gilda annotate", gilda_seconds)
    show("Python annotate", time_calls(genonym.load().annotate, texts))
    with tempfile.TemporaryDirectory() as folder:
        one = {cores[0]}
        show("annotate, 1 core", *time_command(one, "annotate", path, "-o", f"{folder}/out", "--workers", 1))
        seconds, megabytes = time_command(one, "run", path, "--db", f"{folder}/1.db", "--workers", 1)
        show("run, 1 core", seconds, megabytes)
        show("run, 2 cores", *time_command(set(cores[:2]), "run", path, "--db", f"{folder}/2.db", "--workers", 2))
    return gilda_seconds / seconds >= TARGET_RATIO and megabytes < TARGET_MEGABYTES


def main() -> None:
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, {cores[0]})
    gilda = gilda_annotator(load_reference())
    met = [compare(path, gilda, cores) for path in [*map(Path, sys.argv[1:])] or [day_file()]]
    print(f"\nTarget: run on 1 core at {TARGET_RATIO}x, under {TARGET_MEGABYTES} MB: {'met' if all(met) else 'MISSED'}")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
