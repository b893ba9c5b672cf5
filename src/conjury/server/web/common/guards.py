"""What every request passes first: its rate, host and origin. Every answer gets strict headers."""

import json
from collections import OrderedDict
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from conjury.engine import Json
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal
from conjury.server.settings import Settings

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
_BURST_SECONDS = 5
_ADDRESSES_KEPT = 10_000


class Guards:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._buckets: OrderedDict[str, Bucket] = OrderedDict()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                # Files may be kept if they are checked again; a page or document may hold a hand.
                is_file = any(name == b"etag" for name, _ in message["headers"])
                caching = (b"cache-control", b"no-cache" if is_file else b"no-store")
                message["headers"] = [*message["headers"], *_HEADERS, caching]
            await send(message)

        refusal = self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "http":
            retry = {"retry-after": "1"} if refusal.status == 429 else None
            answer = JSONResponse({"detail": str(refusal)}, refusal.status, retry)
            await answer(scope, receive, send_with_headers)
        elif refusal.status == 429:  # a browser cannot read the reason for a refused handshake
            await send({"type": "websocket.accept"})
            await send({"type": "websocket.send", "text": farewell(refusal)})
            await send({"type": "websocket.close", "code": 4000 + refusal.status})
        else:
            await send({"type": "websocket.close", "code": 1008})

    def _refusal(self, scope: Scope) -> Refusal | None:
        settings, headers = self._settings, Headers(scope=scope)
        if not self._bucket((scope.get("client") or [""])[0]).take():
            rate = settings.limits.requests_per_second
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

    def _bucket(self, address: str) -> Bucket:
        if address not in self._buckets:
            rate = self._settings.limits.requests_per_second
            self._buckets[address] = Bucket(rate, rate * _BURST_SECONDS)
            if len(self._buckets) > _ADDRESSES_KEPT:
                self._buckets.popitem(last=False)
        return self._buckets[address]


def farewell(why: Refusal) -> str:
    """A socket's last message."""
    return json.dumps({"type": "closed", "status": why.status, "detail": str(why)})


def host_name(host: str) -> str:
    """A Host header without its port."""
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


async def read_json(request: Request, limit: int) -> Json:
    return parse_object(await read_bytes(request, limit), "The request's body")


async def read_bytes(request: Request, limit: int, what: str = "The request") -> bytes:
    """The body. One past the limit is refused without being read."""
    too_large = Refusal(413, f"{what} is too large: the limit is {limit} bytes.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise too_large
    return bytes(body)


def parse_object(text: str | bytes, what: str) -> Json:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(400, f"{what} is not valid JSON.") from error
    if not isinstance(document, dict):
        raise Refusal(422, f"{what} must be a JSON object.")
    return document
