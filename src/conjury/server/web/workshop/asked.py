"""What the Cards page's routes read from a request."""

from fastapi import Request

from conjury.cardfiles import CardFormat, format_of
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.server.refusal import Refusal
from conjury.server.web.common.responses import box_of


def game_in(request: Request) -> tuple[Box, CardFormat]:
    box = box_of(request)
    try:
        return box, format_of(box)
    except ConjuryError as error:
        raise Refusal(404, str(error)) from error


def rows_in(body: Json) -> list[object]:
    """Only ever a list: text would be taken for a path on this machine."""
    rows = body.get("rows")
    if not isinstance(rows, list):
        raise Refusal(422, '"rows" must be a list with an object for each card.')
    return rows
