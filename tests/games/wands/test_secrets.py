"""What a seat sees, and the worlds that it imagines."""

import pickle
from collections import Counter

from conjury.testing import play
from tests.games.wands.situations import card_file, hand, wands

CARDS = card_file(
    "zap,Zap,blast,2,next,damage 1",
    "pow,Pow,blast,2,next,damage 2",
    "bam,Bam,blast,1,next,damage 3",
    "ward,Ward,counter,2,answered,cancel",
    "veil,Veil,counter,1,answered,cancel",
)


def after_a_reshuffle():
    """Zap, Pow and Bam were shuffled, and seat 1 has drawn one of them."""
    hands = [["zap", "bam"], ["pow", "veil", "ward"]]
    state = wands(hands, deck=["ward", "zap", "pow"], cards=CARDS, hand=0)
    play(state, "play zap", "play pow", "play bam")
    return state


def test_a_drawn_card_is_told_to_its_owner_alone():
    state = wands([["zap"], ["zap"], ["zap"]], deck=["hex", "meteor"])

    [draw] = [event for event in play(state, "sacrifice") if event.kind == "draw"]

    assert ["meteor" in str(draw.seen_by(s)) for s in (0, 1, 2, None)] == [
        False,
        True,
        False,
        False,
    ]
    assert draw.reveals


def test_a_spectator_sees_no_hand():
    view = wands([["meteor"], ["inferno"]]).view(None)

    assert (view["hand"], view["hand_sizes"]) == ([], [2, 1])


def test_a_pickled_perspective_is_the_same_whatever_the_hidden_cards_and_seed():
    game = wands([[], []]).game
    one = game.start(1, {"hands": [["zap"], ["meteor", "hex"]], "deck": ["drain"], "first": 0})
    other = game.start(2, {"hands": [["zap"], ["dispel", "zap"]], "deck": ["drain"], "first": 0})

    assert pickle.dumps(one.seen_by(0)) == pickle.dumps(other.seen_by(0))


def test_a_sample_deals_the_unseen_cards_evenly():
    state = wands([["zap", "zap", "pow"], ["veil"]], deck=["pow"], cards=CARDS, hand=0)

    held = Counter(hand(state.sample(0, seed), 1)[0] for seed in range(800))

    assert set(held) == {"bam", "ward", "veil"}
    assert 350 < held["ward"] < 450
    assert 160 < held["veil"] < 240


def test_after_a_reshuffle_a_card_that_was_not_discarded_stays_in_a_hand():
    state = after_a_reshuffle()

    hands = {tuple(hand(state.sample(0, seed), 1)) for seed in range(40)}

    assert hands == {tuple(sorted(["veil", "ward", "zap", new])) for new in ("zap", "pow", "bam")}


def test_after_a_reshuffle_a_card_that_i_drew_is_no_longer_in_the_deck():
    state = after_a_reshuffle()
    [drawn] = Counter(hand(state, 1)) - Counter(["veil", "ward", "zap"])

    for seed in range(40):
        world = state.sample(1, seed)
        assert hand(world, 0) == ["pow", "ward"]
        assert sorted(world.names(world.deck)) == sorted({"zap", "pow", "bam"} - {drawn})


def test_a_sample_does_not_know_how_the_next_reshuffle_will_fall():
    hands = [["zap", "bam"], ["pow", "veil", "ward"]]
    state = wands(hands, deck=["ward", "zap", "pow"], cards=CARDS, hand=0)
    play(state, "play zap", "play pow")
    outcomes = set()

    for seed in range(40):
        world = state.sample(0, seed)
        play(world, "play bam")
        outcomes.add(tuple(world.deck))

    assert len(outcomes) == 6
