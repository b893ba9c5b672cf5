import json
import pickle
import random

import pytest

from conjury.testing import choices, fingerprint, play
from tests.games.first_class.helpers import board, edited, idle, load, rows, table, take

PACKET = ["end-car-4", "end-conductor-4", "end-locomotive-4", "end-car-1"]
OFFER = ["end-car-2", "end-car-2", "end-car-3", "end-car-3"]
DRAFT = ("draft end-car-4", "draft end-car-1", "draft end-conductor-4")


def after_draft(*moves, seed=1, offer=OFFER):
    """Seats 2, 1 and 0 draft in that order."""
    state = load(3).start(seed, {"first": 0, "end_cards": PACKET + offer})
    play(state, *moves)
    return state


def guesses(state, seat, other, samples=120):
    return {board(state.sample(seat, seed), other)["drafted"] for seed in range(samples)}


def test_others_see_a_draft_without_its_card():
    events = play(after_draft(), "draft end-car-4")

    assert "end-car-4" in json.dumps([event.seen_by(2) for event in events])
    for seat in (0, 1, None):
        assert "end-car-4" not in json.dumps([event.seen_by(seat) for event in events])


def test_only_its_holder_sees_the_packet():
    state = after_draft("draft end-car-4")

    assert [len(state.view(seat)["packet"]) for seat in (0, 1, 2, None)] == [0, 3, 0, 0]


def test_no_preview_shown_to_others_counts_a_drafted_card():
    state = table(me={"pile": ["car-1a"]}, drafted=["end-car-4", "end-car-1"])

    assert board(state)["final"]["car"] == 4
    for seat in (1, None):
        theirs = state.view(seat)["boards"][0]
        assert (theirs["drafted"], theirs["final"]["car"]) == (None, 0)
        assert theirs["multipliers"]["car"] == 0


def test_drafted_cards_are_shown_at_the_end():
    state = table(scoring=6, drafted=["end-car-4", "end-car-1"])

    play(state, "end", "end")

    assert [b["drafted"] for b in state.view(None)["boards"]] == ["end-car-4", "end-car-1"]


def test_later_drafters_hold_cards_that_the_seat_passed_on():
    state = after_draft(*DRAFT)

    assert guesses(state, 2, 1) == guesses(state, 2, 0) == set(PACKET[1:])
    assert guesses(state, 1, 0) == {"end-conductor-4", "end-locomotive-4"}


def test_an_earlier_drafter_may_hold_anything_that_the_seat_has_not_seen():
    possible = guesses(after_draft(*DRAFT), 1, 2, samples=200)

    assert len(possible) == 8
    assert not possible & {"end-conductor-4", "end-locomotive-4", *OFFER}


def test_a_sample_passes_on_the_packet_that_the_seat_passed():
    state = after_draft("draft end-car-4")

    assert all(
        state.sample(2, seed).view(1)["packet"] == state.view(1)["packet"] for seed in (1, 2)
    )


def test_when_the_returned_card_turns_up_the_last_drafters_card_is_known():
    states = (after_draft(*DRAFT, seed=seed, offer=[]) for seed in range(100))
    state = next(s for s in states if "end-locomotive-4" in s.view(None)["offer"])

    assert guesses(state, 1, 0, samples=30) == {"end-conductor-4"}


@pytest.mark.parametrize("seed", range(8))
def test_sampling_stays_sound_while_a_small_pile_of_twins_runs_out(seed):
    few = {row["id"]: {"copies": 0} for row in rows() if row["kind"] == "end"}
    twins = {f"end-{kind}-4": {"copies": 2} for kind in ("car", "conductor", "locomotive")}
    cards = {**few, **twins, "end-car-3": {"copies": 3}}
    state = edited(cards, players=4).start(seed, {"boards": [{"coins": [5, 0, 0]}] * 4})
    rng = random.Random(seed)

    for _ in range(40):
        for seat in (0, 1, 2, 3, None):
            world = state.sample(seat, rng.randrange(999))
            assert world.view(seat) == state.view(seat)
            assert sorted(world.inventory()) == sorted(state.inventory())
            world.sample(rng.randrange(4), 1)
        moves = sorted(choices(state))
        play(state, rng.choice([m for m in moves if m.startswith(("buy", "end"))] or moves))

    assert state.view(None)["end_pile_size"] == 0


def test_cards_taken_or_thrown_out_never_come_back_in_a_sample():
    state = table()
    seen = {card for row in state.view(None)["display"] for card in row if "route" in card}
    idle(state, 5)
    deals = set()

    for seed in range(20):
        world = state.sample(0, seed)
        idle(world)
        deals.add(tuple(card for row in world.view(None)["display"] for card in row))

    assert seen and len(deals) == 20
    assert not seen & {card for deal in deals for card in deal}


def hidden_in(hand):
    state = table("magician-1", players=3)
    return state, take(state, "magician-1", "give 1", f"hide {hand}")


def test_only_the_hider_knows_the_hand():
    (left, told_left), (right, told_right) = hidden_in("left"), hidden_in("right")

    assert left.view(1)["trick"]["hand"] == "left"
    for seat in (0, 2, None):
        assert [e.seen_by(seat) for e in told_left] == [e.seen_by(seat) for e in told_right]
        assert fingerprint(left.seen_by(seat)) == fingerprint(right.seen_by(seat))
        assert pickle.dumps(left.seen_by(seat)) == pickle.dumps(right.seen_by(seat))


def test_a_sample_hides_the_goody_in_either_hand_unless_the_seat_hid_it():
    state, _ = hidden_in("left")

    def hands(seat):
        return {state.sample(seat, seed).view(1)["trick"]["hand"] for seed in range(20)}

    assert (hands(0), hands(1)) == ({"left", "right"}, {"left"})


def next_baddy(world):
    events = take(world, "magician-1", "give 1", "hide left", "pick right")
    return next(event.data["card"] for event in events if event.kind == "baddy")


def test_a_sample_keeps_the_symbol_of_the_top_baddy_but_not_its_front():
    state = table("magician-1", baddies=["baddy-conductor-b"])

    tops = {next_baddy(state.sample(0, seed)) for seed in range(20)}

    assert tops == {"baddy-conductor-a", "baddy-conductor-b"}


def test_a_sample_keeps_a_returned_baddy_under_the_pile():
    out = {"baddies_out": ["baddy-car-a"], "markers": [[0]], "baddies": ["baddy-car-b"]}
    state = table("magician-1", "car-1a", first=1, players=2, **out)
    take(state, "car-1a", "done", "end")

    assert {next_baddy(state.sample(0, seed)) for seed in range(20)} == {"baddy-car-b"}
