"""What people read when the wider effects are played."""

import pytest

from conjury.engine.player_names import PlayerNames
from conjury.games.wands.table.presenter import WandsPresenter
from conjury.testing import play
from tests.games.wands.situations import cast
from tests.games.wands.wider import wands

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed"]
ROUTINE = ("cast", "pass", "resolve", "draw", "turn")


def told(state, events, viewer, quiet=ROUTINE):
    presenter, players = WandsPresenter(state.game), PlayerNames(NAMES, viewer)
    return [presenter.narrate(e.seen_by(viewer), players) for e in events if e.kind not in quiet]


@pytest.mark.parametrize(
    ("move", "viewer", "sentences"),
    [
        ("filch 1", 0, ["You steal Zap from Bo."]),
        ("filch 1", 1, ["Ada steals Zap from you."]),
        ("filch 1", 2, ["Ada steals 1 card from Bo."]),
        ("filch 2", 2, ["You have no card for Ada to steal."]),
        ("fumble 1", 2, ["Bo discards Zap ×2, at random."]),
        ("purge 1", 1, ["You discard your whole hand: Zap ×3."]),
        ("purge 2", 1, ["Cy has no card to discard."]),
        ("wither 1", 0, ["Bo loses 5 life, down to 5."]),
        ("haste", 1, ["Ada will take an extra turn."]),
        (
            "switch 1",
            0,
            ["You swap hands with Bo.", "You get Zap ×3 from Bo.", "Bo gets Hex from you."],
        ),
        (
            "switch 1",
            None,
            ["Ada swaps hands with Bo.", "Ada gets 3 cards from Bo.", "Bo gets 1 card from Ada."],
        ),
    ],
)
def test_each_effect_is_told_as_its_listener_may_know_it(move, viewer, sentences):
    state = wands([[move.split()[0]], ["zap"] * 3, []])

    assert told(state, cast(state, f"play {move}"), viewer) == sentences


def test_a_card_at_all_is_cast_at_everyone_and_an_extra_turn_is_headed_so():
    state = wands([["rush"], [], [], [], []], extra=["rush,Rush,blast,1,all,extra turn"])

    sentences = told(state, play(state, "play rush"), 1, quiet=["draw"])

    assert (sentences[0], sentences[-1]) == ("Ada casts Rush at everyone.", "Ada's extra turn")


def test_the_terminal_shows_a_doubled_card_and_the_cards_that_i_have_seen():
    state = wands([["switch", "echo", "zap", "zap"], ["forget"], ["meteor"]])
    cast(state, "play switch 2")
    play(state, "play forget", "play echo", "pass", "pass")

    lines = WandsPresenter(state.game).text(state.view(0), PlayerNames(NAMES, 0))

    assert "You know that Cy holds Zap ×2 and Hex." in lines
    assert "  Bo's Forget at Cy (Acts twice)" in lines


@pytest.mark.parametrize(
    ("effects", "text"),
    [
        ("damage 2; skip", "The answered card's caster loses 2 life. They skip a turn."),
        ("steal 1", "You steal 1 random card from the answered card's caster."),
        ("caster draw 1; skip", "You draw 1 card. The answered card's caster skips a turn."),
        ("cancel; damage 2", "Cancel a card. Its caster loses 2 life."),
    ],
)
def test_a_counters_face_says_its_caster_only_after_naming_the_card(effects, text):
    state = wands([[], []], extra=[f"jinx,Jinx,counter,1,answered,{effects}"])

    assert WandsPresenter(state.game).faces["jinx"].text == text
