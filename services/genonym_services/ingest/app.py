"""The HTTP routes."""

import io
import tempfile
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi import Path as PathParameter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse

from genonym import GenonymError, __version__
from genonym.errors import InputError
from genonym.readers import Source, read_records
from genonym.records import BadRecord, Record
from genonym.store import jobs
from genonym.store.jobs import Job
from genonym_services import metrics
from genonym_services.access import require_loopback_name, require_token
from genonym_services.ingest import bodies
from genonym_services.intake import Intake
from genonym_services.monitor import store_fault
from genonym_services.probes import add_probes

_RETRY_AFTER = {"Retry-After": "10"}


def create_app(intake: Intake, token: str | None) -> FastAPI:
    # FastAPI's documentation pages load scripts from other hosts; /openapi.json stays.
    app = FastAPI(title="Genonym ingest", version=__version__, docs_url=None, redoc_url=None)
    app.include_router(_job_routes(intake, token))

    @app.exception_handler(GenonymError)
    def unavailable(_request: Request, _error: GenonymError) -> Response:
        return JSONResponse({"detail": "the store is not available; send the same again"}, 503, _RETRY_AFTER)

    # Redis is not asked: what is submitted is safe without it.
    add_probes(app, lambda: store_fault(intake.store))
    return app


def _job_routes(intake: Intake, token: str | None) -> APIRouter:
    def allowed(request: Request) -> None:
        if token:
            return require_token(request, token)
        # Without a token the service is on loopback, where a web page in the user's browser could still reach it.
        if "Origin" in request.headers:
            raise HTTPException(403, "without a token, only programs on this machine may call the service")
        return require_loopback_name(request)

    def has_room() -> None:
        if intake.is_full():
            metrics.REQUESTS.labels("429").inc()
            raise HTTPException(429, "the backlog is full; send the same again later", _RETRY_AFTER)

    router = APIRouter(dependencies=[Depends(allowed)])
    for status in ("202", "422", "429"):
        metrics.REQUESTS.labels(status)

    @router.post("/documents", status_code=202, dependencies=[Depends(has_room)])
    async def submit_documents(request: Request) -> Job:
        """A JSON object with `id`, `title` and `abstract`, or an array of them."""
        body = io.BytesIO()
        await bodies.save_body(request, body, bodies.MAX_JSON_BYTES)
        records = await run_in_threadpool(bodies.parse_documents, body.getvalue())
        if all(isinstance(record, BadRecord) for record in records):
            cause = next((record.reason for record in records if isinstance(record, BadRecord)), "the array is empty")
            raise HTTPException(422, f"no document can be read: {cause}")
        return await run_in_threadpool(_run_job, intake, records)

    @router.post("/files", status_code=202, dependencies=[Depends(has_room)])
    async def submit_file(
        request: Request, name: Annotated[str, Query(max_length=200, pattern=r"^[^\x00-\x1f]+$")]
    ) -> Job:
        """The body is a file in any input format. Its `name` orders PubMed's files and is a plain text's ID."""
        with tempfile.NamedTemporaryFile() as file:
            await bodies.save_body(request, file, bodies.MAX_FILE_BYTES)
            source = Source(name, file.tell(), time.time_ns(), Path(file.name), bodies.MAX_UNPACKED_BYTES)
            return await run_in_threadpool(_run_job, intake, read_records(source))

    @router.get("/jobs/{job_id}")
    def job(job_id: Annotated[str, PathParameter(pattern="^[0-9a-f]{32}$")]) -> Job:
        with intake.store.read() as connection:
            if found := jobs.read_job(connection, job_id):
                return found
        raise HTTPException(404, "no such job")

    return router


def _run_job(intake: Intake, records: Iterable[Record]) -> Job:
    with intake.store.write() as connection:
        job_id = jobs.open_job(connection)
    # Naming the job keeps one submission's bad records apart from another's.
    named = (replace(r, source=f"job {job_id} {r.source}".strip()) if isinstance(r, BadRecord) else r for r in records)
    try:
        intake.submit(named, job_id=job_id)
    except InputError as error:
        metrics.REQUESTS.labels("422").inc()
        raise HTTPException(422, f"{error}. The records before the fault are job {job_id}") from error
    metrics.REQUESTS.labels("202").inc()
    with intake.store.read() as connection:
        job = jobs.read_job(connection, job_id)
    assert job is not None
    return job
