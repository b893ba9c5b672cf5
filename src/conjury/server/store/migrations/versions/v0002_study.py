"""Saved card sets, uploaded records, reviews and finished lessons."""

from alembic import op
from sqlalchemy import Column, Float, Integer, LargeBinary, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "saved_sets",
        Column("game", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("version", Integer, primary_key=True),
        Column("rows", Text, nullable=False),
        Column("saved_by", Text, nullable=False),
        Column("saved_at", Float, nullable=False),
    )
    op.create_table(
        "uploads",
        Column("id", Text, primary_key=True),
        Column("uploaded_by", Text, nullable=False),
        Column("uploaded_at", Float, nullable=False),
        Column("checksum", Text, nullable=False),
        Column("game", Text, nullable=False),
        Column("standing", Text, nullable=False),
        Column("record", LargeBinary, nullable=False),
    )
    op.create_index("uploads_by_device", "uploads", ["uploaded_by"])
    op.create_table(
        "reviews",
        Column("id", Text, primary_key=True),
        Column("asked_at", Float, nullable=False),
        Column("review", Text),
    )
    op.create_table(
        "lessons_done",
        Column("device", Text, primary_key=True),
        Column("game", Text, primary_key=True),
        Column("lesson", Text, primary_key=True),
    )
