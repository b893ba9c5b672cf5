"""What several processes need to share a database: versions, leases, presence and notices."""

from alembic import op
from sqlalchemy import BigInteger, Column, Float, ForeignKey, Integer, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("tables", Column("version", Integer, nullable=False, server_default="0"))
    op.add_column("tables", Column("leased_to", Text))
    op.add_column("reviews", Column("jobs_done", Integer))
    op.add_column("reviews", Column("jobs", Integer))
    op.add_column("reviews", Column("failure", Text))
    op.create_table(
        "servers",
        Column("id", Text, primary_key=True),
        Column("lock", BigInteger, nullable=False),
        Column("expires_at", Float, nullable=False),
        Column("up_since", Float, nullable=False),
    )
    op.create_table(
        "leases",
        Column("name", Text, primary_key=True),
        Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), nullable=False),
    )
    op.create_table(
        "presence",
        Column("table_id", Text, primary_key=True),
        Column("server", Text, ForeignKey("servers.id", ondelete="CASCADE"), primary_key=True),
        Column("presence", Text, nullable=False),
    )
    op.create_table(
        "rates",
        Column("name", Text, primary_key=True),
        Column("full_at", Float, nullable=False),
    )
    op.create_table(
        "notices",
        Column("id", Integer, primary_key=True),
        Column("notice", Text, nullable=False),
    )
