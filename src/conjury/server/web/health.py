"""Whether this server can do its work, for a load balancer or a monitor."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import select
from sqlalchemy.exc import DBAPIError

from conjury.server.store import schema
from conjury.server.store.database import Unreachable
from conjury.server.web.common.context import store_of

router = APIRouter()

_ANSWER_WITHIN = 3.0  # seconds


@router.get("/healthz")
async def health(request: Request) -> Response:
    any_table = select(schema.tables.c.id).limit(1)
    try:
        async with asyncio.timeout(_ANSWER_WITHIN):
            await store_of(request).ask(lambda connection: connection.scalar(any_table))
    except (DBAPIError, TimeoutError, Unreachable):
        return JSONResponse({"detail": "The database does not answer."}, 503)
    return JSONResponse({"status": "ok"})
