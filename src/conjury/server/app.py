"""The web application."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from conjury.engine import ConjuryError
from conjury.lab.processes import Initializer
from conjury.server.compiling import compile_engine
from conjury.server.notifications.notifier import Notifier
from conjury.server.notifications.turns import TurnNotifier
from conjury.server.refusal import status_of
from conjury.server.settings import Settings
from conjury.server.store import Store
from conjury.server.store.people import accounts, moderation
from conjury.server.store.people.passphrase import hashed
from conjury.server.study.services import StudyServices
from conjury.server.tables.abandonment import resign_abandoned_daily
from conjury.server.tables.registry import TableRegistry
from conjury.server.web import health
from conjury.server.web.api import routes as api
from conjury.server.web.common.guards import Guards
from conjury.server.web.common.responses import wants_page
from conjury.server.web.common.templates import render
from conjury.server.web.home import my_games, setup
from conjury.server.web.home import routes as home
from conjury.server.web.host import routes as host
from conjury.server.web.league import routes as league
from conjury.server.web.learn import routes as learn
from conjury.server.web.notifications import routes as notifications
from conjury.server.web.people import entry, own_data, profile
from conjury.server.web.people.admission import Admission
from conjury.server.web.people.gate import Gate
from conjury.server.web.replay import routes as replay
from conjury.server.web.review import routes as review
from conjury.server.web.table import routes as table
from conjury.server.web.workshop import balance, pictures, printing
from conjury.server.web.workshop import routes as workshop
from conjury.server.workshop.balance.queue import BalanceQueue
from conjury.server.workshop.picture_queue import PictureQueue
from conjury.server.workshop.printing.printer import Printer

# Python asks the system, and some Windows hosts call a script plain text, which browsers refuse.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that trouble there is an error before anything listens."""
    passphrase = hashed(settings.passphrase) if settings.passphrase else None
    store = Store(settings.database or settings.data, settings.limits.lease_seconds)
    admission = Admission(store)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        registry = app.state.registry = TableRegistry(settings, store)
        study = app.state.study = StudyServices(registry)
        printer = app.state.printer = Printer(settings.limits)
        app.state.balance = BalanceQueue(store, settings.limits)
        picture_queue = app.state.picture_queue = PictureQueue(settings.limits.picture_queue)
        sweeper = asyncio.create_task(registry.run_forever())
        resigner = asyncio.create_task(resign_abandoned_daily(registry))
        compiling = compile_engine(settings.compile_command, lambda: renew_workers(app))
        app.state.compiling = asyncio.create_task(compiling)
        if passphrase is not None:
            await store.run(lambda connection: moderation.set_passphrase(connection, passphrase))
        store.listen(accounts.TOPIC, admission.note_change)
        socket_checker = asyncio.create_task(admission.watch_forever())
        notifier = app.state.notifier = Notifier(settings, store)
        turn_notifier = asyncio.create_task(TurnNotifier(registry, notifier).run_forever())
        try:
            yield
        finally:
            app.state.compiling.cancel()
            sweeper.cancel()
            resigner.cancel()
            socket_checker.cancel()
            turn_notifier.cancel()
            await asyncio.wait([app.state.compiling, turn_notifier])
            await notifier.close()
            printer.close()
            picture_queue.close()
            await study.close()
            await app.state.balance.close()
            await registry.close()
            store.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.store = store
    app.state.sockets = 0
    for module in (api, health, home, my_games, setup, learn, replay, review, table, workshop):
        app.include_router(module.router)
    for module in (entry, profile, own_data, host, notifications, league):
        app.include_router(module.router)
    for module in (balance, pictures, printing):
        app.include_router(module.router)
    for ending, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in (ConjuryError, HTTPException, ClientDisconnect):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Gate, store=store, admission=admission)
    app.add_middleware(Guards, settings=settings)
    return app


def renew_workers(app: FastAPI, initializer: Initializer | None = None) -> None:
    """Have bots and the coach go on in new processes. No job is lost. Any thread may call it."""
    study: StudyServices = app.state.study
    for jobs in (*app.state.registry.scheduler.queues, study.hints.jobs, study.reviews.jobs):
        jobs.pool.renew(initializer)
    app.state.balance.renew(initializer)


async def _refuse(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    if isinstance(error, ConjuryError):
        status, text = status_of(error), str(error)
    elif isinstance(error, HTTPException):
        status, headers = error.status_code, dict(error.headers or {})
        text = "There is nothing at this address." if status == 404 else f"{error.detail}."
    else:
        status, text = 400, "The request was cut off."
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    if wants_page(request):
        return HTMLResponse(render("common/error.html", status=status, text=text), status, headers)
    return JSONResponse({"detail": text}, status, headers)
