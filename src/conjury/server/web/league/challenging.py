"""Making and answering challenges. In the set-up form, a member's seat is "@" and their handle."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.server.model import NO_SEAT, KeyKind, SeatKey
from conjury.server.notifications.message import Notification
from conjury.server.refusal import Refusal
from conjury.server.store import TableChange
from conjury.server.store.league import history, waiting
from conjury.server.store.people import profiles
from conjury.server.tables import challenges
from conjury.server.tables.plan import HUMAN, TablePlan
from conjury.server.tables.table import Table
from conjury.server.web.common.context import limits_of, registry_of, store_of, table_of
from conjury.server.web.common.visitor import enrol, visitor_of

router = APIRouter(prefix="/t/{table_id}")

_NOTICES_PER_MINUTE = 2  # from one member to another


async def with_members_seated(request: Request, wish: Json) -> tuple[Json, dict[int, str]]:
    """The wish with a named person in each member's seat, and those members by seat."""
    kinds, names = wish.get("seats"), wish.get("names")
    seats = dict(enumerate(kinds)) if isinstance(kinds, list) else {}
    handles = {
        n: kind[1:] for n, kind in seats.items() if isinstance(kind, str) and kind[:1] == "@"
    }
    if not handles:
        return wish, {}
    known = {member.handle: member for member in await store_of(request).ask(history.members)}
    if not set(handles.values()) <= set(known):
        raise Refusal(404, "Someone whom you challenge is not a member here. Reload the page.")
    names = [None] * len(seats) if names is None else names
    if isinstance(names, list):  # anything else is for the plan to refuse
        longest = limits_of(request).name_length
        names = [
            known[handles[n]].name[:longest] if n in handles else x for n, x in enumerate(names)
        ]
    seated = {
        "seats": [HUMAN if n in handles else kind for n, kind in seats.items()],
        "names": names,
    }
    return {**wish, **seated}, {n: known[handle].id for n, handle in handles.items()}


async def challenge(
    request: Request, plan: TablePlan, challenged: Mapping[int, str], name: str
) -> str:
    """Make the table, and return its path. `name` is what the visitor called themselves."""
    own = [n for n, s in enumerate(plan.seats) if not s.bot and not s.open and n not in challenged]
    if len(own) != 1:
        raise Refusal(422, "Take one seat yourself in a game that you challenge others to.")
    person, most = await enrol(request, name), limits_of(request).open_challenges
    if len({person, *challenged.values()}) <= len(challenged):
        raise Refusal(422, "A member can have only one seat, and you cannot challenge yourself.")

    def check(connection: Connection, table_id: str) -> None:
        profile = profiles.by_id(connection, person)
        if profile is None or not profile.name:
            raise Refusal(422, "To challenge a member, give a name that nobody else here has.")
        made = waiting.challenges(connection, person)
        made = [t for t in made if t.maker == person and t.standing.invited and t.id != table_id]
        for other in made:
            is_same = other.setup.game == plan.setup.game and other.setup.tournament is None
            if is_same and set(other.holders.values()) == {person, *challenged.values()}:
                raise Refusal(
                    409, "You have made that challenge already. It is on the League page."
                )
        if len(made) >= most:
            raise Refusal(429, f"The limit is {most} unanswered challenges. Withdraw one.")

    return await invite(request, plan, {own[0]: person, **challenged}, check)


async def invite(
    request: Request,
    plan: TablePlan,
    people: Mapping[int, str],
    also: Callable[[Connection, str], None],
) -> str:
    """A table with these people by seat, the visitor among them, which waits for the others.

    `also` is given the table's id in the commit that makes it, and may refuse.
    """
    person = visitor_of(request).person
    keys = [SeatKey(holder, seat, KeyKind.DEVICE) for seat, holder in people.items()]
    keys.append(SeatKey(person, NO_SEAT, KeyKind.MAKER))
    invited = tuple(sorted(seat for seat, holder in people.items() if holder != person))

    async def save(change: TableChange) -> None:
        change.also = lambda connection: also(connection, change.table_id)
        await store_of(request).write(change)

    table = await registry_of(request).create(replace(plan, invited=invited), keys, save)
    for seat in invited:
        await _tell(request, table, people[seat], table.seats_held_by(person)[0])
    return f"/t/{table.id}"


async def _tell(request: Request, table: Table, person: str, challenger: int) -> None:
    """At a limited rate, or challenging and withdrawing would keep someone's phone ringing."""

    async def is_unanswered() -> bool:
        invited = table.position.standing.invited
        return not table.is_removed and any(seat in invited for seat in table.seats_held_by(person))

    sender, game = table.person_at(challenger), table.loaded.box.title
    if await store_of(request).allows(f"challenges {sender} {person}", _NOTICES_PER_MINUTE):
        name = table.position.names[challenger]
        kind = "your tournament game" if table.setup.tournament else "a game"
        notification = Notification(
            f"A challenge in {game}", f"{name} asks you to play {kind}.", f"/t/{table.id}"
        )
        request.app.state.notifier.tell(person, notification, is_unanswered)


@router.post("/accept")
async def accept(request: Request) -> Response:
    if not await _answer(request, challenges.accept):
        raise Refusal(404, "That challenge has been withdrawn.")
    return RedirectResponse(f"/t/{request.path_params['table_id']}", 303)


@router.post("/decline")
async def decline(request: Request) -> Response:
    await _answer(request, challenges.decline)
    return RedirectResponse("/league", 303)


@router.post("/withdraw")
async def withdraw(request: Request) -> Response:
    await _answer(request, challenges.withdraw)
    return RedirectResponse("/league", 303)


async def _answer(request: Request, act: Callable[[Table, str], Awaitable[None]]) -> bool:
    """Returns whether the table was still there."""
    try:
        await act(await table_of(request), visitor_of(request).person)
    except Refusal as refusal:
        if refusal.status != 404:
            raise
        return False
    return True
