"""Routes that export files."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from tempfile import TemporaryFile
from typing import Literal, TextIO

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask

from genonym.exports import stored
from genonym.exports.articles import write_articles
from genonym.store import Connection
from genonym.store.search import find_articles
from genonym_services.api.desk import AtDesk, Desk
from genonym_services.api.genes import Articles
from genonym_services.api.pairs import Wanted

router = APIRouter(prefix="/export", tags=["Exports"], default_response_class=StreamingResponse)

_SUFFIXES = {"sssom": "sssom.tsv", "solr": "txt", "elasticsearch": "json", "bioc": "xml"}
_CHUNK_BYTES = 1 << 16


@router.get("/pairs")
def pairs(
    request: Request,
    desk: AtDesk,
    wanted: Wanted,
    format: Literal["tsv", "csv", "jsonl", "sssom", "solr", "elasticsearch"] = "tsv",
    all_genes: bool = False,
) -> StreamingResponse:
    """As `genonym export pairs`."""
    if "min_score" not in request.query_params:
        wanted = replace(wanted, min_score=stored.default_min_score(format))
    return _download(
        desk,
        "pairs",
        format,
        lambda c, out: stored.export_pairs(c, desk.catalog, wanted, format, out, all_genes=all_genes),
    )


@router.get("/evidence")
def evidence(desk: AtDesk, wanted: Wanted, format: Literal["tsv", "csv", "jsonl"] = "tsv") -> StreamingResponse:
    """As `genonym export evidence`."""
    return _download(
        desk, "evidence", format, lambda c, out: stored.export_evidence(c, desk.catalog, wanted, format, out)
    )


@router.get("/annotations")
def annotations(
    desk: AtDesk, wanted: Wanted, format: Literal["pubtator", "bioc", "jsonl"] = "pubtator"
) -> StreamingResponse:
    """As `genonym export annotations`."""
    return _download(
        desk, "annotations", format, lambda c, out: stored.export_annotations(c, desk.catalog, wanted, format, out)
    )


@router.get("/search")
def search(desk: AtDesk, query: Articles, format: Literal["ris", "tsv", "csv", "jsonl"] = "ris") -> StreamingResponse:
    """All the articles that `/search` finds."""

    def write(connection: Connection, output: TextIO) -> None:
        catalog = desk.catalog
        wanted = query.search(catalog, catalog.choose(query.look_up(catalog, connection)))
        write_articles(format, find_articles(connection, wanted), output)

    return _download(desk, "articles", format, write)


def _download(
    desk: Desk, name: str, output_format: str, write: Callable[[Connection, TextIO], None]
) -> StreamingResponse:
    """The file is written to disk first, so that a slow client holds no transaction and an error is no half file."""
    with ExitStack() as cleanup, desk.store.read() as connection:
        output = cleanup.enter_context(TemporaryFile("w+", encoding="utf-8", newline=""))
        write(connection, output)
        output.seek(0)
        closing = BackgroundTask(cleanup.pop_all().close)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{_SUFFIXES.get(output_format, output_format)}"'}
    return StreamingResponse(iter(lambda: output.read(_CHUNK_BYTES), ""), 200, headers, "text/plain", closing)
