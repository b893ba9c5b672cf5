"""The league's store, on both databases."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from time import time

import pytest
from sqlalchemy import func, select

from conjury.server.store import Store
from conjury.server.store.league import history, organising, results, schema, tournaments
from conjury.server.store.league.history import ResultFilter
from conjury.server.store.league.results import GameResult, SeatResult
from conjury.server.store.people import accounts, profiles
from conjury.server.store.schema import tables
from tests.server.league.players import Player
from tests.server.pairs import two_servers
from tests.server.running import Server, flags_for

_moments = count(1)


@pytest.fixture
def connection(place):
    with closing(Store(place)) as store, store.database.writing() as opened:
        for person in ("ada", "bo", "cy", "di"):
            profiles.add(opened, person)
            profiles.rename(opened, person, person)
        yield opened


def beat(connection, winner, loser):
    moment = next(_moments)
    seats = [
        SeatResult(0, winner, None, 0, 1, "won", 1),
        SeatResult(1, loser, None, 1, 2, "lost", 0),
    ]
    results.add(connection, GameResult(f"t{moment}", "wands", moment, None, seats))


def ratings(connection):
    results.settle(connection)
    return {r.name: (round(r.mu), r.games, r.wins) for r in history.members_ratings(connection)}


def test_results_move_the_ratings_once_and_in_the_order_of_their_games(connection):
    beat(connection, "ada", "bo")
    beat(connection, "bo", "ada")

    found = ratings(connection)

    assert found["bo"][0] > 1500 > found["ada"][0]  # the later win was the greater surprise
    assert [row[1:] for row in found.values()] == [(2, 1), (2, 1)]
    assert ratings(connection) == found
    assert not results.has_pending(connection)


def test_a_merged_profile_is_rated_afresh_without_the_games_against_itself(connection):
    beat(connection, "ada", "cy")
    beat(connection, "bo", "di")
    beat(connection, "ada", "bo")
    before = ratings(connection)
    handles = [member.handle for member in history.members(connection)]
    cup = organising.create(connection, "Cup", "wands", {}, None, 1, handles)

    accounts.merge(connection, "ada", "bo")

    after = ratings(connection)
    assert after == {"ada": (after["ada"][0], 2, 2), "cy": before["cy"], "di": before["di"]}
    later, earlier = (g.seat_of("ada") for g in history.past_games(connection, ResultFilter(None)))
    assert later.mu == earlier.new_mu < later.new_mu
    assert len(tournaments.read(connection, cup).to_play) == 3


def test_a_game_that_ends_in_the_middle_of_a_merge_counts_once(connection, monkeypatch):
    beat(connection, "bo", "di")
    settle = results.settle

    with monkeypatch.context() as patch:
        patch.setattr(results, "settle", lambda c: (settle(c), beat(c, "ada", "cy")))
        accounts.merge(connection, "ada", "bo")

    assert ratings(connection)["ada"][1:] == (2, 2)


def test_a_result_goes_with_the_last_of_its_players_to_erase_their_data(connection):
    beat(connection, "ada", "bo")

    accounts.erase(connection, "bo")
    assert ratings(connection) == {"ada": (1579, 1, 1)}
    accounts.erase(connection, "ada")

    for table in (schema.results, schema.result_seats, schema.ratings):
        assert connection.scalar(select(func.count()).select_from(table)) == 0


def test_a_result_survives_a_crash_and_a_live_table_is_listed_for_an_hour(place, tmp_path):
    with Server(tmp_path / "server", *flags_for(place), workers=False) as server:
        ada, bo = Player(server), Player(server)
        live = ada.open_table("human", "open", listed=True)
        slow = ada.open_table("human", "open", listed=True, patient=True)
        ada.beat(bo)
        server.kill()
        with closing(Store(place)) as store, store.database.writing() as connection:
            assert results.has_pending(connection)
            connection.execute(tables.update().values(moved_at=time() - 3601))
        server.start()

        assert [row["rating_after"] for row in ada.results()] == ["1579"]
        assert [table in bo.text("/league") for table in (live, slow)] == [False, True]


def test_two_servers_that_race_to_end_and_rate_games_count_each_once(database, tmp_path):
    with two_servers(tmp_path, flags_for(database)[1]) as (one, two):
        ada, bo = Player(one), Player(two)
        games = [ada.start_with(bo) for _ in range(5)]

        def resign(game):
            who, table = game
            who.send(table, "resign")
            who.text("/league")

        with ThreadPoolExecutor(10) as pool:
            list(pool.map(resign, [(who, table) for table in games for who in (ada, bo)]))

        own = [who.data()["ratings"][0] for who in (ada, bo)]
        assert [rating["games"] for rating in own] == [5, 5]
        assert sum(rating["wins"] for rating in own) == len(ada.results()) == 5
        assert sum(rating["mu"] for rating in own) == pytest.approx(3000)
