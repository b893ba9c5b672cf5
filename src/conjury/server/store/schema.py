"""The database as it is today. Each change to it needs a migration, and a new `REVISION`."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0008"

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
    # Each change raises it. A change that was made on an older version is not written.
    Column("version", Integer, nullable=False, server_default="0"),
    Column("leased_to", Text),  # the server that will act at `due_at`, for as long as it runs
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
    Column("said_by", Text),  # the person who said it, or whose coming or going it announces
    Index("chat_by_table", "table_id"),
    Index("chat_by_speaker", "said_by"),
)

saved_sets = Table(
    "saved_sets",
    metadata,
    Column("game", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("rows", Text, nullable=False),
    Column("saved_by", Text, nullable=False),
    Column("saved_at", Float, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    Column("uploaded_by", Text, nullable=False),
    Column("uploaded_at", Float, nullable=False),
    Column("checksum", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("standing", Text, nullable=False),
    Column("record", LargeBinary, nullable=False),  # its file, compressed with zlib
    Index("uploads_by_device", "uploaded_by"),
)

pictures = Table(
    "pictures",  # for cards
    metadata,
    Column("name", Text, primary_key=True),
    Column("uploaded_by", Text, primary_key=True),
    Column("uploaded_at", Float, nullable=False),
    Column("content", LargeBinary, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Text, primary_key=True),  # of a table or an upload
    Column("asked_at", Float, nullable=False),
    Column("review", Text),  # null until it is done, so that a restart takes it up again
    Column("jobs_done", Integer),
    Column("jobs", Integer),
    Column("failure", Text),
)

balance_runs = Table(
    "balance_runs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("asked_by", Text, nullable=False),
    Column("asked_at", Float, nullable=False),
    Column("game", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("source", Text, nullable=False),  # which set the Cards page had open
    Column("digest", Text, nullable=False),  # of its cards at the time
    Column("request", Text),  # until it is finished, so that a restart takes it up again
    Column("begun_at", Float),
    Column("done", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("finish_early", Boolean, nullable=False),
    Column("result", Text),
    Column("report", LargeBinary),  # its page, compressed with zlib
    Column("failure", Text),
)

lessons_done = Table(
    "lessons_done",
    metadata,
    Column("device", Text, primary_key=True),  # a person's id
    Column("game", Text, primary_key=True),
    Column("lesson", Text, primary_key=True),
)

# The rest is about the processes that run now, so a back-up leaves it out.
TRANSIENT = {"transient": True}

servers = Table(
    "servers",
    metadata,
    Column("id", Text, primary_key=True),
    Column("lock", BigInteger, nullable=False),  # the advisory lock that its connection holds
    Column("expires_at", Float, nullable=False),  # by the database's clock
    Column("up_since", Float, nullable=False),
    info=TRANSIENT,
)

leases = Table(
    "leases",
    metadata,
    Column("name", Text, primary_key=True),
    Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), nullable=False),
    info=TRANSIENT,
)

presence = Table(
    "presence",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), primary_key=True),
    Column("presence", Text, nullable=False),
    info=TRANSIENT,
)

rates = Table(
    "rates",
    metadata,
    Column("name", Text, primary_key=True),
    Column("full_at", Float, nullable=False),  # when the whole allowance is back
    info=TRANSIENT,
)

notices = Table(
    "notices",  # from commands, for a server on SQLite
    metadata,
    Column("id", Integer, primary_key=True),
    Column("notice", Text, nullable=False),
    info=TRANSIENT,
)
