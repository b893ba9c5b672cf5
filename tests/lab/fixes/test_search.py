"""What the search proposes, and when it proposes nothing."""

import pytest

import conjury
from conjury.engine.intervals import Estimate
from conjury.lab.balance import Simulation
from conjury.lab.fixes import suggest_fixes, suggestion
from conjury.lab.fixes.search import EditSearch
from tests.lab.fixes.sets import DOOM, blast, duel

GAMES = 1000


@pytest.fixture(scope="module")
def fixed():
    return suggest_fixes(duel(DOOM), GAMES, edits=1, workers=1)


def test_a_card_that_wins_by_itself_is_weakened(fixed):
    (edit,) = fixed.edits

    assert (edit.card, edit.column, edit.old) == ("doom", "effects", "damage 8")
    assert edit.new == "damage 2"
    assert fixed.cards[2] == {**duel(DOOM).card_rows[2], "effects": edit.new}
    assert fixed.cards[:2] == duel(DOOM).card_rows[:2]
    assert fixed.played <= GAMES


def test_the_confirmation_is_a_simulation_of_seeds_that_the_search_never_played(monkeypatch):
    searched = set()
    play = EditSearch.run

    def spy(search, runner):
        real = runner.play
        with monkeypatch.context() as patch:
            patch.setattr(runner, "play", lambda ts, n: (searched.update(range(n)), real(ts, n)))
            play(search, runner)

    monkeypatch.setattr(EditSearch, "run", spy)
    found = suggest_fixes(duel(DOOM), GAMES, edits=1, workers=1)
    again = Simulation(duel(DOOM), found.fresh_games, found.fresh_seed, against=found.cards).run(1)

    assert found.fresh_seed > max(searched)
    assert again.against.imbalance_change == found.change


@pytest.mark.long
def test_a_weak_card_is_mended_even_if_luck_then_decides_more_and_the_message_says_so():
    options = {"edition": "revised", "hand": 3, "life": 6}
    rows = conjury.load("wands", **options).card_rows
    weak = {"effects": "damage 1; draw 2"}
    cards = [row | weak if row["id"] == "meteor" else row for row in rows]
    game = conjury.load("wands", cards=cards, **options)

    found = suggest_fixes(game, 20_000, free=["meteor.effects.1"], edits=1, workers=1)

    (edit,) = found.edits
    assert abs(edit.after.value) < -edit.before.value / 2
    assert "the set as a whole is less fair" in found.message


def test_an_even_set_gets_no_edits_and_is_told_so():
    found = suggest_fixes(duel(), GAMES, workers=1)

    assert (found.found, found.edits, found.cards) == (False, [], None)
    assert "no free card was clearly too strong or too weak" in found.message


def test_a_fault_in_a_card_that_is_kept_is_named():
    found = suggest_fixes(duel(DOOM), GAMES, free=["jab.effects"], edits=1, workers=1)

    assert "Doom and Poke stand out, but are not free." in found.message


def test_an_edit_that_fresh_seeds_do_not_confirm_is_not_proposed(monkeypatch):
    class Hopeful(EditSearch):
        """Takes an edit that changes no game for an improvement."""

        def run(self, runner):
            overkill = next(number for number in self.free if number.value == 9)
            (self.best,) = self._variants(overkill, [10])

    monkeypatch.setattr(suggestion, "EditSearch", Hopeful)

    found = suggest_fixes(duel(blast("doom", "damage 9", 4)), GAMES, workers=1)

    assert (found.found, found.edits, found.cards) == (False, [], None)
    assert "did not make the set clearly fairer" in found.message


def test_progress_can_cancel_the_search():
    told = []

    def progress(done, total):
        told.append((done, total))
        if done > 20:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        suggest_fixes(duel(DOOM), GAMES, workers=1, progress=progress)

    assert told == sorted(told)
    assert 20 < told[-1][0] < told[-1][1] == GAMES


@pytest.mark.slow
def test_two_workers_find_what_one_does(fixed):
    assert suggest_fixes(duel(DOOM), GAMES, edits=1, workers=2) == fixed


def test_a_card_that_is_evened_is_proposed_when_the_whole_is_unclear_and_the_message_says_so(
    monkeypatch,
):
    def with_the_whole_unclear(job, totals, risk, only=None):
        return Estimate(0.0, -0.1, 0.1) if only is None else real(job, totals, risk, only)

    real = suggestion.imbalance_change
    monkeypatch.setattr(suggestion, "imbalance_change", with_the_whole_unclear)

    found = suggest_fixes(duel(DOOM), GAMES, edits=1, workers=1)

    assert [edit.new for edit in found.edits] == ["damage 2"]
    assert "do not show whether the set as a whole is fairer" in found.message
