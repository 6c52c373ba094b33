"""Runs `genonym serve` in its own process."""

from contextlib import contextmanager

import httpx

from genonym_services.local.servers import Process, free_port
from tests.support.command import COMMAND


@contextmanager
def serving(db, folder, *options):
    port = free_port()
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as client:

        def is_ready():
            try:
                return client.get("/readyz").is_success
            except httpx.TransportError:
                return False

        server = Process([*COMMAND, "serve", "--db", db, "--port", port, *options], folder / "serve.log", is_ready)
        try:
            server.wait_until_ready()
            yield client
        finally:
            server.ask_to_stop()
            server.wait_until_stopped()
