"""The imbalance of a set as a whole, and sweeps of players and variants."""

from dataclasses import replace
from statistics import pvariance

import pytest

import conjury
from conjury.engine.errors import OptionError
from conjury.lab.balance import Simulation, Sweep, batch_job, wording
from tests.lab.balance.sets import report

BLANK = {"id": "blank", "name": "Blank", "kind": "blast", "copies": 50}
BLANK |= {"target": "chosen", "effects": "damage 1"}
TWIN = BLANK | {"id": "twin", "name": "Twin"}
DOOM = TWIN | {"effects": "damage 20"}
DUD = BLANK | {"target": "self", "effects": "reverse"}
ONE_TURN = {"hand": 0, "max_turns": 1}  # with a Doom the first player wins, and otherwise ties


def test_the_imbalance_is_the_deviation_of_the_chances_that_seats_and_cards_give():
    """The turn has two cards. A Doom adds 1/2 if the other is a Dud, so its effect is 1/4."""
    found = report("wands", 1000, cards=[DUD, DOOM], **ONE_TURN).figures

    by_seats = (found.seats[0].wins.value - 0.5) ** 2
    by_cards = pvariance([dooms / 4 for dooms in (0, 1, 1, 2)])
    assert found.imbalance.value**2 - by_seats == pytest.approx(by_cards, rel=0.2)


def test_a_set_is_fairer_with_fewer_of_a_card_that_decides_games_and_less_fair_with_more():
    sets = [DUD, DOOM | {"copies": 5}], [DUD, DOOM]
    games = [conjury.load("wands", cards=cards, **ONE_TURN) for cards in sets]

    there, back = (Simulation(a, 300, against=b).run(1).against for a, b in (games, games[::-1]))

    assert (there.verdict, back.verdict) == ("less fair", "fairer")
    assert there.imbalance_change.low == pytest.approx(-back.imbalance_change.high)


def test_a_set_is_no_fairer_than_itself():
    found = report("wands", 100, cards=[BLANK, TWIN], against=[BLANK, TWIN], life=3)

    assert found.against.verdict == "unclear"
    assert "plays exactly as" in wording.fairness(found)[0]


def test_a_few_games_give_no_imbalance_and_say_so():
    found = report("wands", 5)

    assert found.figures.imbalance is None
    assert wording.fairness(found)[0] == "Too few games to judge the set as a whole"


def test_a_sweep_has_the_reports_of_single_runs_and_plays_the_first_set_once(monkeypatch):
    variants, played = {"a": [BLANK], "b": [BLANK, DOOM]}, []
    alone = report("wands", 6, 4, players=3, against=variants["b"])
    play = batch_job.play
    monkeypatch.setattr(batch_job, "play", lambda *given: played.append(1) or play(*given))

    sweep = Sweep.over("wands", 6, 4, players=[3, 2], against=variants).run(1)

    assert len(played) == 6 * 2 * 3
    assert [(row.players, row.cards) for row in sweep.summary][3:] == [
        (3, name) for name in (alone.figures.cards, "a", "b")
    ]
    assert sweep.reports[-1].figures == alone.figures
    assert sweep.reports[-1].against.figures == replace(alone.against.figures, cards="b")


def test_a_sweep_of_claim_deals_the_usual_factions_for_each_number_of_players():
    sweep = Sweep.over("claim", 1, players=[2, 3], bots="random").run(1)

    assert [len(each.options["factions"]) for each in sweep.reports] == [5, 7]


def test_a_sweep_refuses_one_path_in_place_of_a_list():
    with pytest.raises(OptionError, match="Put the one set in a list"):
        Sweep.over("wands", 1, against="mine.csv")
