"""Designers' own pictures for their cards."""

from alembic import op
from sqlalchemy import Column, Float, LargeBinary, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "pictures",
        Column("name", Text, primary_key=True),
        Column("uploaded_by", Text, primary_key=True),
        Column("uploaded_at", Float, nullable=False),
        Column("content", LargeBinary, nullable=False),
    )
