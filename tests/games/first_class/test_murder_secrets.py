"""Who knows what of the murder. tests/server/test_leaks.py compares the bytes that are sent."""

import pytest

from conjury.coach.move_words import MoveWords
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.testing import check_game, choices, fingerprint, play
from tests.games.first_class.helpers import (
    NAMES,
    board,
    board_html,
    edited_box,
    idle,
    load,
    offer,
    table,
    take,
)
from tests.games.observations import observed

GIVE, DESTROY = "evidence-c1d", "evidence-c1a"
DEAL = [3, 2, 2, 1, 1, 0, 1, 1, 0]


@pytest.fixture(scope="module")
def busy_game():
    """Most of its cards are evidence."""
    more = {f"evidence-c{n}{letter}": {"copies": 12} for n in (1, 2, 3) for letter in "abde"}
    return edited_box(more, players=3, modules="C,A")


def case(game, tokens=DEAL, murderer=0, **position):
    cards = [GIVE, GIVE, GIVE, DESTROY, DESTROY, DESTROY] * 3
    return table(*cards, game=game, tokens=tokens, murderer=murderer, **position)


def suspects(state):
    return [board(state, seat)["suspect"] for seat in range(state.game.players)]


def hands_in_samples(state, seat, owner):
    worlds = (state.sample(seat, seed) for seed in range(150))
    return {tuple(suspects(world)[owner]["tokens"]) for world in worlds}


def test_a_seat_sees_its_own_role_and_tokens_and_can_count_the_others(busy_game):
    state = case(busy_game, murderer=1)

    seen = [each["suspect"] for each in state.view(0)["boards"]]

    assert [each["tokens"] for each in seen] == [[2, 2, 3], None, None]
    assert [each["murderer"] for each in seen] == [False, None, None]
    assert [each["count"] for each in seen] == [3, 3, 3]
    assert [state.view(n)["murder"]["murderer"] for n in (0, 1, 2, None)] == [None, 1, None, None]


def test_only_giver_and_receiver_see_a_planted_token(busy_game):
    told = take(case(busy_game), GIVE, "plant 2 3")[-1]

    assert [told.seen_by(seat).get("prints") for seat in (0, 1, 2, None)] == [3, None, 3, None]
    assert told.reveals


def test_nobody_else_sees_a_destroyed_token(busy_game):
    told = take(case(busy_game), DESTROY, "destroy 3")[-1]

    assert [told.seen_by(seat).get("prints") for seat in (0, 1, 2, None)] == [3, None, None, None]


@pytest.mark.parametrize("viewer", [2, None])
def test_other_roles_and_tokens_change_nothing_that_a_seat_is_shown(busy_game, viewer):
    one, other = case(busy_game), case(busy_game, [0, 0, 1, 3, 3, 2, 1, 1, 0], murderer=1)
    take(one, GIVE, "plant 1 3", "done", "end")
    take(other, GIVE, "plant 1 0", "done", "end")
    take(one, DESTROY, "destroy 1", "end")
    take(other, DESTROY, "destroy 2", "end")
    presenter, cast = BOX.presenter(busy_game), PlayerNames(NAMES, viewer)

    def shown(state):
        text = presenter.text(state.view(viewer), cast)
        known = fingerprint(state.seen_by(viewer))
        return known, text, board_html(state, cast), observed(state, 2), state.scores()

    assert shown(one) == shown(other)


def test_an_innocent_seat_may_suspect_anyone_else_and_the_murderer_nobody(busy_game):
    state = case(busy_game, murderer=1)

    def murderers(seat):
        worlds = (suspects(state.sample(seat, seed)) for seed in range(30))
        return {[each["murderer"] for each in world].index(True) for world in worlds}

    assert [murderers(seat) for seat in (0, 1, None)] == [{1, 2}, {1}, {0, 1, 2}]


def test_a_planted_token_is_in_every_sample_until_its_holder_may_have_got_rid_of_it(busy_game):
    state = case(busy_game)
    take(state, GIVE, "plant 1 3", "done", "end")
    assert all(3 in hand for hand in hands_in_samples(state, 0, 1))

    take(state, DESTROY, "destroy 0")

    assert {3 in hand for hand in hands_in_samples(state, 0, 1)} == {True, False}


def test_a_token_that_comes_back_must_have_gone_round(busy_game):
    """Seat 0 has seen the set's only 3, so that is what seat 1 must have passed to seat 2."""
    copies = {"token-3": {"copies": 1}, GIVE: {"copies": 12}, DESTROY: {"copies": 12}}
    state = case(edited_box(copies, players=3, modules="C,A"))
    for move in ("plant 1 3", "plant 2 3", "plant 0 3"):
        take(state, GIVE, move, "done", "end")

    for seed in range(20):
        transfers = state.sample(0, seed).view(1)["murder"]["transfers"]
        assert transfers[-2] == {"from": 1, "to": 2, "prints": 3}


def test_samples_fit_a_long_history_of_evidence(busy_game):
    state, rng = busy_game.start(4), seeded(4)
    while state.view(None)["round"] < 6:
        view, moves = state.view(None), sorted(choices(state))
        evidence = [
            f"take {row} {slot}"
            for row, cards in enumerate(view["display"])
            for slot, card in enumerate(cards)
            if card and card.startswith("evidence")
        ]
        wanted = [move for move in moves if move in (*evidence, "done", "end")] or moves
        play(state, wanted[rng.below(len(wanted))])
    assert len(state.view(None)["murder"]["transfers"]) > 35

    for seat in range(3):
        for seed in range(15):
            world = state.sample(seat, seed)
            assert world.view(seat) == state.view(seat)
            assert sorted(world.inventory()) == sorted(state.inventory())


def test_a_game_full_of_evidence_keeps_the_engines_promises(busy_game):
    check_game(busy_game, seeds=[1], every=15)


def test_a_forced_choice_of_token_does_not_play_itself(busy_game):
    state = case(busy_game, tokens=[1, 1, 1])

    take(state, DESTROY)

    assert (choices(state), list(offer(state).automatic)) == ({"destroy 1"}, [])


def test_hints_speak_only_of_the_seats_own_tokens(busy_game):
    state = case(busy_game)

    def line(move):
        words = MoveWords(state.seen_by(0), PlayerNames(NAMES, 0))
        return words.line(words.made([move]))

    assert line("take 0 0") == (
        "You can plant a token with 3 fingerprints on another player. You get 1 new car."
    )
    take(state, GIVE)
    assert line("plant 2 2") == "You are left with 5 fingerprints. Only Cleo will see the token."


def test_a_replay_shows_the_secrets_only_when_laid_open(busy_game):
    state = case(busy_game, murderer=1)
    views = {seat: state.view(seat) for seat in (0, 1, 2, None)}

    laid_open = BOX.presenter(busy_game).lay_open(views, 0)

    assert [each["suspect"]["murderer"] for each in laid_open["boards"]] == [False, True, False]
    assert "Murderer" not in board_html(state, PlayerNames(NAMES, 0, onlooker=True))


def test_the_murderers_reward_is_in_no_score_until_the_game_is_over():
    state = table(game=load(3, "C,A"), scoring=6, murderer=0, tokens=[0, 0, 0, 3, 3, 3, 1, 1, 1])
    play(state, "end", "end")
    assert "murder" not in board(state)["final"]
    assert state.scores() == [0, 0, 0]

    play(state, "end")

    assert state.scores() == [20, 0, 0]
    assert state.view(None)["boards"][1]["suspect"]["tokens"] == [3, 3, 3]


def test_an_observation_has_what_the_seat_saw_of_each_token(busy_game):
    state = case(busy_game)
    take(state, GIVE, "plant 1 3", "done", "end")
    take(state, DESTROY, "destroy 0", "end")
    idle(state)
    names = ("murderer", "token", "planted", "destroyed", "evidence", "arrested")

    def numbers(seat):
        return {key: n for key, n in observed(state, seat).items() if key.startswith(names)}

    assert numbers(0) == {
        "murderer[you]": 1,
        "token_pile": 17,
        "token_counts[you]": 2,
        "token_counts[+1]": 3,
        "token_counts[+2]": 3,
        "tokens[you, 2]": 2,
        "planted[you, +1, 3]": 1,
        "destroyed[+1, unseen]": 1,
        "evidence[you, give]": 1,
        "evidence[+1, destroy]": 1,
    }
    assert numbers(2)["planted[+1, +2, unseen]"] == 1
