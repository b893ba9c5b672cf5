"""No page goes stale. Games, factions and modules are found, so a new one needs no line here."""

import random
from dataclasses import replace

import pytest

import conjury
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.options import Choices
from conjury.server.tables.loaded_games import load_new_game, loaded_game_of
from tests.server.deltas import check_deltas


def games_with_every_choice(name):
    """Mixes that the game accepts, until each entry of each list among its options was in one."""
    box, rng = find_box(name), random.Random(1)
    players = next(option for option in box.options if option.name == "players")
    for option in (option for option in box.options if isinstance(option, Choices)):
        unplayed = list(option.choices)
        for _ in range(20_000):
            rng.shuffle(unplayed)
            others = rng.sample(list(option.choices), len(option.choices))
            mix = list(dict.fromkeys(unplayed[: rng.randint(1, 8)] + others))[: rng.randint(1, 8)]
            try:
                seats = rng.randint(players.low, min(3, players.high))
                game = box.open({"players": seats, option.name: mix})
            except OptionError:
                continue
            yield loaded_game_of(game)
            if not (unplayed := [choice for choice in unplayed if choice not in mix]):
                break
        assert not unplayed, f"{name} accepted no mix with {unplayed}"


@pytest.mark.parametrize("game", conjury.game_names())
def test_pages_of_four_seats_and_a_spectator_stay_true(game):
    check_deltas(load_new_game(game, {"players": 4}))


@pytest.mark.parametrize("game", conjury.game_names())
def test_pages_stay_true_with_every_faction_and_module(game):
    for seed, loaded in enumerate(games_with_every_choice(game)):
        check_deltas(loaded, seed, viewers=[seed % 2])


def test_a_plug_ins_plain_board_stays_true(ferry):
    check_deltas(load_new_game("ferry", {}), every=1)


def test_a_list_that_is_changed_in_place_is_caught():
    loaded, top = load_new_game("wands", {}), []

    class Careless(type(loaded.presenter)):
        def board_regions(self, view, cast, event):
            top[:] = view["discards"][-1:]
            return {
                **loaded.presenter.board_regions(view, cast, event),
                "discards": ("discards", top),
            }

    careless = object.__new__(Careless)
    vars(careless).update(vars(loaded.presenter))

    with pytest.raises(AssertionError, match="page is stale after"):
        check_deltas(replace(loaded, presenter=careless))
