"""Downloading and erasing all that the server keeps about oneself."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from conjury.engine import Json
from conjury.server.refusal import Refusal
from conjury.server.store import pictures, uploads
from conjury.server.store.database import Unreachable
from conjury.server.store.people import accounts
from conjury.server.study.library import stored_size
from conjury.server.tables.table import Table
from conjury.server.tables.withdrawal import withdraw
from conjury.server.threads import in_thread
from conjury.server.web.common.context import body_of, registry_of, store_of
from conjury.server.web.common.visitor import profile_of

router = APIRouter(prefix="/me")

_CHUNK_BYTES = 1024 * 1024
_DOWNLOADS_PER_MINUTE = 10  # each loads every finished game


@router.get("/data")
async def download(request: Request) -> Response:
    person, store = profile_of(request), store_of(request)
    if not await store.allows(f"download {person.id}", _DOWNLOADS_PER_MINUTE):
        raise Refusal(429, f"Too many downloads: the limit is {_DOWNLOADS_PER_MINUTE} a minute.")
    data = await store.ask(partial(accounts.export, person=person))
    file = SpooledTemporaryFile(_CHUNK_BYTES)  # noqa: SIM115 (the answer closes it)
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        async for name, content in _files(request, data):
            await asyncio.to_thread(archive.writestr, name, content)
    headers = {"content-disposition": 'attachment; filename="conjury-data.zip"'}
    return StreamingResponse(_chunks(file), media_type="application/zip", headers=headers)


@router.post("/erase")
async def erase(request: Request) -> Response:
    person, store = profile_of(request).id, store_of(request)
    if (await body_of(request)).get("sure") != "yes":
        raise Refusal(422, "Tick the box to say that you are sure. Nothing was erased.")
    for listing in await asyncio.to_thread(store.listings, person, False):
        if table := await _unless_damaged(request, listing.id):
            await withdraw(table, person)
    await store.run(partial(accounts.erase, person=person))
    return JSONResponse({"url": "/"})


async def _files(request: Request, data: Json) -> AsyncIterator[tuple[str, str | bytes]]:
    """A record shows every hand, so a game in progress has only its line in the profile."""
    yield "profile.json", json.dumps(data, indent=2)
    for listed in data["tables"]:
        if listed["ended_at"] and (table := await _unless_damaged(request, listed["id"])):
            text = await in_thread(partial(_record_of, table), stored_size(table))
            yield f"games/{table.setup.game}-{table.id}.json", text
    for upload in data["uploads"]:
        if content := await store_of(request).ask(partial(uploads.read, upload_id=upload["id"])):
            yield f"uploads/{upload['id']}.json", content
    for name in (picture["name"] for picture in data["pictures"]):
        for content in (await store_of(request).ask(partial(pictures.read, names=[name]))).values():
            yield f"pictures/{name}", content


async def _unless_damaged(request: Request, table_id: str) -> Table | None:
    try:
        return await registry_of(request).find(table_id)
    except Unreachable:
        raise
    except Refusal:
        return None


def _record_of(table: Table) -> str:
    return table.record().dumps()


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, _CHUNK_BYTES), b"")
