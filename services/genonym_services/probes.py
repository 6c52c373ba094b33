"""`/metrics`, `/healthz` and `/readyz` for the services that speak HTTP themselves."""

from fastapi import FastAPI, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from genonym_services.monitor import Check


def add_probes(app: FastAPI, ready: Check) -> None:
    @app.get("/healthz", include_in_schema=False)
    async def healthz() -> Response:
        return PlainTextResponse("ok")

    @app.get("/readyz", include_in_schema=False)
    def readyz() -> Response:
        fault = ready()
        return PlainTextResponse(fault or "ok", 503 if fault else 200)

    @app.get("/metrics", include_in_schema=False)
    def scrape() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
