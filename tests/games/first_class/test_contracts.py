import pytest

from conjury.testing import choices, play
from tests.games.first_class.helpers import board, edited, refuse, refused, table, take


def test_a_taken_contract_stays_open_and_shows_its_progress():
    state = table("contract-1a")

    take(state, "contract-1a")

    assert board(state)["contracts"] == [{"card": "contract-1a", "have": 2, "need": 6}]
    assert "needs 6 cars" in refused(state, "fulfil contract-1a")


def test_a_contract_is_fulfilled_once_for_its_effects():
    state = table("contract-1a", me={"upper": [0] * 3, "lower": [0] * 3})

    take(state, "contract-1a", "fulfil contract-1a")

    assert (board(state)["coins"], state.scores()) == ([3, 0, 0], [2, 0])
    assert "only once" in refused(state, "fulfil contract-1a")


def test_a_contract_may_be_fulfilled_before_the_turns_card():
    state = table(me={"upper": [4], "contracts": ["contract-1e"]})

    play(state, "fulfil contract-1e", "done")

    assert "take tile" in choices(state)


def test_a_refused_contract_is_not_open():
    state = table("contract-1e", me={"upper": [4]})

    refuse(state, "contract-1e", "done")

    assert choices(state) == {"end"}


def test_an_open_contract_costs_nothing_at_the_end():
    state = table(scoring=6, me={"contracts": ["contract-3a"]})

    play(state, "end", "end")

    assert state.scores() == [0, 0]


@pytest.mark.parametrize(
    ("condition", "enough", "too_little"),
    [
        ("cars 3 of 2", {"upper": [7, 2], "lower": [2]}, {"upper": [7, 2, 1], "lower": [1]}),
        ("cars 10 of 0", {"upper": [0] * 8, "lower": [0] * 2}, {"upper": [0] * 8}),
        ("run 4 2 1", {"lower": [12, 2, 2]}, {"upper": [4, 2], "lower": [1]}),
        ("run 1 4", {"upper": [4, 4]}, {"upper": [4, 1]}),
        ("run 1 1 1 1 1 1", {"upper": [1] * 6}, {"upper": [1] * 5}),
        (
            "conductors 2",
            {"upper": [0] * 3, "lower": [0] * 2, "conductors": [3, 2]},
            {"upper": [0] * 3, "conductors": [3, 1]},
        ),
        ("mail 2", {"upper": [0] * 5, "lower": [0] * 5}, {"upper": [0] * 8, "lower": [0] * 4}),
        ("cities 3", {"locomotive": 3}, {"locomotive": 2}),
    ],
)
def test_a_condition_holds_just_when_the_rules_say(condition, enough, too_little):
    game = edited({"contract-1a": {"condition": condition}})

    def holds(me):
        return "fulfil contract-1a" in choices(
            table(game=game, me={**me, "contracts": ["contract-1a"]})
        )

    assert holds(enough)
    assert not holds(too_little)


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        ("cars 6 of 0", "6 cars in both trains together"),
        ("cars 1 of 4", "1 car worth 4 or more in both trains together"),
        ("mail 1", "a mail car in either train"),
        ("mail 2", "a mail car in both trains"),
        ("run 4", "a car worth at least 4"),
        ("run 4 2", "neighbouring cars in one train worth at least 4 and 2"),
    ],
)
def test_an_unmet_contract_says_what_it_needs(condition, words):
    game = edited({"contract-1a": {"condition": condition}})
    state = table(game=game, me={"contracts": ["contract-1a"]})

    assert words in refused(state, "fulfil contract-1a")
