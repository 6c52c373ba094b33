"""Starts and stops Redis, PostgreSQL and every service."""

import os
import sys
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Self
from urllib.request import ProxyHandler, build_opener

from genonym.bundle import Bundle
from genonym.store import Store, bundles
from genonym_services.local.servers import Process, free_port, start_postgres, start_redis

WORKERS = ("tagger", "disambiguator", "extractor", "combiner", "sweeper")


class LocalStack:
    """`environment` goes to every service. `services` and `urls` are keyed by names such as "tagger" or "tagger-2"."""

    def __init__(self, folder: Path, environment: Mapping[str, str] | None = None) -> None:
        self.folder = folder.absolute()
        self.servers: dict[str, Process] = {}
        self.services: dict[str, Process] = {}
        self.urls: dict[str, str] = {}
        self._environment = {**os.environ, **(environment or {})}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for group in (self.services, self.servers):
            for process in group.values():
                process.ask_to_stop()
            for process in group.values():
                process.wait_until_stopped()

    def start_servers(self, bundle: Bundle) -> None:
        """`bundle` becomes the active one unless the database has one from an earlier start."""
        self.folder.mkdir(parents=True, exist_ok=True)
        self.servers["redis"], self.broker = start_redis(self.folder)
        self.servers["postgres"], self.db = start_postgres(self.folder)
        for server in self.servers.values():
            server.wait_until_ready()
        with Store(self.db, create=True) as store, store.write() as connection:
            bundles.ensure_active(connection, bundle)

    def add(self, name: str, arguments: Sequence[object], port: int | None = None) -> Process:
        """Start a `genonym` command that serves `/readyz`."""
        port = port or free_port()
        self.urls[name] = f"http://127.0.0.1:{port}"
        environment = self._environment | {"GENONYM_DB": self.db, "GENONYM_BROKER": self.broker}
        environment |= {"GENONYM_HOST": "127.0.0.1", "GENONYM_PORT": str(port), "GENONYM_METRICS_PORT": str(port)}
        command = [sys.executable, "-m", "genonym_services", *arguments]
        is_ready = partial(_answers, f"{self.urls[name]}/readyz")
        self.services[name] = Process(command, self.folder / f"{name}.log", is_ready, environment=environment)
        return self.services[name]

    def start_services(self, workers: Sequence[str] = WORKERS, ingest_port: int | None = None) -> None:
        for name in workers:
            self.add(name, ["worker", name.partition("-")[0]])
        self.add("ingest", ["ingest"], ingest_port)
        for service in self.services.values():
            service.wait_until_ready()

    def restart_dead(self) -> list[str]:
        dead = {name: p for name, p in (self.servers | self.services).items() if p.popen.poll() is not None}
        for process in dead.values():
            process.start()
        return list(dead)


def _answers(url: str) -> bool:
    try:
        with build_opener(ProxyHandler({})).open(url, timeout=5):
            return True
    except OSError:
        return False
