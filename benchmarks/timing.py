"""Stopwatches, and a tally of the targets that were met."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NoReturn

# A child's peak memory starts at its parent's, so a small go-between starts the command and reports for it.
_GO_BETWEEN = (
    "import resource, subprocess, sys, time;"
    "started = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL);"
    "print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

CORES = sorted(os.sched_getaffinity(0))


def time_command(cores: int, *arguments: object) -> tuple[float, float]:
    """A `genonym` command from start to exit: its seconds, and the megabytes of its largest process."""
    command = [sys.executable, "-c", _GO_BETWEEN, sys.executable, "-m", "genonym_services", *map(str, arguments)]
    output = subprocess.check_output(command, preexec_fn=lambda: os.sched_setaffinity(0, CORES[:cores]))
    seconds, kilobytes = map(float, output.split())
    return seconds, kilobytes / 1000


def time_call(call: Callable[[], object]) -> float:
    started = time.perf_counter()
    call()
    return time.perf_counter() - started


class Targets:
    def __init__(self) -> None:
        self._lines: list[tuple[bool, str]] = []

    def at_least(self, label: str, value: float, target: float) -> None:
        self._lines.append((value >= target, f"{label}: {value:.2f}, at least {target:g}"))

    def at_most(self, label: str, value: float, target: float) -> None:
        self._lines.append((value <= target, f"{label}: {value:.2f}, at most {target:g}"))

    def exit(self) -> NoReturn:
        print("", *(f"{'met   ' if is_met else 'MISSED'} {line}" for is_met, line in self._lines), sep="\n")
        sys.exit(not all(is_met for is_met, _ in self._lines))
