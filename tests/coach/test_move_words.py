"""What the coach says of a move."""

import pytest

import conjury
from conjury import coach
from conjury.coach.move_words import MoveWords
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from tests.coach.positions import close_vote, match_of
from tests.games.first_class.test_generated_sets import generated
from tests.games.wands import wider


def wording(state):
    seat = state.to_move()
    return MoveWords(
        state.seen_by(seat), PlayerNames(["Ada", "Bo", "Cy", "Di"][: state.game.players], seat)
    )


def line(state, move):
    words = wording(state)
    return words.line(words.completed(state.game.parse_move(move)))


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("play zap 1", "Bo loses 1 life, down to 9."),
        ("play slumber 1", "Bo will miss 1 turn. You draw 1 card."),
        ("play fumble 1", "If nobody answers: Bo discards 2 cards at random."),
        ("play purge 1", "If nobody answers: Bo discards 3 cards."),
        ("play filch 1", "If nobody answers: You steal 1 card from Bo."),
        ("play switch 1", "If nobody answers: You swap hands with Bo."),
    ],
)
def test_a_card_of_wands_is_told_without_the_hidden_cards_that_it_moves(move, said):
    state = wider.wands([[move.split()[1]], ["meteor", "dispel", "drain"]])

    assert line(state, move) == said


def test_an_answer_is_placed_by_the_card_that_it_answers_and_a_discard_by_what_it_leaves():
    state = wider.wands([["forget"], ["zap", "dispel"]], life=[4, 6])
    state.play("play forget")

    assert wording(state).situation() == "With 6 life against 4, answering Ada's Forget"
    state.play("pass")
    assert line(state, "discard zap") == "That leaves you Dispel."


def test_a_trick_is_told_by_its_prize_or_by_the_vote_that_it_turns():
    recruiting = coach.find_lesson("claim", "bears").start().match.state

    assert wording(recruiting).situation() == "Phase 1, trick 1, for Goblin 0, after Druid 5"
    assert line(recruiting, "play druid-8") == "You should win the trick, and with it Goblin 0."
    assert line(close_vote().state, "play druid-9") == (
        "You should win the trick. That puts you ahead with the Druids."
    )


def test_a_card_of_first_class_is_told_by_what_it_does_for_the_trains():
    state = coach.find_lesson("first-class", "route").start().match.state

    assert wording(state).situation() == "Round 1, turn 1"
    assert line(state, "take 0 0").startswith("It can raise your trains from 0 to 9 in each")


def test_a_game_that_tells_the_coach_nothing_is_told_by_its_scores(ferry):
    state = match_of("ferry", None, capacity=7).state
    state.aboard = [7 - state.hands[state.to_move()][0]]

    assert line(state, f"load {7 - state.aboard[0]}") == "Your score goes from 0 to 2."


@pytest.mark.slow
@pytest.mark.parametrize(
    "load",
    [
        lambda: conjury.load("wands", players=3, cards=wider.RESTLESS, max_turns=30),
        lambda: conjury.load("claim"),
        lambda: conjury.load("claim", players=3),
        lambda: conjury.load("first-class", modules="B,G"),
        lambda: generated(3),
    ],
    ids=["thefts", "claim", "three", "first-class", "made-up"],
)
def test_every_kind_of_move_in_a_random_game_gets_whole_sentences(load):
    state, rng, told = load().start(1), seeded(1), set()
    while not state.is_over():
        move = state.game.move_name(state.random_move(rng))
        if (kind := move.split()[0]) not in told:
            told.add(kind)
            said = line(state, move)
            assert said.endswith((".", ".”")), (move, said)
            assert wording(state).situation()
        state.play(move)


@pytest.mark.parametrize(("chance", "said"), [(0, "under 1%"), (0.714, "71%"), (1, "over 99%")])
def test_an_estimate_never_claims_to_be_certain(chance, said):
    assert coach.percent(chance) == said
