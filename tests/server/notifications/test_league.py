"""Being told of a challenge, and of a tournament."""

from tests.server.clients import until
from tests.server.league.players import Player


def test_a_challenge_is_told_but_not_again_and_again(club):
    ada, bo = Player(club), Player(club, "Bo")
    inbox, tables = club.subscribe(bo), []

    for _ in range(2):
        tables.append(ada.challenge(bo))
        until(lambda: len(inbox.received) == len(tables))
        ada.answer(tables[-1], "withdraw")
    ada.challenge(bo)
    club.settle()

    told = {"title": "A challenge in Wands", "text": f"{ada.name} asks you to play a game."}
    assert inbox.received == [{**told, "path": f"/t/{table}"} for table in tables]


def test_a_tournaments_players_are_told_of_it(club, capsys):
    host, bo = Player(club).become_host(capsys), Player(club, "Bo")
    inbox, entrants = club.subscribe(bo), {f"entrant-{p.known_as}": "on" for p in (host, bo)}

    path = host.do("/host/tournaments", name="The cup", game="wands", **entrants)["url"]

    (notice,) = until(lambda: inbox.received)
    assert (notice["text"], notice["path"]) == ("The host has entered you in The cup.", path)
