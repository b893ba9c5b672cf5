"""Which seats may need telling that it is their turn, and which have been told."""

from typing import NamedTuple

from sqlalchemy import Connection, and_, func, select, union_all

from conjury.server.model import KeyKind
from conjury.server.store.notifications.schema import mail_addresses, push_subscriptions, told_turns
from conjury.server.store.notifications.subscriptions import SIGNED_IN
from conjury.server.store.portable import upsert
from conjury.server.store.schema import keys, tables


class WaitingSeat(NamedTuple):
    table_id: str
    seat: int
    person: str
    version: int


_listeners = union_all(
    select(push_subscriptions.c.person, push_subscriptions.c.added_at).select_from(SIGNED_IN),
    select(mail_addresses.c.person, mail_addresses.c.confirmed_at),
).subquery()
_WAITING = (
    select(tables.c.id, keys.c.seat, keys.c.digest, tables.c.version)
    .distinct()
    .join_from(_listeners, keys, keys.c.digest == _listeners.c.person)
    .join(tables, and_(tables.c.id == keys.c.table_id, tables.c.to_move == keys.c.seat))
    .outerjoin(
        told_turns, and_(told_turns.c.table_id == tables.c.id, told_turns.c.seat == keys.c.seat)
    )
    .where(
        keys.c.kind == KeyKind.DEVICE.value,
        tables.c.moved_at > _listeners.c.added_at,  # switching on sets off no flood of old turns
        func.coalesce(told_turns.c.version, -1) != tables.c.version,
    )
)


def waiting(connection: Connection) -> list[WaitingSeat]:
    """The seats to move, of people who want to be told, at tables changed since they were."""
    return [WaitingSeat(*row) for row in connection.execute(_WAITING)]


def settle(connection: Connection, seat: WaitingSeat, turn: int | None) -> bool:
    """Take a seat out of `waiting`, and say whether to tell it of `turn`: true only once."""
    same = and_(told_turns.c.table_id == seat.table_id, told_turns.c.seat == seat.seat)
    told = connection.scalar(select(func.coalesce(func.max(told_turns.c.turn), -1)).where(same))
    if connection.scalar(select(tables.c.version).where(tables.c.id == seat.table_id)) is None:
        return False
    row = {"table_id": seat.table_id, "seat": seat.seat, "version": seat.version}
    upsert(connection, told_turns, {**row, "turn": told if turn is None else turn})
    return turn not in (None, told)
