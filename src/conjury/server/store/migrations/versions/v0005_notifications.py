"""Push subscriptions, mail addresses, and the turns that people have been told of."""

from alembic import op
from sqlalchemy import Column, Float, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "push_key",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("private_key", Text, nullable=False),
    )
    op.create_table(
        "push_subscriptions",
        Column("device", Text, primary_key=True),
        Column("person", Text, nullable=False),
        Column("subscription", Text, nullable=False),
        Column("added_at", Float, nullable=False),
    )
    op.create_table(
        "mail_addresses",
        Column("person", Text, primary_key=True),
        Column("address", Text, nullable=False),
        Column("confirm_digest", Text, nullable=False),
        Column("stop_token", Text, nullable=False),
        Column("asked_at", Float, nullable=False),
        Column("confirmed_at", Float),
    )
    op.create_table(
        "confirmations_sent",
        Column("id", Text, primary_key=True),
        Column("address_digest", Text, nullable=False),
        Column("asker_digest", Text, nullable=False),
        Column("sent_at", Float, nullable=False),
    )
    op.create_table(
        "told_turns",
        Column("table_id", Text, primary_key=True),
        Column("seat", Integer, primary_key=True, autoincrement=False),
        Column("turn", Integer, nullable=False),
        Column("version", Integer, nullable=False),
    )
