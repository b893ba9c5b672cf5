from conjury.server.store.notifications import addresses
from conjury.server.store.people import accounts, moderation, profiles


def test_a_confirmed_address_outlasts_an_unconfirmed_one_in_a_merge(store):
    with store.database.writing() as connection:
        for person in ("first", "second"):
            profiles.add(connection, person)
            addresses.propose(connection, person, f"{person}@example.org", token=person)
        addresses.confirm(connection, "second")

        accounts.merge(connection, "first", "second")

        assert addresses.of_person(connection, "first").address == "second@example.org"


def test_a_profile_that_is_taken_from_a_thief_loses_its_address(store):
    with store.database.writing() as connection:
        profiles.add(connection, "ada")
        profiles.rename(connection, "ada", "Ada")
        addresses.propose(connection, "ada", "thief@example.org", token="ada")
        ada = profiles.called(connection, "Ada")

        moderation.give_back(connection, ada, sign_out=False)
        assert addresses.of_person(connection, "ada") is not None
        moderation.give_back(connection, ada, sign_out=True)
        assert addresses.of_person(connection, "ada") is None
