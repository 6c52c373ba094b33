"""Who may use the ingest service."""

import hmac
import ipaddress

from fastapi import HTTPException, Request


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def check_access(request: Request, token: str | None) -> None:
    if token:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
            raise HTTPException(401, "send the token as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"})
    # Without a token the service is on loopback, where a web page in the user's browser could still reach it.
    elif "Origin" in request.headers or not is_loopback(request.url.hostname or ""):
        raise HTTPException(403, "without a token, only programs on this machine may call the service")
