"""A game's little language, from a table of phrases."""

import pytest

from conjury.cardfiles import Term
from conjury.cardfiles.notation import Phrase, Vocabulary, read_each, split_effects

ORDERS = Vocabulary(
    "an order",
    [
        Phrase("march N", "", "march 2", lambda steps: ("march", steps), most=5),
        Phrase("march back N", "", "march back 1", lambda steps: ("march", -steps)),
        Phrase("rest", "", "rest", lambda: "rest", repeats=True),
        Phrase("trade A", "", "trade 1", str.split),
        Term("trade A for B", "", "trade 1 for 2"),
        Phrase("ally EFFECT", "", "ally rest", lambda rest: ("ally", ORDERS.read_part(rest))),
    ],
    synonyms={"walk": "march", "steps": ""},
)


@pytest.mark.parametrize(
    ("text", "built"),
    [
        (" MARCH  2.0", ("march", 2)),
        ("march back 9", ("march", -9)),
        ("trade 1 for 2", ["1", "for", "2"]),
        ("ally rest", ("ally", "rest")),
    ],
)
def test_the_phrase_with_the_longest_opening_builds_the_result(text, built):
    assert ORDERS.read(text) == built


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("marhc 2", 'is not an order. Did you mean "march 2"?'),
        ("walk two steps back", 'Did you mean "march back 2"?'),
        ("ally rset", 'Did you mean "ally rest"?'),
        ("march 1 and rest", 'Did you mean "march 1; rest"?'),
        ("rest 2", 'Did you mean "rest; rest"?'),
        ("march 6", 'from 1 to 5, not "6". Write "march 2" or "march back 1".'),
        ("fly", "It must start with march, rest, trade or ally."),
    ],
)
def test_a_fault_ends_with_what_would_work(text, ending):
    with pytest.raises(ValueError) as error:
        ORDERS.read(text)

    assert str(error.value).endswith(ending)


def test_one_fault_in_a_cell_hides_no_other_and_none_is_told_twice():
    with pytest.raises(ValueError) as error:
        read_each(split_effects("fly; rest; swim; fly;", 4), ORDERS.read)

    assert [fault.split()[0] for fault in error.value.args] == ['"fly"', '"swim"']
