"""The Magician's rulebook, in its own order: set-up, the Choice and the Goodies."""

from collections import Counter
from itertools import permutations

import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    asked,
    board,
    cars,
    edited,
    load,
    refuse,
    refused,
    table,
    take,
)

GOODIES = ["goody-points", "goody-upgrades", "goody-locomotive"]


def with_goodies(goodies=GOODIES, **position):
    state = table("magician-1", "magician-1", goodies=goodies, **position)
    give = f"give {(state.to_move() + 1) % state.game.players}"
    take(state, "magician-1", give, "hide left", "pick left")
    return state


def drawn(state):
    return [goody["card"] for goody in state.view(None)["trick"]["goodies"]]


def test_the_module_adds_five_magicians_a_deck_ten_goodies_and_six_baddies():
    cards = load().start(0).inventory()
    kinds = Counter(card.split("-")[0] for card in cards)

    assert [cards.count(f"magician-{deck}") for deck in (1, 2, 3)] == [5, 5, 5]
    assert (kinds["goody"], kinds["baddy"]) == (10, 6)


def test_goodies_and_baddies_are_piles_of_their_own_and_the_baddies_are_shuffled():
    views = [table(seed=seed).view(None) for seed in range(20)]
    dealt = {card.split("-")[0] for view in views for row in view["display"] for card in row}

    assert "magician" in dealt
    assert not dealt & {"goody", "baddy"}
    assert len({view["baddy_pile"]["symbol"] for view in views}) == 3


def test_the_taker_gives_the_choice_cards_to_any_other_player():
    state = table("magician-1", players=4, first=1)

    take(state, "magician-1")

    assert choices(state) == {"give 0", "give 2", "give 3"}
    assert "another player" in refused(state, "give 1")


def test_giving_is_asked_for_even_with_two_players():
    state = table("magician-1")

    take(state, "magician-1")

    assert choices(state) == {"give 1"}


def test_that_player_hides_the_goody_and_the_taker_picks_a_hand():
    state = table("magician-1", players=3)

    take(state, "magician-1", "give 2")
    assert (state.to_move(), choices(state)) == (2, {"hide left", "hide right"})
    assert (state.view(2)["trick"]["hidden"], state.view(2)["trick"]["hand"]) == (False, None)
    play(state, "hide right")

    assert state.view(None)["trick"]["hidden"]
    assert (state.to_move(), choices(state)) == (0, {"pick left", "pick right"})


@pytest.mark.parametrize("hidden", ["left", "right"])
@pytest.mark.parametrize("picked", ["left", "right"])
def test_the_picked_card_is_shown_and_decides_between_goody_and_baddy(hidden, picked):
    state = table("magician-1")

    events = take(state, "magician-1", "give 1", f"hide {hidden}", f"pick {picked}")

    shown = next(event for event in events if event.kind == "pick")
    assert shown.seen_by(None)["found"] == ("goody" if hidden == picked else "baddy")
    assert shown.reveals
    assert asked(state) == (0, "goodies" if hidden == picked else "action")


def test_a_refused_magician_is_just_an_upgrade():
    state = table("magician-1")

    refuse(state, "magician-1")

    assert choices(state) == {"upgrade upper 0", "upgrade lower 0", "done"}


def test_only_the_magician_goes_to_the_pile_and_then_the_next_player_continues():
    state = with_goodies()

    play(state, "keep goody-points", "accept", "drop goody-upgrades", "share goody-locomotive")
    play(state, "accept", "done", "accept", "done", "end")

    assert [board(state, seat)["pile"] for seat in (0, 1)] == [["magician-1"], []]
    assert (asked(state), state.view(None)["trick"]) == ((1, "turn"), None)


def test_three_different_goodies_are_shown_out_of_all_ten():
    draws = [drawn(with_goodies([], seed=seed)) for seed in range(30)]

    assert all(len(set(draw)) == 3 for draw in draws)
    assert len({card for draw in draws for card in draw}) == 10


@pytest.mark.parametrize("order", list(permutations(["keep", "share", "drop"])))
def test_the_three_goodies_are_settled_in_any_order(order):
    state = with_goodies()
    settle = {
        "keep": ["keep goody-upgrades", "accept", "upgrade upper 0", "upgrade upper 1"],
        "share": ["share goody-locomotive", *["accept", "locomotive", "locomotive"] * 2],
        "drop": ["drop goody-points"],
    }

    for use in order:
        assert asked(state) == (0, "goodies")
        play(state, *settle[use])

    assert asked(state) == (0, "wind-up")
    assert [cars(state, seat) for seat in (0, 1)] == [[[2], [0]], [[0], [0]]]
    assert state.scores() == [2, 2]


def test_each_goody_is_used_differently():
    state = with_goodies()

    play(state, "keep goody-points", "accept")

    assert choices(state) == {f"{use} {card}" for use in ("share", "drop") for card in GOODIES[1:]}
    assert "used differently" in refused(state, "keep goody-upgrades")
    assert "still to be settled" in refused(state, "share goody-points")


def test_each_goody_is_settled_before_the_next_is_assigned():
    state = with_goodies()

    play(state, "keep goody-upgrades")

    assert choices(state) == {"accept", "refuse"}
    assert "first accept it" in refused(state, "drop goody-points")


def test_the_last_goody_is_asked_for_too():
    state = with_goodies()

    play(state, "drop goody-upgrades", "keep goody-points", "accept")

    assert choices(state) == {"share goody-locomotive"}


def test_a_shared_goody_goes_to_the_taker_first_and_then_clockwise():
    state = with_goodies(players=4, first=2)
    seats = []

    play(state, "share goody-points")
    while asked(state)[1] == "goody":
        seats.append(state.to_move())
        play(state, "accept")

    assert (seats, state.scores()) == ([2, 3, 0, 1], [7, 7, 7, 7])


def test_a_dropped_goody_is_carried_out_by_nobody():
    state = with_goodies()

    play(state, "drop goody-points")

    assert (asked(state), state.scores()) == ((0, "goodies"), [0, 0])


def test_a_used_goody_goes_back_and_can_be_drawn_by_the_next_magician():
    def second_draw(seed):
        state = with_goodies(seed=seed)
        play(state, "drop goody-upgrades", "keep goody-locomotive", "accept", "done")
        play(state, "share goody-points", "accept", "accept", "end")
        take(state, "magician-1", "give 0", "hide left", "pick left")
        return drawn(state)

    assert set(GOODIES) <= {card for seed in range(15) for card in second_draw(seed)}


def test_a_kept_goody_may_be_refused_for_an_upgrade():
    state = with_goodies()

    play(state, "keep goody-points", "refuse", "upgrade lower 0")

    assert (cars(state), state.scores()) == ([[0], [1]], [0, 0])


def test_each_player_decides_alone_whether_to_refuse_a_shared_goody():
    state = with_goodies(players=3)

    play(state, "share goody-points", "refuse", "upgrade upper 0", "accept", "refuse", "done")

    assert state.scores() == [0, 7, 0]
    assert [cars(state, seat)[0] for seat in range(3)] == [[1], [0], [0]]


def test_the_example_of_a_shared_locomotive_that_one_player_cannot_move():
    state = with_goodies(players=3, boards=[{}, {"locomotive": 3}, {}])

    play(state, "drop goody-points")
    play(state, "keep goody-upgrades", "accept", "upgrade upper 0", "upgrade lower 0")
    play(state, "share goody-locomotive", "accept", "locomotive", "locomotive")
    play(state, "refuse", "upgrade upper 0")
    play(state, "accept", "locomotive", "locomotive")

    assert [board(state, seat)["locomotive"] for seat in range(3)] == [2, 3, 2]
    assert [cars(state, seat) for seat in range(3)] == [[[1], [1]], [[1], [0]], [[0], [0]]]
    assert asked(state) == (0, "wind-up")


def test_a_shared_goody_can_earn_another_player_a_mail_car():
    state = with_goodies(["goody-cars"], boards=[{}, {"upper": [0] * 4}])

    play(state, "share goody-cars", "accept", "done", "accept", "car upper", "mail mail-coins")
    play(state, "car lower")

    assert (board(state, 1)["coins"], asked(state)) == ([4, 0, 0], (0, "goodies"))


def test_in_round_6_there_is_no_choice_and_the_goodies_are_drawn():
    state = table("magician-3", round=6)

    take(state, "magician-3")

    assert asked(state) == (0, "goodies")


def test_in_round_5_there_is_still_a_choice():
    state = table("magician-3", round=5)

    take(state, "magician-3")

    assert asked(state) == (0, "give")


def test_with_the_baddy_pile_empty_the_goodies_are_drawn():
    baddies = [f"baddy-{kind}-{n}" for kind in ("car", "conductor", "locomotive") for n in "ab"]
    state = table("magician-1", baddies_out=baddies, markers=[[1]] * 6)

    take(state, "magician-1")

    assert asked(state) == (0, "goodies")
    assert state.view(None)["baddy_pile"] == {"size": 0, "symbol": None, "under": []}


def test_everyone_sees_who_hid_the_cards_and_how_each_goody_is_used():
    state = with_goodies()

    play(state, "drop goody-upgrades")
    assert state.view(None)["trick"]["current"] is None
    play(state, "keep goody-points")

    trick = state.view(None)["trick"]
    uses = {goody["card"]: goody["use"] for goody in trick["goodies"]}
    assert (trick["hider"], trick["current"]) == (1, "goody-points")
    assert uses == {"goody-points": "keep", "goody-upgrades": "drop", "goody-locomotive": None}


def test_copies_of_one_goody_are_settled_one_by_one():
    game = edited({"goody-points": {"copies": "3"}})
    state = with_goodies(["goody-points"] * 3, game=game)

    play(state, "keep goody-points", "accept", "drop goody-points")

    assert [goody["use"] for goody in state.view(None)["trick"]["goodies"]] == [
        "keep",
        "drop",
        None,
    ]
