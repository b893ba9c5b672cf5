from functools import partial

import pytest

import conjury
from conjury.testing import play
from tests.games.observations import check_against_views, field_names, observed

TRAINS = ("upper", "lower")
RARE = {"arrivals", "tile_values", "baddies_under"}  # in random games; tested below


def expect(game, expected, view):
    add, each, seat = expected.add, expected.each, expected.seat
    add("round", view["round"])
    add("scoring", amount=view["phase"] == "scoring")
    for key in ("turns_done", "end_pile_size"):
        add(key, amount=view[key])
    for key in ("first", "active", "tile_holder"):
        add(key, seat(view[key]))
    for key in ("thrown", "offer", "packet", "passed", "tiles", "bonuses"):
        each(key, view[key])
    for row, cards in enumerate(view["display"]):
        for slot, card in enumerate(cards):
            add("display", row, slot, card)
    for deck, size in enumerate(view["deck_sizes"]):
        add("deck_sizes", deck, amount=size)
    if view["action"]:
        each("parts", view["action"]["parts"])
        add("reduced", amount=view["action"]["reduced"])
    add("mail_due", view["mail_due"])
    for owner, board in enumerate(view["boards"]):
        expect_board(game, expected, board, seat(owner))
    if "baddies" in view:
        expect_magician(expected, view)


def expect_board(game, expected, board, row):
    add, each = expected.add, expected.each
    values = {card["id"]: card["value"] for card in game.card_rows}
    add("points", row, amount=board["points"])
    for column, coins in zip(("left", "middle", "right"), board["coins"], strict=True):
        add("coins", row, column, amount=coins)
    for side, (name, train) in enumerate(zip(TRAINS, board["trains"], strict=True)):
        each("cars", train["cars"], row, name)
        add("conductors", row, name, amount=train["conductor"])
        add(
            "lengths",
            row,
            name,
            amount=len(train["cars"]) + bool(train["mail"]) + bool(train["tile"]),
        )
        add("worth", row, name, amount=train["worth"])
        add("tile_values", row, name, amount=int(values.get(train["tile"], 0)))
        add("celebrities", row, name, amount=board.get("celebrities", [0, 0])[side])
        add("arrivals", amount=train["conductor"] == 10)
    each("mail", board["mail"], row)
    add("locomotive", row, amount=board["locomotive"])
    add("route_length", row, amount=len(board["route"]))
    for number, city in enumerate(board["route"], 1):
        add("city_points", row, number, amount=city["points"])
        add("city_bonus", row, number, city["bonus"])
        add("city_pays", row, number, amount=city["pays"])
        add("city_owed", number, amount=city["owed"])
    each("piles", board["pile"], row)
    each("end_cards", [*board["end_cards"], board["drafted"]], row)
    for key in ("collected", "multipliers"):
        for symbol, amount in board[key].items():
            add(key, row, symbol, amount=amount)
    for contract in board.get("contracts", []):
        add("contracts", row, contract["card"])
        expected[f"contract_gaps[{row}, {contract['card']}]"] = contract["need"] - contract["have"]


def expect_magician(expected, view):
    add, seat = expected.add, expected.seat
    for baddy in view["baddies"]:
        add("baddies", baddy["card"])
        for owner in set(range(expected.players)) - set(baddy["markers"]):
            add("unmarked", seat(owner), baddy["card"])
    add("baddy_pile_size", amount=view["baddy_pile"]["size"])
    add("baddy_symbol", view["baddy_pile"]["symbol"])
    expected.each("baddies_under", view["baddy_pile"]["under"])
    if trick := view["trick"]:
        add("taker", seat(trick["taker"]))
        add("hider", seat(trick["hider"]))
        add("hidden", trick["hand"])
        add("baddy", trick["baddy"])
        add("goody", None if trick["baddy"] else trick["current"])
        for goody in trick["goodies"]:
            add("goodies", goody["use"] or "open", goody["card"])


def check(game, seeds):
    return check_against_views(game, partial(expect, game), seeds)


@pytest.mark.slow
def test_the_observation_says_what_the_view_says_and_uses_every_field():
    games = [
        conjury.load("first-class", players=players, modules=list(modules))
        for players, modules in [(2, "AG"), (3, "BG"), (4, "AB")]
    ]

    used = set().union(*(check(game, [0]) for game in games))

    assert used | RARE == set().union(*map(field_names, games))


def test_a_finished_train_shows_its_tile_and_its_conductor_s_arrival():
    board = {"upper": [0] * 8, "conductors": [10, 0]}
    state = conjury.load("first-class").start(0, {"boards": [board, {}]})

    numbers = observed(state, 1)

    assert numbers["arrivals"] == 1
    assert numbers["tile_values[+1, upper]"] == numbers["worth[+1, upper]"] > 0


@pytest.mark.parametrize("choice", [0, -1])
def test_a_drafted_card_shows_to_its_keeper_alone(choice):
    state = conjury.load("first-class").start(0)
    keeper, move = state.to_move(), state.game.move_name(state.legal_moves()[choice])

    play(state, move)

    assert f"end_cards[you, {move.split()[1]}]" in observed(state, keeper)
    assert not [name for name in observed(state, 1 - keeper) if name.startswith("end_cards")]


def test_a_baddy_that_everyone_has_marked_is_seen_to_go_under_the_pile():
    baddy = {"baddies_out": ["baddy-conductor-b"], "markers": [[1]]}
    state = conjury.load("first-class").start(
        0, {"first": 0, "drafted": [], "decks": [["conductor-1a"], [], []], **baddy}
    )
    assert observed(state, 0)["unmarked[you, baddy-conductor-b]"] == 1

    play(state, "take 0 0", "done")

    assert observed(state, 1)["baddies_under[baddy-conductor-b]"] == 1
