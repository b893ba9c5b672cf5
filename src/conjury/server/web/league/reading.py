"""What the league's routes share."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

from fastapi import Request, Response
from markupsafe import Markup
from sqlalchemy import Connection

from conjury.server.refusal import Refusal
from conjury.server.store.league import results
from conjury.server.web.common.context import store_of
from conjury.server.web.common.responses import boxes, page
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.table.terms import pace

T = TypeVar("T")

_SETTLED_AT_ONCE = 100  # so that no move waits long behind a backlog


async def ask_settled(request: Request, query: Callable[[Connection], T]) -> T:
    """Read, once every finished game has moved the ratings."""
    store = store_of(request)

    def read_if_settled(connection: Connection) -> list[T]:
        """In one snapshot, since a game may end at any moment."""
        return [] if results.has_pending(connection) else [query(connection)]

    while not (answer := await store.ask(read_if_settled)):
        try:
            await store.run(partial(results.settle, most=_SETTLED_AT_ONCE))
        except Refusal:  # a full disk must not stop anyone from looking
            return await store.ask(query)
    return answer[0]


def viewer_of(request: Request) -> str | None:
    """For a `ResultFilter`."""
    visitor = visitor_of(request)
    return None if visitor.is_host else visitor.person


def league_page(request: Request, template: str, **variables: object) -> Response:
    titles = {name: box.title for name, box in boxes().items()}
    helpers = {"date": date, "points": points, "pace": pace}
    return page(request, f"league/{template}", titles=titles, **helpers, **variables)


def date(moment: float) -> Markup:
    """In UTC, until the page's script puts it in the reader's own zone."""
    when = datetime.fromtimestamp(moment, UTC)
    stamp = when.isoformat(timespec="seconds")
    return Markup(f'<time datetime="{stamp}">{when.day} {when:%b %Y}</time>')


def points(number: float) -> str:
    """`½`, `2` or `3¾`."""
    whole, quarters = divmod(round(4 * number), 4)
    return f"{whole if whole or not quarters else ''}{('', '¼', '½', '¾')[quarters]}"
