"""Profiles, their devices and codes, and the passphrase.

Each browser that owns anything gets a profile whose id is its cookie's digest. So what it owns
stays as it is stored.
"""

from collections import defaultdict
from secrets import choice
from time import time

from alembic import op
from sqlalchemy import Boolean, Column, Float, Integer, Table, Text, text

revision = "0004"
down_revision = "0003"

# Each owner, and when they were active. A lesson has no time.
_OWNERS = """
    SELECT keys.digest, tables.moved_at FROM keys JOIN tables ON tables.id = keys.table_id
        WHERE keys.kind = 'device'
    UNION ALL SELECT saved_by, saved_at FROM saved_sets
    UNION ALL SELECT uploaded_by, uploaded_at FROM uploads
    UNION ALL SELECT device, NULL FROM lessons_done
"""
# Only the last to sit in a seat is known, so lines from before a seat was given up have no owner.
_SPEAKERS = """
    UPDATE chat SET said_by = (
        SELECT min(digest) FROM keys
        WHERE keys.table_id = chat.table_id AND keys.seat = chat.seat AND keys.kind = 'device'
    ) WHERE NOT EXISTS (
        SELECT 1 FROM chat AS later
        WHERE later.table_id = chat.table_id AND later.id > chat.id AND later.seat IS NULL
            AND later.text = chat.name || ' left.'
    )
"""


def upgrade() -> None:
    people = op.create_table(
        "people",
        Column("id", Text, primary_key=True),
        Column("handle", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("folded_name", Text),
        Column("created_at", Float, nullable=False),
        Column("admitted", Boolean, nullable=False),
        Column("barred", Boolean, nullable=False),
    )
    op.create_index("people_by_handle", "people", ["handle"], unique=True)
    op.create_index("people_by_name", "people", ["folded_name"], unique=True)
    devices = op.create_table(
        "devices",
        Column("digest", Text, primary_key=True),
        Column("person", Text),
        Column("label", Text, nullable=False),
        Column("came_with", Text, nullable=False),
        Column("added_at", Float, nullable=False),
        Column("seen_at", Float, nullable=False),
        Column("is_host", Boolean, nullable=False),
    )
    op.create_index("devices_by_person", "devices", ["person"])
    op.create_table(
        "codes",
        Column("digest", Text, primary_key=True),
        Column("kind", Text, nullable=False),
        Column("person", Text),
        Column("made_at", Float, nullable=False),
    )
    op.create_index("codes_by_person", "codes", ["person"])
    op.create_table(
        "guesses",
        Column("id", Text, primary_key=True),
        Column("subject", Text, nullable=False),
        Column("network", Text, nullable=False),
        Column("made_at", Float, nullable=False),
    )
    op.create_table(
        "club",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("passphrase", Text, nullable=False),
    )
    op.add_column("chat", Column("said_by", Text))
    op.create_index("chat_by_speaker", "chat", ["said_by"])
    op.execute(_SPEAKERS)
    _add_profiles(people, devices)


def _add_profiles(people: Table, devices: Table) -> None:
    moments: dict[str, list[float]] = defaultdict(list)
    for owner, moment in op.get_bind().execute(text(_OWNERS)):
        moments[owner] += [moment] if isinstance(moment, float) else []
    person = {"name": "", "admitted": False, "barred": False}
    device = {"label": "", "came_with": "", "is_host": False}
    person_rows, device_rows = [], []
    for owner, own in moments.items():
        first, last = min(own, default=time()), max(own, default=time())
        handle = "".join(choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))
        person_rows.append({**person, "id": owner, "handle": handle, "created_at": first})
        device_rows.append(
            {**device, "digest": owner, "person": owner, "added_at": first, "seen_at": last}
        )
    op.bulk_insert(people, person_rows)
    op.bulk_insert(devices, device_rows)
