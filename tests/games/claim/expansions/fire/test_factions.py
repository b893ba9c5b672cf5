"""Fire Elementals, Demons and Tricksters, whose secrets are kept even from their holders."""

import pytest

import conjury
from conjury.engine.errors import OptionError
from conjury.testing import fingerprint, play
from tests.games.claim.helpers import (
    at_the_vote,
    battle,
    claim,
    hand,
    pass_until,
    piles,
    plays,
    public,
    ranks,
    refusal,
    trick,
    vote,
)


def test_a_holder_sees_and_plays_only_what_shows():
    state = battle(
        "demon-7 demon-4 fire-elemental-4 fire-elemental-5", "goblin-1 goblin-2 goblin-3 goblin-4"
    )

    shown = ["demon-even", "demon-odd", "fire-elemental-high", "fire-elemental-low"]
    assert hand(state, 0) == sorted(plays(state)) == shown
    assert refusal(state, "play demon-7") == refusal(state, "play demon-9").replace("9", "7")


def test_ranks_come_out_only_once_all_have_played():
    state = battle("demon-7", "demon-8", "demon-1")
    events = play(state, "play demon-odd", "play demon-even")
    assert [(p["card"], p["rank"]) for p in public(state)["trick"]] == [
        ("demon-odd", None),
        ("demon-even", None),
    ]
    assert "demon-7" not in str([event.seen_openly() for event in events])

    trick(state, "demon-odd")

    assert (ranks(state), piles(state)[1]) == ([7, 8, 1], "demon-1 demon-7 demon-8")


@pytest.mark.parametrize(
    "cards", [("demon-1", "demon-9"), ("fire-elemental-0", "fire-elemental-4")]
)
def test_two_deals_that_differ_behind_a_veil_look_alike_to_everyone(cards):
    one, other = (
        claim(f"{own} goblin-1", "goblin-2 goblin-3", deck=f"{prize} goblin-4", seed=n)
        for n, (own, prize) in enumerate([cards, cards[::-1]])
    )
    encoder = conjury.rl.encoder(one.game)

    for seat in (0, 1, None):
        assert fingerprint(one.seen_by(seat)) == fingerprint(other.seen_by(seat))
    assert one.legal_moves() == other.legal_moves()
    assert (encoder.observe(one, 0) == encoder.observe(other, 0)).all()


def test_a_sample_may_put_any_unseen_rank_behind_a_veil():
    state = battle("demon-7", "goblin-1", piles=("demon-3",))
    worlds = [state.sample(0, seed) for seed in range(40)]
    for world in worlds:
        trick(world, "demon-odd", *hand(world, 1)[:1])

    assert {ranks(world)[0] for world in worlds} == {1, 5, 7, 9}


def test_a_card_that_was_shown_stays_known_back_in_the_hand():
    state = battle("demon-7 demon-1", "goblin-1 goblin-2", artifacts=("hourglass",))
    play(state, "play demon-odd", "play goblin-1", "use hourglass")

    assert plays(state) == {"demon-7", "demon-odd"}
    assert state.view(1)["seats"][0]["known_hand"] == ["demon-7"]


def test_the_horse_and_the_fools_crystal_show_a_card_at_once():
    horse = battle("goblin-1 demon-7", "goblin-2 goblin-3", artifacts=("horse",))
    crystal = battle("goblin-9 demon-7", "goblin-2 goblin-3", artifacts=("fools-crystal",))
    play(horse, "play goblin-1", "play goblin-2", "use horse", "play demon-odd")
    trick(crystal, "goblin-9", "goblin-2")
    pass_until(crystal, "collecting")
    play(crystal, "use fools-crystal goblin-9", "give demon-odd")

    assert (ranks(horse), piles(crystal)[0]) == ([7, 2], "demon-7 goblin-2")


def test_the_stein_does_not_show_a_rank():
    state = battle("demon-7", "goblin-1", artifacts=("stein",))
    play(state, "use stein goblin", "play demon-odd")

    assert public(state)["trick"][0]["card"] == "demon-odd"


def test_arrange_takes_what_shows_too_but_no_more_than_there_are():
    assert hand(battle("demon-odd", "demon-3"), 0) == ["demon-odd"]
    with pytest.raises(OptionError, match='no "demon-3" is left'):
        battle("demon-odd demon-odd demon-odd", "demon-odd demon-odd demon-3")
    with pytest.raises(OptionError, match="face up, so name its rank"):
        at_the_vote("demon-odd", "")


def test_of_two_tricksters_alike_exactly_one_leaves_and_either_may():
    ends = [at_the_vote("trickster-5", "trickster-5", seed=seed) for seed in range(12)]

    assert {tuple(piles(state)) for state in ends} == {("trickster-5", ""), ("", "trickster-5")}
    assert all(vote(state, "trickster") == piles(state).index("trickster-5") for state in ends)


def test_a_lone_trickster_is_a_fake_half_the_time():
    stayed = sum(piles(at_the_vote("trickster-5", "", seed=seed))[0] != "" for seed in range(200))

    assert 75 < stayed < 125


def test_until_the_end_only_a_side_with_both_of_a_rank_is_known_to_hold_a_fake():
    scored = ("trickster-1 trickster-1", "trickster-3 trickster-5")
    state = battle("goblin-1", "goblin-2", piles=scored)

    assert public(state)["vote_counts"]["trickster"]["totals"] == [1, 2]
    assert public(at_the_vote(scored[0], ""))["vote_counts"]["trickster"]["totals"] == [1, None]


def test_the_fakes_have_left_when_the_vulturekin_draw():
    for seed in range(8):
        state = at_the_vote("vulturekin-1", "", discards="trickster-5 trickster-5", seed=seed)

        assert public(state)["vote_counts"]["trickster"]["totals"] == [2, None]
