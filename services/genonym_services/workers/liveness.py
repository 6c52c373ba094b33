"""Notices a worker that is alive but no longer consumes."""

import multiprocessing
import threading
import time
from collections.abc import Callable


class Heartbeat:
    """The time of the last sign of work, shared with the forked process that does the work."""

    def __init__(self) -> None:
        self._last = multiprocessing.RawValue("d", time.monotonic())

    def beat(self) -> None:
        self._last.value = time.monotonic()

    def silence(self) -> float:
        return float(time.monotonic() - self._last.value)


class StallWatch:
    """A worker has stalled if messages have waited for `seconds` on end while it gave no sign of work."""

    def __init__(self, heartbeat: Heartbeat, has_messages: Callable[[], bool], seconds: float) -> None:
        self._heartbeat, self._has_messages, self._seconds = heartbeat, has_messages, seconds
        self._last_empty = time.monotonic()
        threading.Thread(target=self._watch, daemon=True).start()

    def fault(self) -> str | None:
        stalled = min(time.monotonic() - self._last_empty, self._heartbeat.silence())
        return f"messages have waited for {stalled:.0f} s and none was taken" if stalled > self._seconds else None

    def _watch(self) -> None:
        while True:
            time.sleep(self._seconds / 10)
            if not self._has_messages():
                self._last_empty = time.monotonic()
