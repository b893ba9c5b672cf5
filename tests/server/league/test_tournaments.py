from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.server.league.players import Player
from tests.server.people.members import admin, unique


@pytest.fixture
def host(server, capsys):
    return Player(server, "Host").become_host(capsys)


class Cup:
    def __init__(self, host, *players, **form):
        entrants = {f"entrant-{player.known_as}": "on" for player in players}
        form = {"name": unique("Cup"), "game": "wands", **entrants, **form}
        self.host, self.path = host, host.do("/host/tournaments", **form)["url"]

    def number_of(self, *pair):
        games = self.host.rows(f"{self.path}/games.csv")
        names = {player.name for player in pair}
        return next(n for n, game in enumerate(games) if {game["first"], game["second"]} == names)

    def play(self, player, opponent):
        url = player.do(f"{self.path}/games/{self.number_of(player, opponent)}")["url"]
        return url.removeprefix("/t/")

    def win(self, winner, loser):
        table = self.play(winner, loser)
        assert self.play(loser, winner) == table
        loser.send(table, "resign")
        return table

    def organise(self, act, **form):
        return self.host.do(f"{self.path.replace('league', 'host')}/{act}", **form)

    def points(self):
        rows = self.host.rows(f"{self.path}/standings.csv")
        return {row["player"]: float(row["points"]) if row["rank"] else None for row in rows}


def test_three_play_a_whole_tournament(server, host, ada, bo, cy):
    cup = Cup(host, ada, bo, cy)
    assert cup.host.text(cup.path).count("sits out") == 3

    table = cup.win(ada, bo)
    cup.win(ada, cy)
    assert "champion" not in bo.text(cup.path)
    cup.win(cy, bo)
    assert admin(server, "remove-table", table) == 0

    assert list(cup.points().items()) == [(ada.name, 2), (cy.name, 1), (bo.name, 0)]
    assert f'"champion"><bdi>{ada.name}</bdi> wins' in bo.text(cup.path)
    assert [row["tournament"][:3] for row in ada.results()] == ["Cup", "Cup"]
    assert ada.post(f"{cup.path}/games/{cup.number_of(ada, bo)}").status_code == 409


def test_a_rematch_is_no_part_of_the_tournament(host, ada, bo):
    cup = Cup(host, ada, bo)
    table = cup.win(ada, bo)

    rematch = bo.send(table, "rematch")["go"]["url"].removeprefix("/t/")
    ada.send(table, "rematch")
    ada.send(rematch, "resign")

    assert cup.points() == {ada.name: 1, bo.name: 0}
    assert [bool(row["tournament"]) for row in ada.results()] == [True, False]


def test_two_who_press_play_together_get_one_table(host, ada, bo):
    cup = Cup(host, ada, bo)

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda who: who.do(f"{cup.path}/games/0"), [ada, bo, ada, bo]))

    assert {answer["url"].removeprefix("/t/") for answer in answers} == ada.tables() == bo.tables()
    assert len(ada.tables()) == 1


def test_only_its_two_players_can_have_a_games_seats(host, ada, bo, cy):
    cup = Cup(host, ada, bo, cy)
    table = cup.play(ada, bo)

    assert cy.post(f"{cup.path}/games/{cup.number_of(ada, bo)}").status_code == 403
    assert "refused" in ada.send(table, "fill", level="easy")
    for kind in ("leave", "link"):
        assert "refused" in ada.send(table, kind)


def test_not_now_puts_the_game_back_on_the_schedule(host, ada, bo):
    cup = Cup(host, ada, bo)
    table = cup.play(ada, bo)

    bo.answer(table, "decline")

    assert ada.tables() == set()
    assert cup.win(bo, ada) != table
    assert cup.points() == {bo.name: 1, ada.name: 0}


def test_leaving_calls_off_a_waiting_game_and_forfeits_it(host, ada, bo, cy):
    cup = Cup(host, ada, bo, cy)
    cup.win(ada, bo)
    cup.play(cy, ada)

    ada.do(f"{cup.path}/leave")

    assert cy.tables() == set()
    assert cup.points() == {ada.name: 1, bo.name: 0, cy.name: 1}
    assert host.post(f"{cup.path}/leave").status_code == 409


def test_the_host_withdraws_one_player_and_another_erases_their_data(host, ada, bo, cy):
    cup = Cup(host, ada, bo, cy)
    cup.win(ada, bo)

    cup.organise("withdraw", handle=cy.known_as)
    bo.do("/me/erase", sure="yes")

    assert cup.points() == {ada.name: 1, "Former player": 0, cy.name: None}
    assert [entry["game"] for entry in ada.data()["tournaments"]] == ["wands"]


def test_a_ruling_stands_in_place_of_the_result_until_it_is_taken_back(host, ada, bo):
    cup = Cup(host, ada, bo)
    cup.win(ada, bo)

    cup.organise("ruling", game="0", ruling="tie")
    assert cup.points() == {ada.name: 0.5, bo.name: 0.5}
    cup.organise("ruling", game="0", ruling="")
    assert cup.points() == {ada.name: 1, bo.name: 0}


def test_a_game_that_ends_after_the_tournament_is_closed_is_only_rated(host, ada, bo):
    cup = Cup(host, ada, bo, cycles="2")
    table = cup.play(ada, bo)
    bo.answer(table, "accept")

    cup.organise("close")
    bo.send(table, "resign")

    assert cup.points() == {ada.name: 0, bo.name: 0}
    cup.organise("remove")
    assert ada.http.get(cup.path).status_code == 404
    assert [row["rating_after"] for row in ada.results()] == ["1579"]


@pytest.mark.parametrize("game", ["claim/0", "first-class"])
def test_other_games_and_their_presets_can_be_played(host, ada, bo, game):
    cup = Cup(host, ada, bo, game=game, clock="300")

    cup.win(bo, ada)

    assert cup.points() == {bo.name: 1, ada.name: 0}
    assert "5 minutes a move" in ada.text(cup.path)


def test_a_tournament_that_makes_no_sense_is_refused(host, ada, bo):
    form = {"name": unique("Cup"), "game": "wands", f"entrant-{ada.known_as}": "on"}
    whole = {**form, f"entrant-{bo.known_as}": "on"}
    host.do("/host/tournaments", **whole)

    for body, words in [
        (form, "from 2 to 32"),
        ({**form, "entrant-nobody": "on"}, "not a member"),
        (whole, "already a tournament"),
        ({**whole, "name": " "}, "a name"),
        ({**whole, "game": "wands/99"}, "preset"),
        ({**whole, "game": "chess"}, "chess"),
        ({**whole, "cycles": "3"}, "each pair"),
        ({**whole, "clock": "soon"}, "clock"),
    ]:
        assert words in host.post("/host/tournaments", **body).json()["detail"]
