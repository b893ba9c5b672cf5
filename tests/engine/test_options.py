import pytest

from conjury.engine.errors import OptionError
from conjury.engine.options import Choice, Choices, Number, Switch

NUMBER = Number(name="life", label="Life", low=1, high=9)
SWITCH = Switch(name="magic", label="Magic")
CHOICES = Choices(name="modules", label="Modules", choices={key: Choice(key) for key in "ABG"})


@pytest.mark.parametrize(
    ("option", "text", "value"),
    [
        (NUMBER, " 9 ", 9),
        (SWITCH, "True", True),
        (SWITCH, "off", False),
        (CHOICES, "g, a,", ["G", "A"]),
    ],
)
def test_text_is_read_as_the_options_kind_of_value(option, text, value):
    assert option.check(option.parse(text)) == value


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        (NUMBER, "10", "life must be a whole number from 1 to 9, not 10"),
        (NUMBER, "2.5", 'not "2.5"'),
        (SWITCH, "maybe", "true or false"),
        (CHOICES, "a,z", "Choose A, B or G"),
        (CHOICES, "a,A", "twice"),
    ],
)
def test_a_value_that_does_not_fit_says_what_would(option, text, cause):
    with pytest.raises(OptionError, match=cause):
        option.check(option.parse(text))


def test_a_set_of_choices_gets_an_order_that_does_not_depend_on_hashing():
    assert CHOICES.check({"G", "B", "A"}) == ["A", "B", "G"]
