"""The tables at which a bot must move or a clock runs out, and which server sees to each."""

from sqlalchemy import ColumnElement, Connection, exists, select

from conjury.server.store.changes import TABLES
from conjury.server.store.notices import announce
from conjury.server.store.schema import servers, tables

_AT_ONCE = 50  # so that the servers which remain share a stopped one's tables


def leased(connection: Connection, until: float, server: str | None) -> list[str]:
    """Those that are due by then, and leased to this server. With no server, all of them."""
    query = select(tables.c.id).where(tables.c.due_at <= until)
    own = query if server is None else query.where(tables.c.leased_to == server)
    return list(connection.scalars(own))


def take_over(connection: Connection, until: float, server: str) -> list[str]:
    """Lease some that no running server has. Their new version stops a stalled holder's moves."""
    unheld = (tables.c.due_at <= until) & ~_runs(tables.c.leased_to)
    some = select(tables.c.id).where(unheld).order_by(tables.c.due_at).limit(_AT_ONCE)
    taken = connection.execute(
        tables.update()
        .where(tables.c.id.in_(some.correlate(None)), unheld, _runs(server))
        .values(leased_to=server, version=tables.c.version + 1)
        .returning(tables.c.id, tables.c.version)
    ).all()
    for table_id, version in taken:
        announce(connection, TABLES, [table_id, version, {"leased_to": server}])
    return [table_id for table_id, _ in taken]


def _runs(server: object) -> ColumnElement[bool]:
    return exists().where(servers.c.id == server)
