"""The page of one's own profile: its name, devices, recovery code and data."""

from collections.abc import Awaitable, Callable
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.refusal import Refusal
from conjury.server.store.people import accounts, codes, devices, overview, profiles
from conjury.server.store.people.codes import CodeKind
from conjury.server.tables.text import one_line
from conjury.server.web.common.context import body_of, limits_of, store_of, text_in
from conjury.server.web.common.responses import boxes, page, with_device
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import enrol, profile_of, visitor_of
from conjury.server.web.notifications import routes as notifications
from conjury.server.web.people.handing_out import code_panel

router = APIRouter(prefix="/me")

_DEVICE_ID_SHOWN = 16


async def _devices(request: Request) -> Json:
    person = visitor_of(request).person

    def read(connection: Connection) -> Json:
        return {
            "devices": devices.of_person(connection, person),
            "recovery_made_at": codes.made_at(connection, CodeKind.RECOVERY, person),
        }

    return {**await store_of(request).ask(read), "id_length": _DEVICE_ID_SHOWN}


async def _card_sets(request: Request) -> Json:
    listed = partial(overview.list_sets, part=overview.Selection(person=visitor_of(request).person))
    return {"sets": await store_of(request).ask(listed), "boxes": boxes()}


# The page's sections between the name and the data, in order: a template, and its variables.
SECTIONS: tuple[tuple[str, Callable[[Request], Awaitable[Json]]], ...] = (
    ("notifications/section.html", notifications.profile_section),
    ("people/devices.html", _devices),
    ("people/card-sets.html", _card_sets),
)


@router.get("")
async def profile_page(request: Request) -> Response:
    visitor = visitor_of(request)
    sections = [render(name, visitor=visitor, **await read(request)) for name, read in SECTIONS]
    return page(request, "people/profile.html", sections=sections)


@router.post("/name")
async def rename(request: Request) -> Response:
    name = one_line((await body_of(request)).get("name"), "A name", limits_of(request).name_length)
    person = await enrol(request)
    await store_of(request).run(partial(profiles.rename, person=person, name=name))
    return with_device(request, JSONResponse({}))


@router.post("/devices")
async def add_device(request: Request) -> Response:
    return await _hand_out(request, CodeKind.DEVICE)


@router.post("/recovery")
async def make_recovery_code(request: Request) -> Response:
    return await _hand_out(request, CodeKind.RECOVERY)


@router.post("/sign-out")
async def sign_out(request: Request) -> Response:
    shown, store = text_in(await body_of(request), "device"), store_of(request)
    person = profile_of(request).id
    for device in await store.ask(partial(devices.of_person, person=person)):
        if device.digest[:_DEVICE_ID_SHOWN] == shown:
            await store.run(partial(accounts.sign_out, person=person, device=device.digest))
            return JSONResponse({})
    raise Refusal(404, "Your profile has no such device. It may be signed out already.")


async def _hand_out(request: Request, kind: CodeKind) -> Response:
    person = await enrol(request)
    code = await store_of(request).run(partial(codes.issue, kind=kind, person=person))
    return with_device(request, code_panel(request, kind, code))
