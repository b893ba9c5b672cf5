"""Findings name both ends of a table, and rank only as far as their intervals do."""

from types import SimpleNamespace

import pytest

import conjury
from conjury.engine.intervals import Estimate
from conjury.lab.balance.findings import findings
from conjury.lab.balance.measures import MeasureKey, Measures
from tests.lab.balance.sets import report


def found(game, effects=(), wins=(), **options):
    """The findings from these effects, in points, and shares of the wins, each ±1 point."""
    values = {MeasureKey("effect", *name.split()): points for name, points in dict(effects).items()}
    values |= {MeasureKey("wins", item=str(place)): share for place, share in enumerate(wins)}
    estimates = {key: Estimate.around(points / 100, 0.01) for key, points in values.items()}
    nulls = {key: 1 / len(wins) if key.measure == "wins" else 0 for key in values}
    tests = SimpleNamespace(
        measures=[Measures(conjury.load(game, **options))],
        nulls=[nulls],
        usual=SimpleNamespace(of=lambda _, key: estimates[key]),
        margin=lambda _, key: estimates[key].beyond(nulls[key]),
    )
    return {finding.headline: finding for finding in findings(tests, 0)}


def test_strong_cards_do_not_crowd_out_the_weakest_and_none_is_called_second():
    effects = {
        "backfire": 18,
        "mirror": 13.8,
        "deflect": 13.1,
        "dispel": 12.9,
        "hex": -6,
        "zap": -3,
    }

    said = found("wands", {f"cards {card}": points for card, points in effects.items()})

    assert list(said) == ["Backfire is strong", "Hex is weak"]
    assert said["Backfire is strong"].detail.endswith(
        "It is the strongest in its table. "
        "Deflect, Dispel and Mirror are strong too, but less so than Backfire."
    )
    assert "It is the weakest in its table." in said["Hex is weak"].detail


def test_cards_whose_intervals_overlap_share_a_headline():
    said = found("wands", {"cards hex": -6.4, "cards fireball": -6.3, "cards forget": -5.5})

    (finding,) = said.values()
    assert finding.headline == "Hex, Fireball and Forget are weak"
    assert (finding.item, finding.tied) == ("hex", ("fireball", "forget"))
    assert finding.detail.endswith("so any of them may be the weakest.")


def test_a_card_is_not_called_the_weakest_if_one_that_makes_no_finding_could_be():
    said = found("wands", {"cards hex": -2.5, "cards zap": -1.5})

    assert "weakest" not in said["Hex is weak"].detail


def test_seats_that_cannot_be_told_apart_are_not_ranked():
    said = found("wands", wins=[33, 25, 21.2, 20.8], players=4)

    assert list(said) == [
        "The first player has an edge",
        "The fourth player and the third player are at a disadvantage",
    ]


def test_the_weakest_card_keeps_its_place_among_many_larger_findings():
    families = Measures(conjury.load("claim")).survey.families
    effects = {f"{family.id} {family.items[0].id}": 20 for family in families if family.getting}
    weak = next(family for family in families if family.id == "cards").items[1]

    said = found("claim", effects | {f"cards {weak.id}": -4}, wins=[60, 40])

    assert len(said) == 6 and list(said)[-1].startswith(weak.name)


@pytest.mark.slow
def test_a_real_report_names_a_weak_card_and_numbers_nothing():
    real = report("wands", 1500)

    weak = [each for each in real.findings if each.family == "cards" and each.estimate.high < 0]
    assert len(weak) == 1 and "<ol" not in real.html()
