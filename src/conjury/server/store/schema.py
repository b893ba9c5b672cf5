"""The database as it is today. Each change to it needs a migration, and a new `REVISION`."""

from sqlalchemy import Column, Float, Index, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

card_sets = Table(
    "card_sets",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("rows", Text, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("game", Text, nullable=False),
    Column("setup", Text, nullable=False),
    Column("standing", Text, nullable=False),
    Column("ply", Integer, nullable=False),
    Column("entry_count", Integer, nullable=False),
    Column("to_move", Integer),
    Column("moved_at", Float, nullable=False),
    Column("ended_at", Float),
    # When the server must next act by itself, for a bot or a clock. Start-up reads only these.
    Column("due_at", Float),
    Index("tables_by_due", "due_at"),
    Index("tables_by_activity", "ended_at", "moved_at"),
)

entries = Table(
    "entries",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer),
    Column("move", Text, nullable=False),
    Column("how", Text, nullable=False),
    Column("told", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Index("keys_by_digest", "digest"),
)

chat = Table(
    "chat",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("table_id", Text, nullable=False),
    Column("seat", Integer),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
    Index("chat_by_table", "table_id"),
)
