"""The tables about notifications."""

from sqlalchemy import Column, Float, Integer, Table, Text

from conjury.server.store.schema import TRANSIENT, metadata

push_key = Table(
    "push_key",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is at most one row
    Column("private_key", Text, nullable=False),
)

push_subscriptions = Table(
    "push_subscriptions",
    metadata,
    Column("device", Text, primary_key=True),
    Column("person", Text, nullable=False),
    Column("subscription", Text, nullable=False),
    Column("added_at", Float, nullable=False),
)

mail_addresses = Table(
    "mail_addresses",
    metadata,
    Column("person", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("confirm_digest", Text, nullable=False),
    Column("stop_token", Text, nullable=False),  # not hashed, since every mail has it
    Column("asked_at", Float, nullable=False),
    Column("confirmed_at", Float),
)

confirmations_sent = Table(
    "confirmations_sent",  # for a day, to limit them
    metadata,
    Column("id", Text, primary_key=True),
    Column("address_digest", Text, nullable=False),
    Column("asker_digest", Text, nullable=False),
    Column("sent_at", Float, nullable=False),
    info=TRANSIENT,
)

told_turns = Table(
    "told_turns",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True, autoincrement=False),
    Column("turn", Integer, nullable=False),  # the last that the seat was told of, or -1
    Column("version", Integer, nullable=False),  # of the table, when it was last dealt with
)
