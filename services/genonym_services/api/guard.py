"""What holds for every request to the API: a limit on its size, the names it may use, and protective headers."""

import time

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from genonym_services import metrics
from genonym_services.access import require_loopback_name

MAX_BODY_BYTES = 10_000_000

_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cache-control", b"no-cache"),
]


class Guard:
    def __init__(self, app: ASGIApp, *, only_loopback_names: bool) -> None:
        self._app, self._only_loopback_names = app, only_loopback_names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size, started = 0, time.monotonic()

        async def receive_within_limit() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > MAX_BODY_BYTES:
                raise HTTPException(413, f"the body is larger than {MAX_BODY_BYTES:,} bytes")
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                route = getattr(scope.get("route"), "path", "other")
                metrics.API_SECONDS.labels(route, message["status"]).observe(time.monotonic() - started)
            await send(message)

        try:
            if self._only_loopback_names:
                require_loopback_name(Request(scope))
        except HTTPException as refusal:
            return await JSONResponse({"detail": refusal.detail}, refusal.status_code)(scope, receive, send)
        return await self._app(scope, receive_within_limit, send_with_headers)
