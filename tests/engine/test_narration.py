import pytest

import conjury
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.testing import check_game, conformance
from tests.testing.high_card import HighCard

NAMES = PlayerNames(["Ada", "Bo"], 0)


def draws():
    events = EventCatalog()

    @events.declare("draw", "seat", optional="card", pace=0.4, heading=True)
    def draw(presenter, event, cast):
        return f"{cast.does(event['seat'], 'draw')} {event.get('card', 'a card')}."

    return events


def presenter_of(events):
    presenter = Presenter(conjury.load("wands"))
    presenter.events = events
    return presenter


def test_one_declaration_gives_an_event_its_sentence_pace_and_heading():
    presenter, event = presenter_of(draws()), {"kind": "draw", "seat": 1}

    assert presenter.narrate(event, NAMES) == "Bo draws a card."
    assert (presenter.pace(event), presenter.is_heading(event)) == (0.4, True)


def test_a_pace_may_depend_on_the_event():
    events = EventCatalog()
    events.declare_silent("deal", "count", pace=lambda presenter, event: event["count"] / 4)
    event = {"kind": "deal", "count": 2}

    assert presenter_of(events).pace(event) == 0.5
    assert presenter_of(events).narrate(event, NAMES) == ""


@pytest.mark.parametrize(
    ("event", "fault"),
    [
        ({"kind": "draw", "seat": 0}, ""),
        ({"kind": "draw", "seat": 0, "card": "zap"}, ""),
        ({"kind": "over", "winners": [0]}, ""),
        ({"kind": "drew", "seat": 0}, "the event 'drew' is not declared"),
        ({"kind": "draw"}, "the event 'draw' lacks ['seat']"),
        (
            {"kind": "draw", "seat": 0, "luck": 1},
            "the event 'draw' has the undeclared fields ['luck']",
        ),
    ],
)
def test_an_event_must_match_its_declaration(event, fault):
    assert draws().fault(event) == fault


def test_an_expansion_adds_fields_to_a_joined_catalog_and_not_to_the_base():
    base, expansion = draws(), EventCatalog()
    expansion.add_fields("draw", "luck")
    event = {"kind": "draw", "seat": 0, "luck": 1}

    assert EventCatalog(base, expansion).fault(event) == ""
    assert base.fault(event) != ""


def test_two_expansions_cannot_declare_the_same_event():
    with pytest.raises(ValueError, match="'draw' is declared twice"):
        EventCatalog(draws(), draws())


def test_the_conformance_suite_refuses_an_undeclared_event(monkeypatch):
    monkeypatch.setattr(conformance.Presenter, "events", EventCatalog())

    with pytest.raises(AssertionError, match="is not declared"):
        check_game(HighCard())
