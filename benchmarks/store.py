"""Mines the inputs, then times the API and `learn` on that store: `python -m benchmarks.store [INPUT...]`.

Without inputs, it mines the day file. Linux only; exits with 1 if a target is missed.
"""

import sys
import tempfile

from benchmarks.api import request_milliseconds
from benchmarks.day_file import day_file
from benchmarks.timing import CORES, Targets, time_command
from genonym.corpora import read_texts

_ANNOTATED = 300


def main() -> None:
    targets = Targets()
    texts = [document.text for document in read_texts([day_file()]) if "gene expression" in document.abstract]
    with tempfile.TemporaryDirectory() as folder:
        db = f"{folder}/store.db"
        print(f"Mined in {time_command(len(CORES), 'run', *sys.argv[1:] or [day_file()], '--db', db)[0]:.0f} s")
        for name, milliseconds in request_milliseconds(db, texts[:_ANNOTATED]).items():
            targets.at_most(f"Milliseconds for {name}", milliseconds, 15 if name == "annotate" else 20)
        seconds, megabytes = time_command(1, "learn", "--db", db)
    targets.at_most("Seconds to learn", seconds, 180)
    targets.at_most("Megabytes to learn", megabytes, 3000)
    targets.exit()


if __name__ == "__main__":
    main()
