"""Finds the person behind each request and socket, and decides whether they may come in.

It goes by the path, before any route is chosen, so a new route is closed to strangers by itself.
"""

import re
from contextlib import suppress
from functools import partial
from time import time

from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from conjury.server.model import digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.store import Store
from conjury.server.store.people import devices
from conjury.server.web.common.responses import wants_page
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import DEVICE_COOKIE, Visitor, device_label
from conjury.server.web.people.admission import Admission, OpenSocket

# These are the same for everyone, so nobody is looked up.
_PUBLIC = re.compile(r"/healthz|/static/.*|/service-worker\.js")
# The ways in, a mail's links, and one's own data, which even a barred person may take or erase.
_OPEN = re.compile(r"/api/enter|/join|/join/check|/me/data|/me/erase|/mail/(confirm|stop)/[^/]+")
_HOSTS = re.compile(r"/host(/.*)?", re.DOTALL)
# A seat's token stands for the passphrase at its own table. These routes check it themselves.
_TOKENS = re.compile(r"/api/tables/[^/]+(/(moves|take-back|hints|resign|free-seat|record|live))?")

_SHORTEST_COOKIE = 40
_SEEN_EVERY = 3600
_NOT_THE_HOST = (
    "Only the host can do that. If you run this server, “conjury admin host” gives you a code that "
    "opens the host's tools on this device."
)


class Gate:
    def __init__(self, app: ASGIApp, store: Store, admission: Admission) -> None:
        self._app = app
        self._store = store
        self._admission = admission

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _PUBLIC.fullmatch(scope["path"]):
            await self._app(scope, receive, send)
            return
        connection = HTTPConnection(scope)
        if scope["type"] == "websocket":
            await self._serve_socket(connection, OpenSocket(receive, send))
            return
        try:
            await self._admit(connection)
        except Refusal as refusal:
            await _answer(connection, refusal)(scope, receive, send)
        else:
            await self._app(scope, receive, send)

    async def _serve_socket(self, connection: HTTPConnection, socket: OpenSocket) -> None:
        changes = self._admission.changes
        try:
            await self._admit(connection)
        except Refusal as refusal:
            await socket.close(refusal)
            return
        with self._admission.watching(socket, connection, since=changes):
            await self._app(connection.scope, socket.receive, socket.send)

    async def _admit(self, connection: HTTPConnection) -> None:
        visitor = connection.state.visitor = await self._identify(connection)
        refusal, path = await self._admission.refusal_for(visitor), connection.scope["path"]
        connection.state.needs_token = False
        if refusal is not None and refusal.status == 401 and _TOKENS.fullmatch(path):
            connection.state.needs_token = True
        elif refusal is not None and not _OPEN.fullmatch(path):
            raise refusal
        if _HOSTS.fullmatch(path) and not visitor.is_host:
            raise Refusal(403, _NOT_THE_HOST)

    async def _identify(self, connection: HTTPConnection) -> Visitor:
        cookie = connection.cookies.get(DEVICE_COOKIE, "")
        if len(cookie) < _SHORTEST_COOKIE:
            return Visitor(new_secret(), has_cookie=False)
        found = await self._store.ask(partial(devices.find, digests=[digest(cookie)]))
        device, profile = found.get(digest(cookie), (None, None))
        if device is not None and profile is None:  # it was signed out
            return Visitor(new_secret(), has_cookie=False)
        if device is not None and (not device.label or time() > device.seen_at + _SEEN_EVERY):
            label = device_label(connection)
            with suppress(Refusal):  # a full disk must not stop anyone from looking
                await self._store.run(partial(devices.see, digest=device.digest, label=label))
        return Visitor(cookie, True, device, profile)


def _answer(connection: HTTPConnection, refusal: Refusal) -> Response:
    """The passphrase is asked for at the address itself, so a link's fragment outlasts it."""
    headers = {"www-authenticate": "Bearer"} if refusal.status == 401 else None
    if not wants_page(connection):
        return JSONResponse({"detail": str(refusal)}, refusal.status, headers)
    visitor = getattr(connection.state, "visitor", None)
    if refusal.status == 401:
        template = "people/enter.html"
    elif visitor and visitor.profile and visitor.profile.barred:
        template = "people/barred.html"
    else:
        template = "people/not-host.html" if refusal.status == 403 else "common/error.html"
    html = render(template, status=refusal.status, text=str(refusal), visitor=visitor)
    return HTMLResponse(html, refusal.status, headers)
