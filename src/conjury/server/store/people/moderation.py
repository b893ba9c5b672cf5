"""What the host can do about people, from the page or the command line."""

from sqlalchemy import Connection

from conjury.server.refusal import Refusal
from conjury.server.store.notices import announce
from conjury.server.store.notifications import addresses
from conjury.server.store.people import codes, devices, passphrase, profiles, schema, seats
from conjury.server.store.people.accounts import TOPIC
from conjury.server.store.people.codes import CodeKind
from conjury.server.store.people.profiles import Person


def rename(connection: Connection, person: Person, name: str) -> None:
    """Also on their seats and in the chat, since the host's reason may be an offensive name."""
    profiles.rename(connection, person.id, name)
    seats.rename(connection, person.id, person.name, name)


def set_barred(connection: Connection, person: Person, barred: bool) -> None:
    if barred and any(device.is_host for device in devices.of_person(connection, person.id)):
        raise Refusal(409, "A host cannot be barred. First run: conjury admin host --revoke")
    profiles.update(connection, person.id, barred=barred)
    if barred:
        seats.revoke_links(connection, person.id)
        seats.revoke_tokens(connection, person.id)
    announce(connection, TOPIC, "")


def give_back(connection: Connection, person: Person, sign_out: bool) -> str:
    """A code that adds a device to the profile. With `sign_out`, it is then the only way in."""
    if person.barred:
        raise Refusal(409, "That person is barred. Let them back in first.")
    if sign_out:
        devices.sign_out(connection, schema.devices.c.person == person.id)
        connection.execute(schema.codes.delete().where(schema.codes.c.person == person.id))
        seats.revoke_links(connection, person.id)
        seats.revoke_tokens(connection, person.id)
        addresses.remove(connection, person.id)  # a thief may have put their own there
        announce(connection, TOPIC, "")
    return codes.issue(connection, CodeKind.RESCUE, person.id)


def set_passphrase(connection: Connection, hashed: str | None, ask_everyone: bool = False) -> None:
    passphrase.write(connection, hashed)
    if ask_everyone:
        passphrase.ask_everyone_again(connection)
    announce(connection, TOPIC, "")


def dismiss_hosts(connection: Connection) -> int:
    """How many devices had the host's tools."""
    codes.revoke(connection, CodeKind.HOST, None)
    return devices.dismiss_hosts(connection)
