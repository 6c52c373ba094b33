"""`genonym serve`, `worker`, `ingest` and `up`: the long-running services."""

import logging
import os
import shlex
import signal
import socket
import sys
import tempfile
import time
from pathlib import Path
from typing import Annotated, Literal

import typer

from genonym import GenonymError
from genonym.records import Extractor
from genonym_services.cli.options import (
    DEFAULT_DB,
    LOOPBACK,
    MAX_BACKLOG,
    Broker,
    Database,
    Home,
    Host,
    MaxBacklog,
    MetricsPort,
    option,
)
from genonym_services.cli.terminal import complain, console, printable
from genonym_services.logs import log_as_json
from genonym_services.settings import Settings

Role = Literal[
    "tagger", "disambiguator", "extractor", "patterns", "abbreviations", "snowball", "svm", "combiner", "sweeper"
]
IngestPort = Annotated[int, option("--port", min=1, max=65535, help="The port of the ingest service.")]


def exit_on_sigterm() -> None:
    """As process 1 of a container, a program that does not handle SIGTERM would ignore it."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))


def serve(
    db: Database = DEFAULT_DB,
    host: Host = LOOPBACK,
    port: Annotated[int, option("--port", min=1, max=65535, help="The port of the page and the API.")] = 8080,
    token: Annotated[
        str | None, option("--token", help="What writers must send; off loopback, writes need one.")
    ] = None,
    home: Home = None,
) -> None:
    """Serve the web page and the HTTP API: search, annotate and review."""
    import uvicorn

    from genonym.store import Store
    from genonym_services.access import is_loopback
    from genonym_services.api.app import create_app
    from genonym_services.api.desk import Desk

    log_as_json("serve", logging.WARNING if console.is_terminal else logging.INFO)
    exit_on_sigterm()
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise GenonymError(
            f"{host}:{port}: {os.strerror(error.errno or 0)}; choose another --port or --host"
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    with listener, Store(db, create=True) as store:
        desk = Desk(store, home, token=token, is_local=is_loopback(host))
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        console.print(printable(f"Genonym is at {address}{', read-only without a token' * (desk.writes == 'closed')}"))
        uvicorn.Server(uvicorn.Config(create_app(desk), log_config=None, access_log=False)).run([listener])


def worker(
    stage: Annotated[Role, typer.Argument(help="What to work on; `extractor` serves all four extractors.")],
    db: Database,
    broker: Broker,
    host: Host = LOOPBACK,
    metrics_port: MetricsPort = 0,
    lease_seconds: Annotated[
        float, option("--lease-seconds", min=1, help="How long a dead worker's batch waits for another.")
    ] = 30,
) -> None:
    """Run one worker of a stage. Start as many of each as you like."""
    log_as_json(stage)
    exit_on_sigterm()
    settings = Settings(db, broker, host, metrics_port, lease_seconds)
    if stage == "sweeper":
        from genonym_services.workers.sweeper import run_sweeper

        run_sweeper(settings)
    with tempfile.TemporaryDirectory() as counters:
        # The child counts and the parent reports, through files. This must be set before the metrics are imported.
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = counters
        from genonym_services.workers.celery_worker import run_worker

        raise typer.Exit(run_worker(list(Extractor) if stage == "extractor" else [stage], settings))


def ingest(
    db: Database,
    broker: Broker,
    host: Host = LOOPBACK,
    port: IngestPort = 8000,
    token: Annotated[str | None, option("--token", help="What callers must send; required off loopback.")] = None,
    max_backlog: MaxBacklog = MAX_BACKLOG,
) -> None:
    """Take documents and files over HTTP."""
    import uvicorn

    from genonym.store import Store
    from genonym_services.access import is_loopback
    from genonym_services.ingest.app import create_app
    from genonym_services.intake import Intake
    from genonym_services.queues import Queues

    if not token and not is_loopback(host):
        raise GenonymError(f"listening on {host} needs a token: set GENONYM_TOKEN")
    log_as_json("ingest")
    exit_on_sigterm()
    with Store(db) as store:
        app = create_app(Intake(store, Queues(broker), max_backlog), token)
        uvicorn.run(app, host=host, port=port, log_config=None, access_log=False)


def up(
    folder: Annotated[Path, option("--folder", help="Holds the database and the logs.")] = Path(".genonym-stack"),
    port: IngestPort = 8000,
    taggers: Annotated[int, option("--taggers", min=1, max=64, help="How many taggers to start.")] = 1,
    follow: Annotated[bool, option("--follow", help="Also follow PubMed's update files.")] = False,
    home: Home = None,
) -> None:
    """Run Redis, PostgreSQL and every service as local processes, until Ctrl-C."""
    from genonym.stages import load_checked
    from genonym_services.local.servers import private_file
    from genonym_services.local.stack import WORKERS, LocalStack

    exit_on_sigterm()
    with LocalStack(folder) as stack:
        stack.start_servers(load_checked(home))
        if follow:
            stack.add("follow", ["follow"])
        stack.add("api", ["serve"])
        stack.start_services([*WORKERS, *(f"tagger-{number}" for number in range(2, taggers + 1))], port)
        settings = private_file(folder / "env", f"export GENONYM_DB={stack.db}\nexport GENONYM_BROKER={stack.broker}\n")
        for name, url in stack.urls.items():
            console.print(f"{name:<15}{url}")
        hint = f"Logs are in {folder}. For `genonym status`, `export` and the like: . {shlex.quote(str(settings))}"
        console.print(printable(hint), soft_wrap=True)
        while True:
            time.sleep(2)
            for name in stack.restart_dead():
                complain(f"{name} ended and was started again")
