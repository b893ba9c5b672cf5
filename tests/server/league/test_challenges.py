"""Challenges, and the list of open tables."""

from contextlib import closing
from itertools import combinations

from conjury.server.settings import Limits
from tests.server.league.players import Player
from tests.server.people.members import Browser


def has_begun(player, table):
    return player.http.get(f"/api/tables/{table}").json()["to_move"] is not None


def is_listed(player, table):
    return table in player.text("/league/waiting")


def test_the_game_begins_when_everyone_has_accepted(ada, bo, cy):
    table = ada.challenge(bo, cy)
    assert f"{ada.name}</bdi> challenges you" in bo.text("/league")
    assert "You are challenged" in bo.text("/")

    for player in (ada, bo, bo):
        assert player.answer(table, "accept").headers["location"] == f"/t/{table}"
    assert not has_begun(ada, table)
    cy.answer(table, "accept")

    assert has_begun(ada, table)
    assert not is_listed(bo, table)
    assert ada.answer(table, "withdraw").status_code == 409
    assert bo.answer(table, "decline").status_code == 409


def test_nobody_else_can_see_or_answer_a_challenge(ada, bo, cy):
    table = ada.challenge(bo)

    assert not is_listed(cy, table)
    assert {cy.answer(table, act).status_code for act in ("accept", "decline", "withdraw")} == {403}
    assert "Every seat is taken" in cy.send(table, "join", name="Cy")["refused"]["text"]
    assert bo.answer(table, "withdraw").status_code == 403
    assert ada.answer(table, "decline").status_code == 409


def test_the_challenger_hears_of_a_refusal_and_can_clear_it_away(ada, bo):
    table = ada.challenge(bo)

    bo.answer(table, "decline")

    assert table not in bo.tables()
    assert "Your challenge was declined" in ada.text("/league")
    assert "Challenge declined" in ada.text("/mine")
    ada.answer(table, "withdraw")
    assert table not in ada.tables()
    assert ada.results() == []


def test_a_withdrawn_challenge_cannot_be_accepted(ada, bo):
    table = ada.challenge(bo)

    assert [ada.answer(table, "withdraw").status_code for _ in range(2)] == [303, 303]

    assert "has been withdrawn" in bo.answer(table, "accept").text
    assert bo.tables() == set()


def test_removing_it_from_my_games_withdraws_or_declines(ada, bo, cy):
    withdrawn, declined = ada.challenge(bo), ada.challenge(cy)

    ada.answer(withdrawn, "remove")
    cy.answer(declined, "remove")

    assert bo.tables() == cy.tables() == set()
    assert ada.tables() == {declined}
    assert "Challenge declined" in ada.text("/mine")


def test_a_challenge_that_makes_no_sense_is_refused(server, ada, bo):
    def refusal(who, *seats):
        return who.post("/games/wands/tables", seats=seats).json()["detail"]

    table, him = ada.challenge(bo), f"@{bo.known_as}"

    assert "made that challenge already" in refusal(ada, "human", him)
    assert "challenge yourself" in refusal(bo, "human", him)
    assert "only one seat" in refusal(ada, "human", him, him)
    assert "Take one seat yourself" in refusal(ada, "easy", him)
    assert "not a member" in refusal(ada, "human", "@nobody")
    assert "give a name" in refusal(Browser(server), "human", him)
    assert bo.tables() == {table}


def test_unanswered_challenges_are_limited(ada, bo, cy, server):
    others = [bo, cy, Player(server), Player(server)]
    tables = [chosen for size in (1, 2, 3, 4) for chosen in combinations(others, size)]
    wishes = [("wands", chosen) for chosen in tables] + [("claim", c) for c in tables[:6]]

    answers = [
        ada.post(f"/games/{game}/tables", seats=["human", *(f"@{p.known_as}" for p in chosen)])
        for game, chosen in wishes
    ]

    assert [answer.status_code for answer in answers] == [201] * Limits().open_challenges + [429]


def test_a_table_is_listed_only_while_its_maker_wants_and_it_has_room(ada, bo, cy):
    private, table = ada.open_table(), ada.open_table("human", "open", "open", listed=True)
    assert is_listed(cy, table) and not is_listed(cy, private)

    bo.sit_down(table).close()
    assert "Only whoever made" in bo.send(table, "unlist")["refused"]["text"]
    assert "Only whoever made" in bo.send(private, "list")["refused"]["text"]
    ada.send(table, "unlist")
    assert not is_listed(cy, table)
    ada.send(table, "list")
    assert is_listed(cy, table)

    with closing(cy.sit_down(table)):
        assert not is_listed(cy, table)


def test_a_table_that_everyone_has_left_is_not_listed(ada, bo):
    table = ada.open_table("human", "open", listed=True)

    ada.send(table, "leave")

    assert not is_listed(bo, table)


def test_a_name_cannot_get_a_table_listed(ada, bo):
    table = ada.open_table("human", "open", names=['"listed":true', None])

    assert not is_listed(bo, table)
