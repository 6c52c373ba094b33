"""The services beside the embedded run, on the day file: `python -m benchmarks.services` (Linux only).

The exit status is 1 if the exports differ or a target is missed.
"""

import resource
import statistics
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

import httpx
import psutil

from benchmarks.day_file import day_file
from genonym.bundle import Bundle
from genonym.readers import find_sources, read_documents
from genonym.store import Store, backlog
from genonym_services.local.servers import Process
from genonym_services.local.stack import LocalStack
from tests.support.command import exports, genonym
from tests.support.servers import open_folder, wait_for
from tests.support.stack import drain, empty, submit_file

MAX_CPU_RATIO = 1.4
MIN_SPEED_UP = 1.7
MAX_LATENCY_SECONDS = 1.0
_WARM_UP_SECONDS = 4


def cpu_seconds(process: Process) -> float:
    """With its children, living and ended."""
    root, total = psutil.Process(process.popen.pid), 0.0
    for member in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


def compare_with_embedded(stack: LocalStack) -> bool:
    """The stack is running and has its models loaded, as a service would; its servers' time counts."""
    started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    genonym("run", day_file(), "--db", stack.folder / "embedded.db")
    embedded = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - started
    parts = stack.servers | stack.services
    before = {name: cpu_seconds(process) for name, process in parts.items()}
    submit_file(stack, day_file())
    drain(stack)
    used = {name: cpu_seconds(process) - before[name] for name, process in parts.items()}
    ratio, is_same = sum(used.values()) / embedded, exports(stack.db) == exports(stack.folder / "embedded.db")
    print(f"Exports: {'identical' if is_same else 'DIFFERENT'}")
    print(f"CPU: embedded {embedded:.1f} s, services {sum(used.values()):.1f} s, {ratio:.2f} times")
    print("  " + ", ".join(f"{name} {seconds:.1f}" for name, seconds in used.items()))
    return is_same and ratio <= MAX_CPU_RATIO


def measure_latency(stack: LocalStack) -> bool:
    documents = (d for d in read_documents(find_sources([day_file()])) if "gene expression" in d.abstract)
    seconds = []
    with httpx.Client(base_url=stack.urls["ingest"]) as http:
        for document in islice(documents, 100):
            started = time.perf_counter()
            job = http.post("/documents", json={"title": document.title, "abstract": document.abstract}).json()
            wait_for(lambda job=job: http.get(f"/jobs/{job['id']}").json()["done"], step=0.01)
            seconds.append(time.perf_counter() - started)
    slow = statistics.quantiles(seconds, n=20)[-1]
    print(f"One abstract, until its pairs are readable: median {statistics.median(seconds):.2f} s, 95th {slow:.2f} s")
    return slow <= MAX_LATENCY_SECONDS


def drain_tag_backlog(stack: LocalStack, taggers: Iterable[str]) -> float:
    """Seconds for fresh taggers, alone on the machine, from the first batch to the last."""
    stop(stack, set(stack.services) - {"ingest"})
    empty(stack)
    for name in taggers:
        stack.add(name, ["worker", "tagger"]).wait_until_ready()
    time.sleep(_WARM_UP_SECONDS)
    parents = [psutil.Process(stack.services[name].popen.pid) for name in taggers]
    for parent in parents:
        parent.suspend()
    submit_file(stack, day_file())
    with Store(stack.db) as store:

        def is_tagged() -> bool:
            with store.read() as connection:
                return "tagger" not in backlog.backlog_by_stage(connection)

        started = time.perf_counter()
        for parent in parents:
            parent.resume()
        wait_for(is_tagged, step=0.1)
        return time.perf_counter() - started


def stop(stack: LocalStack, names: Iterable[str]) -> None:
    for process in [stack.services.pop(name) for name in names]:
        process.ask_to_stop()
        process.wait_until_stopped()


def main() -> None:
    with open_folder() as folder, LocalStack(folder) as stack:
        stack.start_servers(Bundle.load())
        stack.start_services()
        time.sleep(_WARM_UP_SECONDS)
        met = [compare_with_embedded(stack), measure_latency(stack)]
        one, two = drain_tag_backlog(stack, ["tagger"]), drain_tag_backlog(stack, ["tagger", "tagger-2"])
        print(f"Tag backlog: one tagger {one:.1f} s, two {two:.1f} s, {one / two:.2f} times as fast")
        met.append(one / two >= MIN_SPEED_UP)
    print(f"Targets: {'met' if all(met) else 'MISSED'}")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
