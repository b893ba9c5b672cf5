"""The report finds what is there, puts it first, and finds nothing else."""

import pytest

import conjury
from tests.games.wands.situations import card_file
from tests.lab.balance.sets import BASE_CLAIM, DOOM, JACKPOT, TYRANT, items, report, with_cards

ZAPS = card_file(*(f"zap{n},Zap {n},blast,4,chosen,damage 1" for n in range(12)))


def test_a_planted_card_comes_first_in_wands():
    found = report("wands", 800, cards=with_cards("wands", DOOM))

    assert found.findings[0].headline == "Doom is strong"
    assert found.findings[0].text == "Blast. A chosen player loses 20 life."
    assert next(iter(items(found.figures, "cards"))) == "doom"


@pytest.mark.slow
def test_a_planted_card_comes_first_in_claim():
    found = report("claim", 1200, cards=with_cards("claim", TYRANT, **BASE_CLAIM), **BASE_CLAIM)

    assert found.findings[0].headline.startswith("Doppelganger 99")
    assert found.findings[0].estimate.low > 0
    for family in ("cards", "followers"):
        assert next(iter(items(found.figures, family))) == "doppelganger-99"


@pytest.mark.slow
def test_a_planted_card_comes_first_in_first_class_and_before_the_edge_that_it_gives_a_seat():
    found = report("first-class", 600, cards=with_cards("first-class", JACKPOT))

    assert [finding.headline for finding in found.findings[:2]] == [
        "The card Jackpot is strong",
        "The first player has an edge",
    ]
    assert next(iter(items(found.figures, "deck-1"))) == "jackpot"
    assert items(found.figures, "modules")["base"].effect is not None


@pytest.mark.parametrize("game", ["wands", "claim", "first-class"])
def test_a_set_does_not_differ_from_itself(game):
    found = report(game, 12, against=conjury.load(game).card_rows)

    changes = [each.change for each in found.against.changes if each.change]
    assert found.against.differences == found.against.added == found.against.removed == []
    assert len(changes) > 20
    assert {(each.value, each.low, each.high) for each in changes} == {(0, 0, 0)}


@pytest.mark.slow
def test_nor_from_itself_in_another_order_though_the_deals_then_differ():
    found = report("wands", 600, against=conjury.load("wands").card_rows[::-1])

    assert any(each.change.value for each in found.against.changes)
    assert found.against.differences == []


@pytest.mark.slow
def test_a_comparison_leads_with_a_strong_new_card_and_leaves_out_what_only_follows():
    against = report("wands", 800, against=with_cards("wands", DOOM)).against

    headlines = [finding.headline for finding in against.differences]
    assert headlines[0] == "Doom is strong"
    assert "Games are shorter" in headlines
    assert any(each.clear for each in against.changes if each.measure == "uses")
    assert not [each for each in headlines if each.endswith("used less often")]
    assert (against.added, against.removed) == (["Doom"], [])


@pytest.mark.slow
def test_cards_that_are_all_alike_make_no_finding_though_some_intervals_miss():
    reports = [report("wands", 200, 1000 * n, bots="random", cards=ZAPS, life=3) for n in range(25)]

    cards = [card for each in reports for card in items(each.figures, "cards").values()]
    missed = [card for card in cards if card.effect.beyond(0)]
    alarms = [each for each in reports if any(f.measure == "effect" for f in each.findings)]
    assert 5 <= len(missed) <= 25  # of 300, where 15 are due
    assert len(alarms) <= 2


def test_a_card_that_is_never_played_is_pointed_out():
    curse = DOOM | {"name": "Curse", "target": "self", "copies": 30}

    found = report("wands", 300, cards=with_cards("wands", curse))

    assert "Curse is hardly ever used" in [finding.headline for finding in found.findings]


def test_several_such_cards_make_one_finding():
    curses = [DOOM | {"id": name, "name": name, "target": "self", "copies": 20} for name in "ab"]

    found = report("wands", 300, cards=with_cards("wands", *curses))

    (unused,) = [finding for finding in found.findings if finding.measure == "rate"]
    assert unused.headline == "2 cards are hardly ever used"
    assert {unused.item, *unused.tied} == {"a", "b"}


def test_games_that_stall_are_pointed_out():
    found = report("wands", 30, cards=card_file("rest,Rest,blast,30,self,heal 1"), max_turns=10)

    assert "Games stall" in [finding.headline for finding in found.findings]
    assert list(found.figures.endings) == ["turn limit"]


@pytest.mark.parametrize("games", [1, 2, 5])
def test_a_handful_of_games_makes_no_finding(games):
    found = report("wands", games)

    assert found.findings == []
    assert "too few games" in found.html()
