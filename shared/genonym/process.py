"""Settings for the processes that Genonym owns. The library leaves other programs' processes alone."""

import atexit
import gc
import os


def prepare_process() -> None:
    # Parallel work is done by processes; a pool of BLAS threads in each would only cost time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The stages make few reference cycles, and each full collection, the one at exit too, walks all their caches.
    gc.set_threshold(200_000, 50, 100)
    atexit.register(gc.freeze)
