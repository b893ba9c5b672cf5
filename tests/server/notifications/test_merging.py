from conjury.server.store.notifications import addresses
from conjury.server.store.people import accounts, profiles


def test_a_confirmed_address_outlasts_an_unconfirmed_one_in_a_merge(store):
    with store.database.writing() as connection:
        for person in ("first", "second"):
            profiles.add(connection, person)
            addresses.propose(connection, person, f"{person}@example.org", token=person)
        addresses.confirm(connection, "second")

        accounts.merge(connection, "first", "second")

        assert addresses.of_person(connection, "first").address == "second@example.org"
