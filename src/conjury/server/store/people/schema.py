"""The tables about people. A column that holds a person's id is named `person`, or ends in `_by`,
and needs an entry in `belongings.KINDS`. So does `keys.digest`."""

from sqlalchemy import Boolean, Column, Float, Index, Integer, Table, Text

from conjury.server.store.schema import TRANSIENT, metadata

people = Table(
    "people",
    metadata,
    # The digest of their first device's cookie, so a browser can own things before it has a row.
    Column("id", Text, primary_key=True),
    Column("handle", Text, nullable=False),  # stands for them in addresses and commands
    Column("name", Text, nullable=False),
    Column("folded_name", Text),  # null while they have no name
    Column("created_at", Float, nullable=False),
    Column("admitted", Boolean, nullable=False),  # they need not give the passphrase again
    Column("barred", Boolean, nullable=False),
    Index("people_by_handle", "handle", unique=True),
    Index("people_by_name", "folded_name", unique=True),
)

devices = Table(
    "devices",
    metadata,
    Column("digest", Text, primary_key=True),  # of its cookie
    # Null once it is signed out. The row stays, or a first device's cookie would work again.
    Column("person", Text),
    Column("label", Text, nullable=False),
    Column("came_with", Text, nullable=False),  # the kind of code that added it, if one did
    Column("added_at", Float, nullable=False),
    Column("seen_at", Float, nullable=False),
    Column("is_host", Boolean, nullable=False),
    Index("devices_by_person", "person"),
)

codes = Table(
    "codes",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("person", Text),  # null for the host's code
    Column("made_at", Float, nullable=False),
    Index("codes_by_person", "person"),
)

guesses = Table(
    "guesses",
    metadata,
    Column("id", Text, primary_key=True),
    Column("subject", Text, nullable=False),
    Column("network", Text, nullable=False),
    Column("made_at", Float, nullable=False),
    info=TRANSIENT,
)

club = Table(
    "club",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),  # there is at most one row
    Column("passphrase", Text, nullable=False),  # salted and stretched
)
