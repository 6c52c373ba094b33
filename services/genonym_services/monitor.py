"""`/metrics`, `/healthz` and `/readyz` for the services that have no HTTP interface of their own."""

import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest

from genonym import GenonymError
from genonym.store import Store, bundles
from genonym.store.work import TAGGER
from genonym_services.queues import Queues

# Returns what is wrong, or None.
Check = Callable[[], str | None]


def store_fault(store: Store) -> str | None:
    try:
        with store.read() as connection:
            bundles.require_active_hash(connection)
    except GenonymError:
        return "the store does not answer, or has no active bundle"
    return None


def dependency_fault(store: Store, queues: Queues) -> str | None:
    return store_fault(store) or ("Redis does not answer" if queues.length(TAGGER) is None else None)


def serve_monitor(host: str, port: int, registry: CollectorRegistry, *, live: Check, ready: Check) -> None:
    """Serve from a thread until the process ends. Port 0 serves nothing."""
    checks = {"/healthz": live, "/readyz": ready}

    class Handler(BaseHTTPRequestHandler):
        timeout = 10

        def do_GET(self) -> None:
            if self.path == "/metrics":
                self._answer(200, generate_latest(registry), CONTENT_TYPE_LATEST)
            elif self.path in checks:
                fault = checks[self.path]()
                self._answer(503 if fault else 200, (fault or "ok").encode())
            else:
                self._answer(404, b"not found")

        def log_message(self, *_: object) -> None:
            pass

        def _answer(self, status: int, body: bytes, content_type: str = "text/plain") -> None:
            self.send_response(status)
            self.send_header("Content-Type", content_type)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    if port:
        try:
            server = ThreadingHTTPServer((host, port), Handler)
        except OSError as error:
            raise GenonymError(f"{host}:{port}: {error.strerror}; choose another --metrics-port") from error
        threading.Thread(target=server.serve_forever, daemon=True).start()
