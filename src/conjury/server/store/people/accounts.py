"""Changes to the whole of a profile. Each tells every server to look again at who is connected."""

from sqlalchemy import Connection, func, select

from conjury.engine import Json
from conjury.engine.wording import counted
from conjury.server.model import KeyKind
from conjury.server.refusal import Refusal
from conjury.server.store.notices import announce
from conjury.server.store.people import belongings, codes, devices, profiles, schema, seats
from conjury.server.store.people.codes import Code, CodeKind
from conjury.server.store.people.profiles import Person
from conjury.server.store.schema import keys, lessons_done, saved_sets, uploads

TOPIC = "people"
NO_SUCH_CODE = "That code does not work. It may be mistyped, used already, or too old."


def redeem(connection: Connection, code: Code, device: str, label: str, merging: bool) -> None:
    """Do for a device what the code is for. With `merging`, it brings its own profile along."""
    devices.enrol(connection, device, label)
    own = devices.find(connection, [device])[device][1]
    if own is None or not codes.spend(connection, code):
        raise Refusal(403, NO_SUCH_CODE)
    if code.person is None:
        devices.update(connection, device, is_host=True)
        profiles.update(connection, own.id, admitted=True, barred=False)
    elif code.person != own.id:
        devices.update(connection, device, person=code.person, came_with=code.kind)
        if merging:
            merge(connection, code.person, own.id)
    if code.kind == CodeKind.RESCUE:  # the host vouches for them
        person = devices.find(connection, [device])[device][0].person
        profiles.update(connection, str(person), admitted=True)
    announce(connection, TOPIC, "")


def by_precedence(*people: Person) -> list[Person]:
    """The first outlasts a merge: others may know its name, and have links to it."""
    return sorted(people, key=lambda person: (not person.name, person.created_at, person.id))


def merge(connection: Connection, one: str, other: str) -> None:
    people = schema.people.c
    both = connection.execute(select(*profiles.COLUMNS).where(people.id.in_([one, other])))
    kept, gone = by_precedence(*(Person(*row) for row in both))
    for kind in belongings.KINDS:
        kind.merge(connection, gone.id, kept.id)
    connection.execute(schema.people.delete().where(people.id == gone.id))
    admitted, barred = kept.admitted or gone.admitted, kept.barred or gone.barred
    profiles.update(connection, kept.id, admitted=admitted, barred=barred)


def sign_out(connection: Connection, person: str, device: str) -> None:
    """The device may have made a code to get back in with, so any such code goes too."""
    devices.sign_out(connection, schema.devices.c.digest == device)
    codes.revoke(connection, CodeKind.DEVICE, person)
    seats.revoke_links(connection, person)
    announce(connection, TOPIC, "")


def summary(connection: Connection, person: str) -> list[str]:
    """What they own, such as "3 games" and "1 card set"."""
    counts = {
        "game": select(func.count(keys.c.table_id.distinct())).where(
            keys.c.digest == person, keys.c.kind == KeyKind.DEVICE.value
        ),
        "lesson": select(func.count()).where(lessons_done.c.device == person),
        "upload": select(func.count()).where(uploads.c.uploaded_by == person),
        "card set": select(func.count()).where(
            saved_sets.c.saved_by == person, saved_sets.c.version == 1
        ),
    }
    return [counted(n, what) for what, query in counts.items() if (n := connection.scalar(query))]


def export(connection: Connection, person: Person) -> Json:
    own = {kind.name: kind.export(connection, person.id) for kind in belongings.KINDS}
    return {"name": person.name, "handle": person.handle, "created_at": person.created_at, **own}


def erase(connection: Connection, person: str) -> None:
    for kind in belongings.KINDS:
        kind.erase(connection, person)
    connection.execute(schema.people.delete().where(schema.people.c.id == person))
    announce(connection, TOPIC, "")
