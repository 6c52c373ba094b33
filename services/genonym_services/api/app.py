"""Puts the API and the web page together."""

import logging
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles

from genonym import GenonymError, __version__
from genonym.errors import InputError, NotFoundError
from genonym.reference.species import SPECIES
from genonym.store import queries
from genonym_services.api import curation, downloads, genes, pairs, texts
from genonym_services.api.desk import AtDesk, Desk
from genonym_services.api.guard import Guard
from genonym_services.api.models import StatusOut
from genonym_services.probes import add_probes

_WEB = Path(__file__).parent / "web"

log = logging.getLogger(__name__)

_about = APIRouter(tags=["Service"])


@_about.get("/status")
def status(desk: AtDesk) -> StatusOut:
    """What the service holds, and whether it takes writes."""
    reference = desk.catalog.reference
    with desk.store.read() as connection:
        has_articles = queries.has_texts(connection)
    return StatusOut(
        version=__version__,
        reference_date=reference.date,
        species=[species.name for species in SPECIES if species.tax_id in reference.gene_counts],
        has_articles=has_articles,
        writes=desk.writes,
    )


def create_app(desk: Desk) -> FastAPI:
    # FastAPI's documentation pages load scripts from other hosts, so the web page shows the description itself.
    app = FastAPI(title="Genonym", version=__version__, docs_url=None, redoc_url=None)
    app.state.desk = desk
    for router in (texts.router, genes.router, pairs.router, curation.router, downloads.router, _about):
        app.include_router(router, prefix="/api")
    app.mount("/web", StaticFiles(directory=_WEB))
    app.add_middleware(Guard, only_loopback_names=desk.is_local and not desk.token)
    add_probes(app, lambda: _store_fault(desk))

    @app.get("/", include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_WEB / "index.html")

    @app.get("/docs", include_in_schema=False)
    async def docs() -> Response:
        return RedirectResponse("./#/api")

    @app.exception_handler(RequestValidationError)
    async def invalid(_request: Request, error: RequestValidationError) -> Response:
        # FastAPI's own reply repeats the input, which may be huge or no valid Unicode.
        faults = [
            {"loc": [ascii(part)[:100].strip("'") for part in f["loc"]], "msg": f["msg"], "type": f["type"]}
            for f in error.errors()[:10]
        ]
        return JSONResponse({"detail": faults}, 422)

    @app.exception_handler(GenonymError)
    async def failed(_request: Request, error: GenonymError) -> Response:
        if isinstance(error, InputError):
            return JSONResponse({"detail": str(error)}, 404 if isinstance(error, NotFoundError) else 400)
        log.error("the store or the bundle cannot be used", extra={"error": str(error)})
        return JSONResponse({"detail": "the store is not available; try again"}, 503, {"Retry-After": "10"})

    return app


def _store_fault(desk: Desk) -> str | None:
    try:
        with desk.store.read() as connection:
            queries.has_texts(connection)
    except GenonymError:
        return "the store does not answer"
    return None
