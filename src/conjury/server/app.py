"""The web application."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from conjury.engine import ConjuryError
from conjury.server.refusal import status_of
from conjury.server.settings import Settings
from conjury.server.store import Store
from conjury.server.study.study import Study
from conjury.server.tables.hall import Hall
from conjury.server.web import api, lessons, page_socket, pages, replays, reviews, workshop
from conjury.server.web.guards import Guards
from conjury.server.web.templates import render


def create_app(settings: Settings) -> FastAPI:
    """Opens the data folder at once, so that trouble there is an error before anything listens."""
    store = Store(settings.data)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        hall = app.state.hall = Hall(settings, store)
        study = app.state.study = Study(hall)
        sweeper = asyncio.create_task(hall.sweep_forever())
        try:
            yield
        finally:
            sweeper.cancel()
            await study.close()
            await hall.steward.close()
            store.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.store = store
    app.state.sockets = 0
    for module in (api, lessons, page_socket, pages, replays, reviews, workshop):
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for error in (ConjuryError, HTTPException, ClientDisconnect):
        app.add_exception_handler(error, _refuse)
    app.add_middleware(Guards, settings=settings)
    return app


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
    is_page = not request.url.path.startswith("/api/")
    if is_page and "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("error.html", status=status, text=text), status, headers)
    return JSONResponse({"detail": text}, status, headers)
