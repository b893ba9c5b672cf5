"""A move that throws away the last life is questioned first."""

import pytest

from conjury.engine.player_names import PlayerNames
from conjury.games.wands import BOX
from conjury.testing import play
from tests.games.wands.wider import wands


def questions(state):
    seat = state.to_move()
    names = PlayerNames(["Ada", "Bo", "Cy"][: state.game.players], seat)
    offer = BOX.presenter(state.game).offer(state.seen_by(seat), state.view(seat), names, set())
    return {gesture.moves[0]: gesture.question for gesture in offer.gestures if gesture.question}


def test_a_sacrifice_is_questioned_only_at_the_last_life():
    assert questions(wands([["zap"], []], life=[2, 5])) == {}
    assert questions(wands([["zap"], []], life=[1, 5])) == {
        "sacrifice": "Sacrifice your last life? You will be out of the game."
    }


@pytest.mark.parametrize(("life", "asked"), [(3, set()), (2, {"play quake", "play pact 1"})])
def test_so_is_a_card_that_would_knock_out_its_own_caster(life, asked):
    pact = "pact,Pact,blast,1,chosen,discard 1; caster damage 2"
    state = wands([["quake", "pact", "zap"], ["zap"]], extra=[pact], life=[life, 9])

    assert set(questions(state)) == asked


def test_so_is_turning_a_deadly_spell_on_oneself():
    state = wands([["inferno"], ["deflect"], []], life=[9, 4, 9])
    play(state, "play inferno 2")

    asked = "Cast Deflect at yourself? As things stand, that takes your own last life."
    assert questions(state) == {"play deflect 1": asked}


@pytest.mark.parametrize(("life", "asked"), [(3, {"play hex"}), (2, set())])
def test_a_counter_is_questioned_only_if_passing_would_spare_the_player(life, asked):
    state = wands([["fireball"], ["hex", "dispel"]], life=[9, life])
    play(state, "play fireball 1")

    assert set(questions(state)) == asked
