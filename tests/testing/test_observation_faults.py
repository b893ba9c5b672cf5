"""The conformance suite checks a game's own observations, and names the field at fault."""

import pytest

import conjury
from conjury.engine.core.observation import Observer, numbered
from conjury.testing import check_game, conformance


class Crates(Observer):
    def __init__(self, game, kinds=("load",), high=3, whose=0):
        super().__init__(game, list(kinds))
        self.whose = whose
        self.hand = self.field("hand", "A hand", [numbered("weight", 7)], high)

    def fill(self, state, sheet):
        sheet.count(self.hand, state.hands[(sheet.seat + self.whose) % sheet.players])


@pytest.fixture
def check(ferry, monkeypatch):
    def check(**settings):
        monkeypatch.setattr(conformance, "own_observer", lambda game: Crates(game, **settings))
        check_game(conjury.load("ferry"), seeds=range(2), every=1)

    return check


def test_a_sound_observer_passes(check):
    check()


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"whose": 1}, "field hand rests on hidden cards"),
        ({"high": 1}, "field hand leaves its bounds"),
        ({"kinds": ["lode"]}, "not told of the decision load"),
    ],
)
def test_a_fault_is_named(check, fault, message):
    with pytest.raises(AssertionError, match=message):
        check(**fault)
