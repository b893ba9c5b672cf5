"""Showing a new code, which happens only once."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import JSONResponse

from conjury.server.store.people.codes import SECONDS, CodeKind
from conjury.server.web.common.context import LOOPBACK_NAMES, shared_address
from conjury.server.web.common.templates import render


def code_panel(request: Request, kind: CodeKind, code: str) -> Response:
    address = f"{shared_address(request)}/join"
    html = render(
        "people/code.html",
        kind=kind,
        code=code,
        address=address,
        seconds=SECONDS.get(kind),
        local=urlsplit(address).hostname in LOOPBACK_NAMES,
    )
    return JSONResponse({"code": code, "link": f"{address}#{code}", "html": html}, 201)
