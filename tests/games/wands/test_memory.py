"""Who knows what, once cards have passed between hands."""

import pickle
from collections import Counter

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.testing import play
from tests.games.wands.situations import cast, hand
from tests.games.wands.wider import RESTLESS, seen, wands


def hands_imagined(state, viewer, seat, samples=40):
    return [hand(state.sample(viewer, seed), seat) for seed in range(samples)]


def test_a_stolen_card_is_told_to_the_thief_and_the_victim_alone():
    state = wands([["filch"], ["meteor"], ["zap"]])

    [theft] = [event for event in cast(state, "play filch 1") if event.kind == "steal"]

    assert [s for s in (0, 1, 2, None) if "meteor" in str(theft.seen_by(s))] == [0, 1]
    assert [seen(state, s) for s in (0, 1, 2, None)] == [[], ["meteor: 0"], [], []]
    assert all("meteor" in held for held in hands_imagined(state, 1, 0))
    assert not all("meteor" in held for held in hands_imagined(state, 2, 0))


def test_after_a_swap_each_knows_the_hand_that_they_gave_away():
    state = wands([["switch", "zap"], ["meteor", "drain"], ["forget"]])

    events = cast(state, "play switch 1")

    assert (seen(state, 0), seen(state, 1)) == (["hex: 1", "zap: 1"], ["drain: 0", "meteor: 0"])
    assert hands_imagined(state, 1, 0) == [["drain", "meteor"]] * 40
    assert not any("meteor" in str(event.seen_by(2)) for event in events)


def test_when_hands_pass_round_nobody_sees_one_that_they_neither_gave_nor_got():
    state = wands([["whirl"], ["meteor"], ["inferno"]])

    events = cast(state, "play whirl")

    assert not any("meteor" in str(event.seen_by(0)) for event in events)
    assert [seen(state, seat) for seat in range(3)] == [["hex: 1"], ["meteor: 2"], ["inferno: 0"]]


def test_a_card_is_forgotten_once_it_is_played():
    state = wands([["switch", "zap", "zap"], ["drain"]])
    cast(state, "play switch 1")

    play(state, "play zap 0")

    assert seen(state, 0) == ["hex: 1", "zap: 1"]


def test_a_known_hand_is_followed_through_a_swap_between_others():
    state = wands([["switch", "switch", "meteor"], ["zap"], ["drain"]])
    cast(state, "play switch 1")

    cast(state, "play switch 2")

    assert seen(state, 0) == ["hex: 2", "meteor: 2"]


def robbed_in_secret():
    """Seat 0 gave seat 1 a Hex, a Meteor and a Zap. Seat 1 drew a card, and seat 2 stole one."""
    state = wands([["switch", "meteor", "zap"], [], ["filch"]], deck=["hex", *["dispel"] * 4])
    cast(state, "play switch 1")
    play(state, "sacrifice")
    cast(state, "play filch 1")
    return state


def test_a_third_party_knows_only_that_each_card_is_in_one_of_two_hands():
    state = robbed_in_secret()

    assert seen(state, 0) == ["hex: 1 2", "meteor: 1 2", "zap: 1 2"]
    with_thief = Counter()
    for seed in range(200):
        world = state.sample(0, seed)
        assert {"hex", "meteor", "zap"} <= {*hand(world, 1), *hand(world, 2)}
        missing = {"hex", "meteor", "zap"} - set(hand(world, 1))
        assert len(missing) <= 1, "only one card was stolen"
        with_thief.update(missing)
    assert all(20 < with_thief[card] < 60 for card in ("hex", "meteor", "zap"))


def test_what_a_third_party_knows_is_the_same_whichever_card_was_stolen():
    game, known, stolen = wands([[], [], []]).game, set(), set()
    hands = [["switch", "meteor", "zap"], ["drain"], ["filch"]]
    for seed in range(10):
        state = game.start(seed, {"hands": hands, "deck": ["hex"] * 4, "first": 0})
        cast(state, "play switch 1", "pass", "pass", "sacrifice", "play filch 1")
        known.add(pickle.dumps(state.seen_by(0)))
        stolen.add(tuple(hand(state, 2)))

    assert (len(known), len(stolen)) == (1, 3)


def test_of_three_like_cards_two_are_still_there_after_a_theft():
    state = wands([["switch", "hex", "hex"], [], ["filch"]], deck=["hex", *["dispel"] * 4])
    cast(state, "play switch 1", "pass", "sacrifice", "play filch 1")

    assert seen(state, 0) == ["hex: 1", "hex: 1", "hex: 1 2"]


def test_a_knockout_shows_where_the_stolen_card_went():
    hands = [["switch", "meteor", "zap"], ["inferno"], ["filch"]]
    state = wands(hands, deck=["hex", *["dispel"] * 4], life=[9, 5, 9])
    cast(state, "play switch 1", "pass", "pass", "sacrifice", "play filch 1")
    [stolen] = set(hand(state, 2)) - {"dispel"}

    cast(state, "play inferno 1")

    assert seen(state, 0) == [f"{stolen}: 2"]


def test_a_set_that_passes_no_cards_keeps_no_memory():
    assert conjury.load("wands").start(0).memory is None


def fits(clues, hands):
    """Whether each clue can have a card of its own, in a hand that it allows."""
    cards, taken = [(card, seat) for seat, held in enumerate(hands) for card in held], {}

    def place(number, tried):
        clue = clues[number]
        for spot, (card, seat) in enumerate(cards):
            if card == clue["card"] and seat in clue["seats"] and spot not in tried:
                tried.add(spot)
                if spot not in taken or place(taken[spot], tried):
                    taken[spot] = number
                    return True
        return False

    return all(place(number, set()) for number in range(len(clues)))


@pytest.mark.parametrize("players", [2, 3, 4, 6])
def test_what_a_seat_remembers_is_true_of_the_game_and_of_every_sample(players):
    game = conjury.load("wands", cards=RESTLESS, players=players, hand=3, life=4, max_turns=40)
    rng, doubtful = seeded(players), 0
    for seed in range(12 if conjury.COMPILED else 3):
        state = game.start(seed)
        while not state.is_over():
            state.apply(rng.pick(state.legal_moves()))
            for viewer in range(players):
                view = state.view(viewer)
                doubtful += any(len(clue["seats"]) > 1 for clue in view["seen"])
                for world in (state, state.sample(viewer, rng.word())):
                    hands = [world.names(held) for held in world.hands]
                    assert [len(held) for held in hands] == view["hand_sizes"]
                    assert fits(view["seen"], hands)

    assert (doubtful > 0) == (players > 2)
