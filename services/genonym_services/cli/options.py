"""Options that several commands share. Every option can also come from a GENONYM_* variable."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

DEFAULT_DB = "genonym.db"
LOOPBACK = "127.0.0.1"
MAX_BACKLOG = 2000
CONFIDENT_SCORES = {"default": 0.5, "paper": 0.6}
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def option(flag: str, *short: str, help: str, **settings: Any) -> Any:
    variable = "GENONYM_" + flag.removeprefix("--").replace("-", "_").upper()
    return typer.Option(flag, *short, envvar=variable, help=help, **settings)


def named_columns(title: str | None, abstract: str | None, identifier: str | None, year: str | None) -> dict[str, str]:
    headings = {"title": title, "abstract": abstract, "id": identifier, "year": year}
    return {role: heading for role, heading in headings.items() if heading}


def start_of(day: datetime | None) -> float | None:
    return day.replace(tzinfo=UTC).timestamp() if day else None


def _column(role: str) -> Any:
    return option(f"--{role}-column", help=f"The heading of a table's {role}s.", rich_help_panel="Tables")


INPUT_HELP = "Files, folders or - for standard input, in any format that Genonym reads."
Inputs = Annotated[list[str], typer.Argument(metavar="INPUT...", help=INPUT_HELP)]
TitleColumn = Annotated[str | None, _column("title")]
AbstractColumn = Annotated[str | None, _column("abstract")]
IdColumn = Annotated[str | None, _column("id")]
YearColumn = Annotated[str | None, _column("year")]
GeneName = Annotated[str, typer.Argument(metavar="GENE", help="Any name of the gene, or its Gene ID.")]
OneSpecies = Annotated[str, option("--species", help="A name such as mouse, or a taxonomy ID.")]
SpeciesList = Annotated[list[str] | None, option("--species", help="Only this species; repeatable.")]
Since = Annotated[
    datetime | None,
    option("--since", formats=["%Y-%m-%d"], help="Only pairs that the store first had on or after this day (UTC)."),
]
Database = Annotated[str, option("--db", help="An SQLite file, or a PostgreSQL URL.")]
OptionalDatabase = Annotated[str | None, option("--db", help=f"The store; by default {DEFAULT_DB}, if it exists.")]
ProfileName = Annotated[
    Literal["default", "paper"], option("--profile", help="`paper` runs Yu and Agichtein's systems as they did.")
]
Home = Annotated[Path | None, option("--home", help="The folder of your own models and reference.")]
Output = Annotated[str, option("--output", "-o", help="The file to write, or - for standard output.")]
WorkerCount = Annotated[int, option("--workers", min=1, max=256, help="How many processes find names.")]
MinScore = Annotated[float, option("--min-score", min=0.0, max=1.0, help="Leave out pairs that score less.")]
Broker = Annotated[str, option("--broker", help="The URL of Redis.", show_default=False)]
Host = Annotated[str, option("--host", help="The address to listen on.")]
MetricsPort = Annotated[
    int, option("--metrics-port", min=0, max=65535, help="Serves /metrics, /healthz and /readyz; 0 for none.")
]
MaxBacklog = Annotated[int, option("--max-backlog", min=1, help="How many batches may be owed before new input waits.")]
