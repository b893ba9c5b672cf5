"""The league's tables. They need no row of `tables`, so a result outlives its table, and they hold
no person's name, so a rename or an erasure has nothing to find here."""

from sqlalchemy import BigInteger, Boolean, Column, Float, Index, Integer, Table, Text

from conjury.server.store.schema import metadata

results = Table(
    "results",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("ended_at", Float, nullable=False),
    Column("unrated", Text),  # why, if it is
    Column("pending", Boolean, nullable=False),  # it has yet to move the ratings
    Index("results_by_pending", "pending", "ended_at"),
)

result_seats = Table(
    "result_seats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("person", Text),  # null for a bot, a guest, and someone who erased their data
    Column("bot", Text),
    Column("side", Integer, nullable=False),
    Column("place", Integer, nullable=False),
    Column("outcome", Text, nullable=False),
    Column("score", BigInteger, nullable=False),
    # The rating before a rated game, and its estimate after.
    Column("mu", Float),
    Column("sigma", Float),
    Column("new_mu", Float),
    Index("result_seats_by_person", "person"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("person", Text, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("options", Text, nullable=False),
    Column("clock", Integer),
    Column("made_at", Float, nullable=False),
    Column("closed_at", Float),
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("person", Text),  # null once they have erased their data
    Column("left_at", Float),
    Index("entrants_by_person", "person"),
)

fixtures = Table(
    "fixtures",
    metadata,
    Column("tournament", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("round", Integer, nullable=False),
    Column("first", Integer, nullable=False),  # the entrant in seat 0
    Column("second", Integer, nullable=False),
    Column("table_id", Text),
    Column("ruling", Text),  # the host's, which stands in place of any result
)
