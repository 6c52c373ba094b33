"""Who may use the HTTP services."""

import hmac
import ipaddress

from fastapi import HTTPException, Request


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def require_token(request: Request, token: str) -> None:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(given.encode(), token.encode()):
        raise HTTPException(401, "send the token as `Authorization: Bearer TOKEN`", {"WWW-Authenticate": "Bearer"})


def require_loopback_name(request: Request) -> None:
    """Another site can point its own name at this machine, and its pages would then count as the same origin."""
    try:
        host = request.url.hostname or ""
    except ValueError:
        host = ""
    if not is_loopback(host):
        raise HTTPException(403, "without a token, the service answers only to localhost")


def require_own_origin(request: Request) -> None:
    """Browsers say where a request comes from; programs say nothing."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site", "same-origin")
    if site != "same-origin" or (origin is not None and origin.partition("://")[2] != request.headers.get("Host")):
        raise HTTPException(403, "pages of other sites may not write to this service")
