"""Walking away from a rated game does not keep it out of the ratings."""

import asyncio
from pathlib import Path
from time import time

import pytest

from conjury.server.model import KeyKind, SeatKey
from conjury.server.settings import Limits, Settings
from conjury.server.store.league import history
from conjury.server.store.league.history import ResultFilter
from conjury.server.tables import play
from conjury.server.tables.abandonment import resign_abandoned
from conjury.server.tables.plan import plan_table
from conjury.server.tables.registry import TableRegistry

DAY = 86400


def test_whoever_makes_no_move_in_a_rated_game_for_30_days_resigns_it(store):
    async def scenario():
        registry = TableRegistry(Settings(Path()), store)
        wish = {"game": "wands", "seats": ["human", "human"]}
        keys = [SeatKey(person, seat, KeyKind.DEVICE) for seat, person in enumerate(["ada", "bo"])]
        rated, *others = [
            await registry.create(plan_table(wish | terms, Limits()), keys)
            for terms in ({}, {"rating": "casual"}, {"seed": 1}, {"clock": 30 * DAY})
        ]
        away = rated.position.to_move
        with pytest.raises(play.StalePly):  # as if they had moved since they were looked for
            await play.resign(rated, away, ply=rated.position.ply - 1)

        await resign_abandoned(registry, time() + 29 * DAY)
        assert not rated.position.over
        await resign_abandoned(registry, time() + 31 * DAY)

        (game,) = await store.ask(lambda c: history.past_games(c, ResultFilter(None)))
        assert (game.table_id, game.unrated) == (rated.id, None)
        assert game.seat_of(keys[away].digest).outcome == "resigned"
        assert rated.chat[-1].text.endswith("resigned by making no move for 30 days.")
        assert not any(table.position.over for table in others)
        await registry.close()

    asyncio.run(scenario())


def test_removing_a_rated_game_against_a_bot_resigns_it(ada):
    table = ada.open_table("human", "easy")
    assert "It is rated, so you resign" in ada.text("/mine")

    ada.http.post(f"/t/{table}/remove")

    assert [(row["outcome"], row["rated"]) for row in ada.results()] == [("resigned", "yes")]
