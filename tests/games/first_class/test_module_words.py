"""The words of modules C, D and E in card files."""

import pytest

import conjury
from conjury.games.first_class.editions import shipped_rows
from tests.games.first_class.helpers import edited_box


@pytest.mark.parametrize(
    ("card", "column", "text", "fix"),
    [
        ("evidence-c1a", "symbol", "destory", 'Did you mean "destroy"?'),
        ("evidence-c1a", "symbol", "", "take, give or destroy"),
        ("end-car-1", "symbol", "take", "car, conductor or locomotive"),
        ("token-3", "value", "4", "from 0 to 3"),
        ("token-3", "effects", "car 1", 'remove "car 1"'),
        ("token-3", "module", "base", 'write "C"'),
        ("contract-c1a", "condition", "evidence 2", 'as in "evidence take 1"'),
        ("contract-c1a", "condition", "evidence give", 'as in "evidence give 2"'),
        ("contract-d1a", "condition", "passenger 3", 'Did you mean "passengers 3"?'),
        ("contract-d1a", "condition", "luggage 9", "from 1 to 8"),
        ("contract-e1a", "condition", "beside 2", 'only for a card of the kind "switch" or'),
        ("traveller-d1d", "effects", "", 'as in "passenger | luggage car 1"'),
        ("traveller-d1d", "effects", "car 1", 'must start with "passenger" or "luggage"'),
        ("traveller-d1d", "effects", "pasenger car 1", 'Did you mean "passenger car 1"?'),
        ("traveller-d1d", "effects", "passenger; luggage", 'sides are split by "|"'),
        ("traveller-d1d", "effects", "passenger or luggage", 'sides are split by "|"'),
        ("traveller-d1d", "effects", "luggage | luggage car 1", "each side only once"),
        ("traveller-d1d", "effects", "luggage carr 1", 'Did you mean "car 1"?'),
        ("car-1a", "effects", "luggage car 1", 'write "traveller" as the kind'),
        ("switch-e1a", "condition", "beside 3", "a car is worth 0, 1, 2, 4, 7 or 12"),
        ("switch-e1a", "condition", "beside", 'as in "beside 2"'),
        ("switch-e1a", "condition", "", 'such as "beside 2"'),
        ("mechanic-e1a", "condition", "run 1 1", 'such as "beside 2"'),
        ("switch-e1a", "effects", "coins 2", 'only points, as in "points 4"'),
        ("switch-e1a", "effects", "", 'only points, as in "points 4"'),
    ],
)
def test_a_misused_word_is_named_with_its_row_and_the_fix(card, column, text, fix):
    row = [each["id"] for each in shipped_rows("box")].index(card) + 1

    with pytest.raises(conjury.ConjuryError) as error:
        edited_box({card: {column: text}}, modules="C,D")

    assert f"row {row}, {column}:" in str(error.value)
    assert fix in str(error.value)


def test_sides_are_tidied_and_put_in_order():
    game = edited_box({"traveller-d1d": {"effects": "Luggage  car 1;coins 2|PASSENGER"}})

    row = next(row for row in game.card_rows if row["id"] == "traveller-d1d")

    assert row["effects"] == "passenger | luggage car 1; coins 2"


def test_a_side_may_borrow_another_modules_effect():
    game = edited_box({"traveller-d1d": {"effects": "passenger celebrity"}}, modules="D,E")

    assert game.parse_move("celebrity upper")


def test_the_murder_needs_three_tokens_for_each_player():
    few = {f"token-{prints}": {"copies": 2} for prints in range(4)}

    with pytest.raises(conjury.ConjuryError, match=r'at least 9 cards of the kind "token".*Add 1'):
        edited_box(few, players=3, modules="C,D")
