"""The ways in: the passphrase, and a code. A link has its code in the fragment, and only opens a
page that asks, so a chat app's preview of it does nothing."""

import asyncio
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.refusal import Refusal
from conjury.server.store.people import accounts, codes, passphrase, profiles
from conjury.server.store.people.codes import Code
from conjury.server.web.common.context import body_of, check_fields, store_of, text_in
from conjury.server.web.common.responses import page, with_device
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import device_label, enrol, visitor_of
from conjury.server.web.people.admission import BARRED
from conjury.server.web.people.guessing import CODE, PASSPHRASE, guessing

router = APIRouter()


@router.post("/api/enter")
async def enter(request: Request) -> Response:
    phrase, store = text_in(await body_of(request), "passphrase"), store_of(request)
    _check_not_barred(request)
    if (stored := await store.ask(passphrase.read)) is not None:
        async with guessing(request, PASSPHRASE):
            if not await asyncio.to_thread(passphrase.matches, phrase, stored):
                raise Refusal(401, "That is not the passphrase.")
        await store.run(partial(profiles.update, person=await enrol(request), admitted=True))
    return with_device(request, JSONResponse({}))


@router.get("/join")
async def join_page(request: Request) -> Response:
    return page(request, "people/join.html")


@router.post("/join/check")
async def check_code(request: Request) -> Response:
    """What the code would do, for the person to agree to. It is not used up."""
    body, own = await body_of(request), visitor_of(request).profile
    code = await _code_in(request, body)

    def question(connection: Connection) -> str:
        theirs = profiles.by_id(connection, code.person) if code.person else None
        return render(
            "people/join-question.html",
            typed=text_in(body, "code"),
            theirs=theirs,
            kept=accounts.by_precedence(own, theirs)[0] if own and theirs else None,
            own=own,
            belongings=accounts.summary(connection, own.id) if own else [],
            kind=code.kind,
        )

    return JSONResponse({"html": await store_of(request).ask(question)})


@router.post("/join")
async def join(request: Request) -> Response:
    body, visitor, label = await body_of(request), visitor_of(request), device_label(request)
    check_fields(body, "code", "merge")
    code, merging = await _code_in(request, body), body.get("merge") != "no"
    await store_of(request).run(
        lambda connection: accounts.redeem(connection, code, visitor.device_id, label, merging)
    )
    return with_device(request, JSONResponse({"url": "/me" if code.person else "/host"}))


async def _code_in(request: Request, body: Json) -> Code:
    typed, store = text_in(body, "code"), store_of(request)
    async with guessing(request, CODE):
        code = await store.ask(partial(codes.find, typed=typed))
        if code is None:
            raise Refusal(403, accounts.NO_SUCH_CODE)
    if code.person is not None:
        _check_not_barred(request)
        owner = await store.ask(partial(profiles.by_id, person=code.person))
        if owner is None or owner.barred:
            raise Refusal(403, "The host has barred that profile from the server.")
    return code


def _check_not_barred(request: Request) -> None:
    profile = visitor_of(request).profile
    if profile is not None and profile.barred:
        raise Refusal(403, BARRED)
