"""What every request passes first: its rate, host and origin. Every answer gets strict headers."""

import asyncio
import json
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from conjury.server.rates import Buckets
from conjury.server.refusal import Refusal
from conjury.server.settings import Settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_BURST_SECONDS = 5


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._buckets = Buckets()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        refusal = self._refusal(scope)
        if scope["type"] == "http":
            await self._answer(scope, receive, send, refusal)
        elif refusal is None:
            await self._app(scope, receive, send)
        elif refusal.status == 429:  # a browser cannot read the reason for a refused handshake
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": farewell(refusal)})
            await send({"type": "websocket.close", "code": 4000 + refusal.status})
        else:
            await send({"type": "websocket.close", "code": 1008})

    async def _answer(
        self, scope: Scope, receive: Receive, send: Send, refusal: Refusal | None
    ) -> None:
        has_begun = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                # Files may be kept if they are checked again; a page or document may hold a hand.
                is_file = any(name == b"etag" for name, _ in message["headers"])
                caching = (b"cache-control", b"no-cache" if is_file else b"no-store")
                own = {name for name, _ in message["headers"]}
                strict = [header for header in _HEADERS if header[0] not in own]
                message["headers"] = [*message["headers"], *strict, caching]
                if message["status"] == 503:
                    message["headers"].append((b"retry-after", b"1"))
                has_begun = True
            await send(message)

        if scope["method"] == "HEAD":  # uvicorn goes by its own scope, and leaves the body out
            scope = {**scope, "method": "GET"}
        try:
            if refusal is None:
                await self._app(scope, receive, send_with_headers)
        except asyncio.CancelledError:  # how uvicorn ends the requests that outlast its shutdown
            refusal = Refusal(503, "The server is stopping. Try again once it is back.")
        if refusal is not None and not has_begun:
            retry = {"retry-after": "1"} if refusal.status == 429 else None
            answer = JSONResponse({"detail": str(refusal)}, refusal.status, retry)
            await answer(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> Refusal | None:
        settings, headers = self._settings, Headers(scope=scope)
        address, rate = (scope.get("client") or [""])[0], settings.limits.requests_per_second
        if not self._buckets.take(address, rate, rate * _BURST_SECONDS):
            return Refusal(429, f"Too many requests: the limit is {rate} a second.")
        host = headers.get("host", "").lower()
        # A page elsewhere could point its own name at this machine, and so pass for our origin.
        if settings.hosts and host_name(host) not in settings.hosts:
            return Refusal(421, "This server does not answer to that name. See its --public-url.")
        origin = headers.get("origin")
        ours = (f"http://{host}", f"https://{host}", settings.share_url)
        if scope.get("method") not in ("GET", "HEAD") and origin and origin.lower() not in ours:
            return Refusal(403, "The request came from another site, so it was refused.")
        return None


def farewell(why: Refusal) -> str:
    """A socket's last message."""
    return json.dumps({"type": "closed", "status": why.status, "detail": str(why)})


def host_name(host: str) -> str:
    """A Host header without its port."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
