"""Following, winning, prizes, the two phases and the vote."""

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    followers,
    hand,
    piles,
    plays,
    public,
    refusal,
    trick,
    winner,
)


@pytest.mark.parametrize(("players", "cards"), [(2, 13), (3, 12), (4, 9)])
def test_half_the_deck_is_dealt_with_three_artifacts_each(players, cards):
    state = conjury.load("claim", players=players).start(3)

    for seat in range(players):
        assert len(state.view(seat)["hand"]) == cards
        assert len(state.view(seat)["artifacts"]) == 3
    assert len(public(state)["prizes"]) == players - 1


def test_the_seed_draws_the_first_leader():
    game = conjury.load("claim", players=3)

    assert {game.start(seed).to_move() for seed in range(20)} == {0, 1, 2}


def test_a_player_must_follow_if_they_can():
    state = claim("goblin-5 undead-1", "goblin-2 undead-9")
    trick(state, "goblin-5")

    assert plays(state) == {"goblin-2"}
    assert refusal(state, "play undead-9") == (
        "You hold a Goblin, so you must follow with one (or play a Doppelganger)."
    )


def test_a_card_that_is_not_held_cannot_be_played():
    assert refusal(claim("goblin-5", "goblin-2"), "play goblin-2") == "You do not hold Goblin 2."


def test_a_card_that_does_not_follow_loses_whatever_its_rank():
    state = battle("goblin-1", "undead-9")
    trick(state, "goblin-1", "undead-9")

    assert piles(state) == ["goblin-1 undead-9", ""]


def test_a_tie_goes_to_the_earlier_card():
    state = battle("goblin-0", "goblin-0")
    trick(state, "goblin-0", "goblin-0")

    assert winner(state) == 0


def test_the_winner_takes_the_prize_and_leads_and_the_loser_draws_blind():
    state = claim("goblin-1 goblin-2", "goblin-5 goblin-6", deck="knight-9 dwarf-3")
    trick(state, "goblin-1", "goblin-5")

    assert (followers(state, 0), followers(state, 1)) == (["dwarf-3"], ["knight-9"])
    assert state.to_move() == 1
    assert "dwarf-3" not in str(state.view(1))
    assert piles(state) == ["", ""]


def test_the_followers_are_the_hands_of_phase_2():
    state = claim("goblin-1", "goblin-5", deck="knight-9 dwarf-3")
    trick(state, "goblin-1", "goblin-5")

    assert public(state)["phase"] == 2
    assert (hand(state, 0), hand(state, 1)) == (["dwarf-3"], ["knight-9"])
    assert public(state)["prizes"] == []


def test_three_players_take_prizes_in_the_order_of_their_cards():
    state = claim("goblin-1", "undead-9", "goblin-4", deck="dwarf-1 dwarf-2 dwarf-3")
    trick(state, "goblin-1", "undead-9", "goblin-4")
    assert (state.to_move(), choices(state)) == (2, {"take dwarf-1", "take dwarf-2"})

    play(state, "take dwarf-2")

    assert [hand(state, seat) for seat in range(3)] == [["dwarf-1"], ["dwarf-3"], ["dwarf-2"]]


def test_cards_that_do_not_follow_are_ordered_by_rank():
    state = battle("goblin-1", "undead-2", "dragon-7")
    trick(state, "goblin-1", "undead-2", "dragon-7")

    assert public(state)["verdict"]["order"] == [0, 2, 1]


def test_nobody_is_asked_to_choose_between_prizes_that_are_alike():
    state = claim("dwarf-1", "dwarf-2", "dwarf-3", deck="goblin-0 goblin-0")
    trick(state, "dwarf-1", "dwarf-2", "dwarf-3")

    assert public(state)["phase"] == 2


def test_with_as_many_prizes_as_players_nobody_draws_blind():
    state = claim("goblin-5", "goblin-1", deck="dwarf-1 dwarf-2", prizes=2)
    trick(state, "goblin-5", "goblin-1")
    play(state, "take dwarf-1")

    assert [seat["known_hand"] for seat in public(state)["seats"]] == [["dwarf-1"], ["dwarf-2"]]


def test_partners_share_a_score_pile_and_the_win():
    state = battle("goblin-1", "goblin-2", "goblin-9", "goblin-3")
    trick(state, "goblin-1", "goblin-2", "goblin-9", "goblin-3")

    assert piles(state) == ["goblin-1 goblin-2 goblin-3 goblin-9", ""]
    assert state.scores() == [1, 0, 1, 0]
    assert state.returns() == [0.5, 0, 0.5, 0]


@pytest.mark.parametrize(
    ("first", "second", "votes"),
    [
        pytest.param("goblin-1 goblin-2", "goblin-9", [1, 0], id="most cards"),
        pytest.param("goblin-7 goblin-8", "goblin-9 goblin-0", [0, 1], id="then the highest"),
        pytest.param("gnome-7 gnome-3", "gnome-7 gnome-1", [1, 0], id="then the next highest"),
        pytest.param("gnome-7 gnome-3", "gnome-7 gnome-3", [0, 0], id="still tied, no vote"),
        pytest.param("", "", [0, 0], id="held by nobody, no vote"),
    ],
)
def test_a_faction_votes_for(first, second, votes):
    assert battle("", "", piles=(first, second)).scores() == votes


def test_a_high_card_counts_only_among_the_sides_with_most():
    state = battle("", "", "", piles=("dwarf-1 dwarf-2", "dwarf-9", "dwarf-0 dwarf-3"))

    assert state.scores() == [0, 0, 1]


def test_most_votes_wins_even_short_of_three():
    assert battle("", "", piles=("goblin-1 knight-2", "dwarf-9")).returns() == [1, 0]


def test_level_votes_share_the_win():
    state = battle("", "", "", piles=("goblin-1", "dwarf-9", ""))

    assert state.returns() == [0.5, 0.5, 0]
    assert state.ending == "level votes"


def test_tricks_are_numbered_from_1_in_each_phase():
    state = claim("goblin-1 goblin-2", "goblin-3 goblin-4", deck="dwarf-1 dwarf-2 dwarf-3 dwarf-4")
    numbers = []

    while not state.is_over():
        numbers.append((public(state)["phase"], public(state)["trick_number"]))
        play(state, min(choices(state)))

    assert numbers[::2] == [(1, 1), (1, 2), (2, 1), (2, 2)]
