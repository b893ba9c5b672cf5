"""The Cards page's measurements and searches for fixes."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, Integer, LargeBinary, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "balance_runs",
        Column("id", Text, primary_key=True),
        Column("asked_by", Text, nullable=False),
        Column("asked_at", Float, nullable=False),
        Column("game", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("digest", Text, nullable=False),
        Column("request", Text),
        Column("begun_at", Float),
        Column("done", Integer, nullable=False),
        Column("total", Integer, nullable=False),
        Column("finish_early", Boolean, nullable=False),
        Column("result", Text),
        Column("report", LargeBinary),
        Column("failure", Text),
    )
