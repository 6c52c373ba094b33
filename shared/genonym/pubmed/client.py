"""HTTP for NCBI's services: spaced requests, and retries for the many ways in which they fail for a moment."""

import logging
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

import httpx

from genonym import __version__
from genonym.errors import GenonymError

Reply = TypeVar("Reply")

ATTEMPTS = 5
_TIMEOUT_SECONDS = 60
_MAX_WAIT_SECONDS = 120

log = logging.getLogger(__name__)


class NcbiError(GenonymError):
    """NCBI gave no usable answer."""


class NcbiClient:
    """`secret` is kept out of every error and log line; NCBI echoes API keys in some replies."""

    def __init__(
        self, *, spacing_seconds: float = 0.0, backoff_seconds: float = 1.0, secret: str | None = None
    ) -> None:
        headers = {"User-Agent": f"genonym/{__version__}"}
        self._http = httpx.Client(headers=headers, timeout=_TIMEOUT_SECONDS)
        self._spacing, self._backoff, self._secret = spacing_seconds, backoff_seconds, secret
        self._next_request = 0.0

    def close(self) -> None:
        self._http.close()

    def fetch(
        self,
        url: str,
        path: Path,
        check: Callable[[Path], Reply],
        form: Mapping[str, str] | None = None,
        on_share: Callable[[float], None] = lambda _: None,
    ) -> Reply:
        """Save the reply at `path` and return what `check` makes of it. A `GenonymError` from `check` means retry."""
        for attempt in range(1, ATTEMPTS + 1):
            time.sleep(max(self._next_request - time.monotonic(), 0))
            try:
                self._save(url, path, form, on_share)
                return check(path)
            except (httpx.HTTPError, httpx.InvalidURL, OSError, GenonymError) as error:
                cause = str(error).replace(f"{path}: ", "") or type(error).__name__
                cause = cause.replace(self._secret, "***") if self._secret else cause
            if attempt < ATTEMPTS:
                log.warning("%s: %s; trying again", url, cause)
                self._wait_at_least(self._backoff * 2 ** (attempt - 1))
        raise NcbiError(f"{url}: {cause} ({ATTEMPTS} attempts)")

    def _save(self, url: str, path: Path, form: Mapping[str, str] | None, on_share: Callable[[float], None]) -> None:
        # A form goes in the body, so that a key never stands in a URL, and to this address alone.
        with self._http.stream("POST" if form else "GET", url, data=form, follow_redirects=not form) as response:
            self._wait_at_least(self._spacing)
            if (asked := response.headers.get("Retry-After", "")).isdecimal():
                self._wait_at_least(min(int(asked), _MAX_WAIT_SECONDS))
            if not response.is_success:
                raise NcbiError(f"the server answered {response.status_code} {response.reason_phrase}")
            size = int(response.headers.get("Content-Length", 0))
            with path.open("wb") as file:
                for chunk in response.iter_bytes():
                    file.write(chunk)
                    on_share(response.num_bytes_downloaded / size if size else 0.0)

    def _wait_at_least(self, seconds: float) -> None:
        self._next_request = max(self._next_request, time.monotonic() + seconds)
