"""The league: results, ratings and tournaments.

Earlier games get no result. Nothing says whether hints were given in them, so none could be rated.
"""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Float, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "results",
        Column("table_id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("ended_at", Float, nullable=False),
        Column("unrated", Text),
        Column("pending", Boolean, nullable=False),
    )
    op.create_index("results_by_pending", "results", ["pending", "ended_at"])
    op.create_table(
        "result_seats",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("person", Text),
        Column("bot", Text),
        Column("side", Integer, nullable=False),
        Column("place", Integer, nullable=False),
        Column("outcome", Text, nullable=False),
        Column("score", BigInteger, nullable=False),
        Column("mu", Float),
        Column("sigma", Float),
        Column("new_mu", Float),
    )
    op.create_index("result_seats_by_person", "result_seats", ["person"])
    op.create_table(
        "ratings",
        Column("person", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("mu", Float, nullable=False),
        Column("sigma", Float, nullable=False),
        Column("games", Integer, nullable=False),
        Column("wins", Integer, nullable=False),
    )
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("options", Text, nullable=False),
        Column("clock", Integer),
        Column("made_at", Float, nullable=False),
        Column("closed_at", Float),
    )
    op.create_table(
        "entrants",
        Column("tournament", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("person", Text),
        Column("left_at", Float),
    )
    op.create_index("entrants_by_person", "entrants", ["person"])
    op.create_table(
        "fixtures",
        Column("tournament", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("round", Integer, nullable=False),
        Column("first", Integer, nullable=False),
        Column("second", Integer, nullable=False),
        Column("table_id", Text),
        Column("ruling", Text),
    )
