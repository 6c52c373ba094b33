"""Checks that awkward texts cost time in proportion to their size: `python -m benchmarks.scaling`."""

import sys
import time
from collections.abc import Callable

import genonym
from genonym.bundle import load_reference
from genonym.process import prepare_process

MAX_GROWTH = 20.0

_SYMBOLS = [gene.symbol for gene in load_reference().genes() if gene.articles > 50]

TEXTS: dict[str, Callable[[int], str]] = {
    "prose": lambda n: "Tumor necrosis factor (TNF), also known as cachectin, induced IL-6 in human cells. " * n,
    "one long list": lambda n: "The kinase genes " + ", ".join(f"ZNF{number}" for number in range(10 * n)),
    "slashes": lambda n: "The kinase genes " + "/".join(f"{'ABCDEFG'[i % 7]}RK{i}" for i in range(10 * n)),
    "nested brackets": lambda n: "TP53 (BRAF " * (5 * n) + ")" * (5 * n),
    "2,000 genes": lambda n: "We sequenced " + ", ".join(_SYMBOLS[: n // 5]) + ".",
    "species": lambda n: "Human TP53, mouse Trp53 and rat Tp53, " * n,
    "definitions": lambda n: "".join(f"Zinc pump {i} (ZP{i}), or QRX{i}/ZV{i}b, rose, and " for i in range(n)),
    "cues only": lambda n: "TP53, also known as " * (4 * n),
    "one word": lambda n: "TP53 (" + "Ab" * (40 * n) + "), also known as " + "Cd" * (40 * n),
    "white space": lambda n: "TP53" + " \n" * (40 * n) + "(BRAF)." + " " * (40 * n) + "a",
}


def main() -> None:
    prepare_process()
    growths = []
    for name, make in TEXTS.items():
        seconds = []
        for text in (make(1000), make(10_000)):
            # Both sizes start with empty caches.
            annotator = genonym.load()
            annotator.annotate(make(10))
            started = time.process_time()
            annotator.annotate(text)
            seconds.append(time.process_time() - started)
        growths.append(seconds[1] / seconds[0])
        print(f"{name:<16}{len(text):>10,} characters {seconds[1]:6.2f} s, {growths[-1]:4.1f} times a tenth of it")
    sys.exit(max(growths) > MAX_GROWTH)


if __name__ == "__main__":
    main()
