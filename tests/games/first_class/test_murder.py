"""Module C's rules. Its secrets are in test_murder_secrets.py."""

import pytest

import conjury
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.testing import choices, play
from tests.games.first_class.helpers import (
    NAMES,
    asked,
    board,
    board_html,
    edited_box,
    idle,
    load,
    offer,
    refuse,
    refused,
    table,
    take,
)

TAKE, GIVE, DESTROY = "evidence-c1b", "evidence-c1d", "evidence-c1a"
DEAL = [3, 2, 2, 1, 1, 0, 1, 1, 0, 3, 0]


def case(*cards, tokens=DEAL, murderer=0, **position):
    return table(*cards, players=3, modules="C,A", tokens=tokens, murderer=murderer, **position)


def tokens_of(state, seat=0):
    return board(state, seat)["suspect"]["tokens"]


def ended(hands, murderer, drawn=(0, 0), points=(0, 0, 0), game=None):
    """The game after its last scoring."""
    boards = [{"points": each} for each in points]
    tokens = [prints for hand in hands for prints in hand] + list(drawn)
    state = case(tokens=tokens, murderer=murderer, boards=boards, scoring=6, game=game)
    play(state, "end", "end", "end")
    return state


def only_tokens(count):
    """The game with so many tokens, of one fingerprint each."""
    copies = {f"token-{prints}": {"copies": count * (prints == 1)} for prints in range(4)}
    return edited_box(copies, players=3, modules="C,A")


def test_everyone_is_dealt_three_tokens_from_seat_0():
    state = case(first=2)

    assert [tokens_of(state, seat) for seat in range(3)] == [[2, 2, 3], [0, 1, 1], [0, 1, 1]]
    assert state.view(None)["murder"]["pile_size"] == 26 - 9


def test_any_one_player_may_be_the_murderer():
    def murderers(state):
        return tuple(seat for seat in range(4) if board(state, seat)["suspect"]["murderer"])

    drawn = {murderers(load(4, "C,D").start(seed)) for seed in range(30)}

    assert drawn == {(0,), (1,), (2,), (3,)}


def test_take_draws_a_token_and_then_gives_the_action():
    state = case(TAKE)

    take(state, TAKE)

    assert tokens_of(state) == [2, 2, 3, 3]
    assert choices(state) == {"car upper", "car lower", "locomotive", "done"}


def test_give_hands_any_token_to_any_other_player_before_the_action():
    state = case(GIVE)

    take(state, GIVE)
    assert choices(state) == {"plant 1 2", "plant 1 3", "plant 2 2", "plant 2 3"}
    play(state, "plant 2 3")

    assert (tokens_of(state, 0), tokens_of(state, 2)) == ([2, 2], [0, 1, 1, 3])
    assert choices(state) == {"car upper", "car lower", "done"}


def test_the_token_moves_before_the_cards_coins_are_paid():
    state = case("evidence-c3d", round=5)

    take(state, "evidence-c3d")
    assert board(state)["coins"] == [0, 0, 0]
    play(state, "plant 1 3")

    assert board(state)["coins"] == [2, 0, 0]


def test_destroy_removes_a_token_from_the_game():
    state = case(DESTROY)

    take(state, DESTROY)
    assert choices(state) == {"destroy 2", "destroy 3"}
    play(state, "destroy 2")

    assert tokens_of(state) == [2, 3]
    assert state.view(None)["murder"]["pile_size"] == 17
    assert asked(state) == (0, "wind-up")


@pytest.mark.parametrize(
    ("card", "move", "reason"),
    [
        (GIVE, "plant 0 3", "The token must go to another player."),
        (GIVE, "plant 1 1", "None of your tokens shows 1 fingerprint."),
        (GIVE, "destroy 3", "first has you plant one of your tokens"),
        (DESTROY, "destroy 0", "None of your tokens shows 0 fingerprints."),
        (DESTROY, "done", "first has you destroy one of your tokens"),
    ],
)
def test_a_wrong_move_with_a_token_gets_the_rule(card, move, reason):
    state = case(card)
    take(state, card)

    assert reason in refused(state, move)


def test_with_no_token_to_draw_the_action_still_happens_and_counts_for_a_contract():
    state = case(TAKE, game=only_tokens(9), tokens=[], me={"contracts": ["contract-c1a"]})

    events = take(state, TAKE, "car upper", "done")

    assert "no token" in [event.kind for event in events]
    assert tokens_of(state) == [1, 1, 1]
    assert "fulfil contract-c1a" in choices(state)


def test_with_no_token_to_give_the_action_still_happens():
    game = edited_box({GIVE: {"copies": 30}}, players=3, modules="C,A")
    state = case(*[GIVE] * 19, game=game)
    for prints in (3, 2, 2):
        take(state, GIVE, f"plant 1 {prints}", "done", "end")
        idle(state, 2)

    take(state, GIVE)

    assert choices(state) == {"car upper", "car lower", "done"}


def test_a_refused_card_moves_no_token_and_counts_for_no_contract():
    state = case(TAKE, me={"contracts": ["contract-c1a"]})

    refuse(state, TAKE, "done")

    assert tokens_of(state) == [2, 2, 3]
    assert refused(state, "fulfil contract-c1a") == (
        "That contract needs 1 draw-a-token card carried out."
    )


def test_no_baddy_reduces_an_evidence_card():
    state = table(TAKE, modules="C,G", baddies_out=["baddy-car-a"], markers=[[1]])

    take(state, TAKE, "car upper", "car upper", "locomotive", "locomotive")

    assert state.view(0)["baddies"][0]["markers"] == [1]


def test_a_contract_counts_only_its_symbol_and_earlier_cards_too():
    state = case(GIVE, *["car-1b", "locomotive-1a"] * 2, "car-1a", "contract-c1b", "contract-c1a")
    take(state, GIVE, "plant 1 3", "done", "end")
    idle(state, 2)
    take(state, "contract-c1b", "end")
    idle(state, 2)

    take(state, "contract-c1a")

    assert {move for move in choices(state) if "fulfil" in move} == {"fulfil contract-c1b"}


def test_the_murderer_draws_two_more_tokens_at_the_end():
    state = ended([[1, 1, 1], [1, 1, 0], [0, 0, 1]], murderer=1, drawn=[2, 3])

    assert tokens_of(state, 1) == [0, 1, 1, 2, 3]
    assert state.view(None)["murder"]["arrested"] == 1


def test_the_murderer_draws_only_as_many_as_are_left():
    state = ended([], murderer=1, drawn=[], game=only_tokens(10))

    assert tokens_of(state, 1) == [1, 1, 1, 1]


def test_whoever_has_most_fingerprints_is_arrested_and_cannot_win():
    state = ended([[3, 3, 2], [1, 1, 0], [1, 1, 1]], murderer=1, points=[90, 10, 40])

    assert state.scores() == [90, 30, 40]
    assert state.returns() == [0, 0, 1]


def test_a_murderer_who_is_not_arrested_gains_20_points():
    state = ended([[3, 3, 2], [1, 1, 0], [1, 1, 1]], murderer=1, points=[0, 25, 40])

    assert (state.scores(), state.winners) == ([0, 45, 40], (1,))


def test_an_arrested_murderer_gains_nothing_and_the_others_may_share_the_win():
    state = ended([[3, 3, 2], [1, 1, 0], [1, 1, 1]], murderer=0, points=[40, 40, 40])

    assert (state.scores(), state.returns()) == ([40, 40, 40], [0, 0.5, 0.5])


def test_a_tie_arrests_the_murderer_if_among_the_tied():
    state = ended([[2, 2, 1], [1, 1, 1], [0, 0, 0]], murderer=1, drawn=[1, 1], points=[5, 50, 0])

    assert (state.view(None)["murder"]["arrested"], state.winners) == (1, (0,))


@pytest.mark.parametrize(("rival", "winner"), [([0, 0, 0], 1), ([1, 0, 0], 1), ([1, 1, 0], 0)])
def test_of_two_players_one_is_always_arrested_whatever_the_points(rival, winner):
    boards = [{"points": 0 if seat == winner else 100} for seat in range(2)]
    tokens = [1, 0, 0, *rival, 0, 0]
    state = table(modules="C,A", murderer=0, tokens=tokens, boards=boards, scoring=6)

    play(state, "end", "end")

    assert state.winners == (winner,)


def test_a_tie_among_the_innocent_arrests_nobody():
    state = ended([[2, 2, 1], [1, 1, 0], [3, 1, 1]], murderer=1, points=[50, 0, 0])

    assert state.view(None)["murder"]["arrested"] is None
    assert (state.scores(), state.winners) == ([50, 20, 0], (0,))


@pytest.mark.parametrize(
    ("hands", "said"),
    [
        (
            [[3, 3, 2], [1, 1, 0], [1, 1, 1]],
            "You have the most fingerprints, 8, so you are wrongly arrested and cannot win. "
            "Bo gets away with the murder, for 20 points.",
        ),
        ([[1, 1, 0], [3, 3, 2], [1, 1, 1]], "Bo has the most fingerprints, 8, so is arrested"),
        ([[2, 2, 1], [3, 1, 1], [1, 1, 0]], "a tie goes against the murderer. Bo is arrested"),
        ([[2, 2, 1], [1, 1, 0], [3, 1, 1]], "You and Cleo tie with 5 fingerprints, so nobody is"),
    ],
)
def test_the_result_explains_the_arrest(hands, said):
    state = ended(hands, murderer=1, points=[90, 10, 40])

    outcome = BOX.presenter(state.game).outcome(state.view(0), PlayerNames(NAMES, 0))

    assert outcome.startswith("Bo is the murderer.")
    assert said in outcome


def test_an_arrested_leader_wears_no_crown():
    state = ended([[3, 3, 2], [1, 1, 0], [1, 1, 1]], murderer=1, points=[90, 10, 40])

    scores = board_html(state, PlayerNames(NAMES, 0)).split('class="fc-scores"')[1].split("</li>")

    assert ["fc-crown" in score for score in scores[:3]] == [False, False, True]
    assert BOX.presenter(state.game).breakdown(state.view(0))[-2:] == [
        ("The murder", ["0", "20", "0"]),
        ("Fingerprints", ["(8, arrested)", "(2)", "(3)"]),
    ]


def test_neither_playouts_nor_the_coach_give_an_arrested_leader_a_chance():
    state = ended([[3, 3, 2], [1, 1, 0], [1, 1, 1]], murderer=1, points=[900, 10, 40])

    rewards = state.game.strategy().playout(state.clone(), state.rng)
    judged = BOX.coaching.judge(0, state, state, rewards)

    assert rewards[0] == judged[0] == 0
    assert sum(rewards) == pytest.approx(1) == sum(judged)


def test_planting_is_a_click_on_a_token_and_one_on_a_player():
    state = case(GIVE)
    take(state, GIVE)

    gestures = {tuple(gesture.clicks): gesture for gesture in offer(state).gestures}

    assert gestures["token:3", "suspect:2"].moves == ["plant 2 3"]
    assert gestures["token:3", "suspect:2"].label == "Plant a token with 3 fingerprints on Cleo"


def test_the_set_up_page_cautions_only_two_players_with_the_murder():
    def caution(players, modules):
        return BOX.presenter(load(players, modules)).caution

    assert "The arrest decides a game of two" in caution(2, "C,D")
    assert caution(3, "C,D") == caution(2, "D,E") == ""


def test_evidence_borrowed_by_another_module_brings_no_murderer():
    game = edited_box({"coins-a1a": {"kind": "evidence", "symbol": "take"}}, modules="A,B")
    state = table("coins-a1a", game=game)

    take(state, "coins-a1a")

    assert (board(state)["coins"], board(state)["suspect"]) == ([2, 0, 0], None)


@pytest.mark.parametrize(
    ("arrange", "cause"),
    [
        ({"murderer": 3}, "arrange.murderer must be"),
        ({"tokens": [4]}, "Each of arrange.tokens must be"),
        ({"tokens": [3] * 20}, "tokens with 3 fingerprints"),
    ],
)
def test_an_impossible_arrangement_is_refused(arrange, cause):
    with pytest.raises(conjury.ConjuryError, match=cause):
        case(**arrange)
