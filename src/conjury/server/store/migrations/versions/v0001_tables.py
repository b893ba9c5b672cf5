"""Tables with their entries, keys, chat and card sets."""

from alembic import op
from sqlalchemy import Column, Float, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "card_sets",
        Column("digest", Text, primary_key=True),
        Column("rows", Text, nullable=False),
    )
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("game", Text, nullable=False),
        Column("setup", Text, nullable=False),
        Column("standing", Text, nullable=False),
        Column("ply", Integer, nullable=False),
        Column("entry_count", Integer, nullable=False),
        Column("to_move", Integer),
        Column("moved_at", Float, nullable=False),
        Column("ended_at", Float),
        Column("due_at", Float),
    )
    op.create_index("tables_by_due", "tables", ["due_at"])
    op.create_index("tables_by_activity", "tables", ["ended_at", "moved_at"])
    op.create_table(
        "entries",
        Column("table_id", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("seat", Integer),
        Column("move", Text, nullable=False),
        Column("how", Text, nullable=False),
        Column("told", Text, nullable=False),
    )
    op.create_table(
        "keys",
        Column("table_id", Text, primary_key=True),
        Column("digest", Text, primary_key=True),
        Column("seat", Integer, primary_key=True),
        Column("kind", Text, nullable=False),
    )
    op.create_index("keys_by_digest", "keys", ["digest"])
    op.create_table(
        "chat",
        Column("id", Integer, primary_key=True),
        Column("table_id", Text, nullable=False),
        Column("seat", Integer),
        Column("name", Text, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_index("chat_by_table", "chat", ["table_id"])
