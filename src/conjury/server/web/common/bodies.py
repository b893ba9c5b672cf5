"""Reading a request's body, or a socket's message, within a limit."""

import json

from starlette.requests import Request

from conjury.engine import Json
from conjury.server.refusal import Refusal


async def read_json(request: Request, limit: int) -> Json:
    return parse_object(await read_bytes(request, limit), "The request's body")


async def read_bytes(request: Request, limit: int, what: str = "The request") -> bytes:
    """The body. One past the limit is refused without being read."""
    too_large = Refusal(413, f"{what} is too large: the limit is {limit} bytes.")
    if (declared_length(request) or 0) > limit:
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


def declared_length(request: Request) -> int | None:
    declared = request.headers.get("content-length", "")
    return int(declared) if declared.isdecimal() else None
