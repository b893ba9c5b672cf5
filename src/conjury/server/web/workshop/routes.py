"""The Cards page and its routes. The set being edited lives in the browser until it is saved."""

import asyncio
import io
import json
from dataclasses import asdict
from zipfile import ZipFile

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse
from sqlalchemy import Connection

from conjury.cardfiles import CardFile, find_format
from conjury.cardfiles.decoding import ENCODINGS
from conjury.cardfiles.export import FILE_WRITERS
from conjury.cardfiles.looks import ART
from conjury.cardfiles.reading import MAX_BYTES
from conjury.cardfiles.rows import MAX_CELL, tidy
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.engine.wording import unknown
from conjury.server.refusal import Refusal
from conjury.server.store import saved_sets
from conjury.server.tables.text import one_line
from conjury.server.web.common.bodies import read_bytes
from conjury.server.web.common.context import body_of, limits_of, store_of, text_in
from conjury.server.web.common.responses import boxes, page, with_device
from conjury.server.web.common.visitor import enrol, visitor_of
from conjury.server.web.workshop.asked import game_in, rows_in
from conjury.server.web.workshop.balance import panel_variables
from conjury.server.web.workshop.pictures import stored_pictures
from conjury.server.workshop.checking import check_set, digest_of, uploaded_rows
from conjury.server.workshop.pictures import MAX_PICTURE_BYTES
from conjury.server.workshop.printing.layout import PAPERS

router = APIRouter()

MAX_SET_NAME = 60
_CARDS = "/games/{name}/cards"
_MAX_FILE_NAME = 100
_MEDIA_TYPES = {
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "zip": "application/zip",
}


def _editable() -> list[Box]:
    found = [box for box in boxes().values() if find_format(box)]
    return sorted(found, key=lambda box: -box.players.high)


@router.get("/cards")
async def any_cards() -> Response:
    games = _editable()
    if not games:
        raise Refusal(404, "None of the games here has card files.")
    return RedirectResponse(_CARDS.format(name=games[0].name))


@router.get(_CARDS)
async def cards_page(request: Request) -> Response:
    box, card_format = game_in(request)
    settings = {"game": box.name, "newRow": card_format.new_row, "mostBytes": MAX_BYTES}
    settings["definition"] = card_format.definition and asdict(card_format.definition)
    editions = box.edition.choices if box.edition else {}
    settings["editions"] = [
        {"name": k, "label": c.label, "help": c.help} for k, c in editions.items()
    ]
    return page(
        request,
        "workshop/page.html",
        box=box,
        games=_editable(),
        balance=panel_variables(box, limits_of(request)),
        columns=card_format.columns,
        papers=PAPERS,
        most_picture_bytes=MAX_PICTURE_BYTES,
        encodings=ENCODINGS,
        settings=json.dumps({**settings, "mostRows": card_format.most_rows}, default=dict),
        definition=card_format.definition,
        longest_cell=MAX_CELL,
        longest_name=MAX_SET_NAME,
    )


@router.get(f"{_CARDS}/set")
async def open_set(request: Request) -> Response:
    """The set `name` in its `version` or the latest; with no name, an `edition` that ships."""
    box, card_format = game_in(request)
    name, asked = request.query_params.get("name", ""), request.query_params.get("version", "")
    edition = request.query_params.get("edition")
    shipped = await asyncio.to_thread(box.shipped_cards, edition) if edition else None
    person = visitor_of(request).person

    def read(connection: Connection) -> Json:
        latest = saved_sets.latest_versions(connection, box.name)
        names = [one.name for one in latest]
        sets = [
            {"name": v.name, "version": v.version, "mine": v.saved_by == person} for v in latest
        ]
        every_set = {"names": names, "latest": sets}
        if not name:
            return {**every_set, "rows": card_format.open(shipped).check(), "versions": []}
        versions = saved_sets.versions(connection, box.name, name)
        if not versions:
            raise Refusal(404, unknown(name, f"a saved set of {box.title}", names))
        chosen = next((v.version for v in versions if asked in ("", str(v.version))), None)
        if chosen is None:
            raise Refusal(404, f"That set has versions 1 to {versions[0].version}, and no other.")
        return {
            **every_set,
            "rows": saved_sets.rows(connection, box.name, name, chosen),
            "version": chosen,
            "versions": [{"version": v.version, "at": v.saved_at} for v in versions],
            "mine": versions[0].saved_by == person,
        }

    found = await store_of(request).ask(read)
    return JSONResponse({**found, "digest": digest_of(card_format, found["rows"])})


@router.post(f"{_CARDS}/set")
async def save_set(request: Request) -> Response:
    """`after` is the version that the sender takes for the latest, or 0 for a new name."""
    box, card_format = game_in(request)
    body, limits = await body_of(request), limits_of(request)
    name = tidy(one_line(body.get("name"), "A set's name", MAX_SET_NAME))
    if not name:
        raise Refusal(422, "The set needs a name.")
    after = body.get("after")
    if after is not None and type(after) is not int:
        raise Refusal(422, '"after" must be the number of a version, or 0.')

    def clean_rows() -> saved_sets.Rows:
        sheet = card_format.open(rows_in(body))
        card_format.read(sheet)
        return sheet.check()

    rows = await asyncio.to_thread(clean_rows)
    person = await enrol(request)
    saved = await store_of(request).run(
        lambda connection: saved_sets.save(connection, box.name, name, rows, person, limits, after)
    )
    answer = JSONResponse({"name": saved.name, "version": saved.version}, 201)
    return with_device(request, answer)


@router.post(f"{_CARDS}/set/remove")
async def delete_set(request: Request) -> Response:
    game, person = request.path_params["name"], visitor_of(request).person
    name = text_in(await body_of(request), "name")
    await store_of(request).run(lambda c: saved_sets.delete(c, game, name, saved_by=person))
    return JSONResponse({})


@router.post(f"{_CARDS}/review")
async def review_set(request: Request) -> Response:
    box, _ = game_in(request)
    body = await body_of(request)
    only = body.get("only")
    if only is not None and type(only) is not int:
        raise Refusal(422, '"only" must be the number of a row, from 0.')
    return JSONResponse(await asyncio.to_thread(check_set, box, rows_in(body), only))


@router.post(f"{_CARDS}/upload")
async def upload(request: Request) -> Response:
    """The body is the file. One that cannot be read is an answer here, not a failed request."""
    _, card_format = game_in(request)
    content = await read_bytes(request, MAX_BYTES, "The file")
    name = tidy(request.query_params.get("file", ""))[:_MAX_FILE_NAME] or "The file"
    file = CardFile(content, request.query_params.get("encoding"), name)
    try:
        return JSONResponse(uploaded_rows(await asyncio.to_thread(card_format.open, file)))
    except ConjuryError as error:
        return JSONResponse({"detail": str(error)})


@router.post(f"{_CARDS}/download")
async def download(request: Request) -> Response:
    """A set with faults comes back as it was typed, to be mended in a spreadsheet.

    A zip has the workbook with its pictures beside it, where `conjury cards print` looks for them.
    """
    _, card_format = game_in(request)
    rows = rows_in(await body_of(request))
    kind = request.query_params.get("format", "csv")
    if kind not in _MEDIA_TYPES:
        raise Refusal(422, unknown(kind, "a format", _MEDIA_TYPES))

    def written() -> saved_sets.Rows:
        typed, clean = card_format.open(rows), card_format.open(rows)
        card_format.read(clean)
        pairs = zip(typed.rows, clean.rows, strict=True)
        return [(b if b.sound else a).cells for a, b in pairs]

    cells = await asyncio.to_thread(written)
    write = FILE_WRITERS[".xlsx" if kind == "zip" else f".{kind}"]
    content = await asyncio.to_thread(write, cells, card_format.columns)
    if kind == "zip":
        pictures = await stored_pictures(request, (row.get(ART, "") for row in cells))
        content = await asyncio.to_thread(_zipped, {"cards.xlsx": content, **pictures})
    return Response(content, media_type=_MEDIA_TYPES[kind])


def _zipped(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
