"""What the Wands strategy tells the bots, with the usual cards and with edited ones."""

import pickle

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.wands.bots.strategy import HORIZON, WandsStrategy
from conjury.games.wands.bots.weights import CROWD, FITTED
from conjury.lab import Arena
from conjury.lab.tuning import win_share
from tests.games.wands.situations import wands

GAME = conjury.load("wands")


def candidates(state):
    return {state.game.move_name(move) for move in state.game.strategy().candidates(state)}


def choices_of(level, state, seeds=20):
    seen = state.seen_by(state.to_move())
    bots = [conjury.bot(level, seed, iterations=12) for seed in range(seeds)]
    return {state.game.move_name(bot.choose(seen)) for bot in bots}


def test_a_sacrifice_is_searched_only_if_every_play_could_be_answered():
    assert candidates(wands([["zap", "inferno"], ["zap"]])) == {"play zap 1", "play inferno 1"}
    assert candidates(wands([["inferno"], ["zap"]])) == {"play inferno 1", "sacrifice"}
    assert candidates(wands([["inferno"], ["zap"]], life=[1, 9])) == {"play inferno 1"}


def test_a_counter_that_would_save_a_rival_or_change_nothing_is_not_searched():
    state = wands([["inferno"], ["zap"], ["dispel", "deflect", "hex"]], life=[9, 4, 9])
    state.play("play inferno 1")
    state.play("pass")

    assert candidates(state) == {"pass"}


def test_a_forget_may_be_dispelled_though_the_fitted_weights_make_light_of_it():
    state = wands([["forget"], ["dispel", "meteor", "meteor", "inferno"]])
    state.play("play forget")

    assert candidates(state) == {"play dispel", "pass"}


def test_a_beginner_sometimes_overlooks_a_counter_but_never_against_a_knockout():
    def facing_an_inferno(life):
        state = wands([["inferno"], ["dispel"]], life=[9, life])
        state.play("play inferno 1")
        return state

    assert choices_of("easy", facing_an_inferno(9)) == {"play dispel", "pass"}
    assert choices_of("easy", facing_an_inferno(4)) == {"play dispel"}


def test_a_beginner_varies_its_plays_but_does_not_sacrifice_instead():
    state = wands([["fireball", "drain"], ["zap"]])

    assert choices_of("easy", state) == {"play fireball 1", "play drain 1"}


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_new_card_whose_two_hits_make_a_knockout_is_played_for_it(level):
    twin = "twin,Twin,blast,2,chosen,damage 3; damage 3,designed"
    state = wands([["twin", "inferno", "insight"], ["meteor"]], life=[2, 6], extra=[twin])

    assert choices_of(level, state, seeds=5) == {"play twin 1"}


def test_a_playout_of_a_long_game_stops_and_favours_the_healthier():
    state = wands([[], []], life=[900, 700])

    shares = state.game.strategy().playout(state, seeded(1))

    assert state.view(None)["turn_number"] <= HORIZON + 2
    assert shares == pytest.approx([1, 0], abs=0.01)


@pytest.mark.parametrize("bots", [("easy", "random"), ("medium", "easy")])
def test_each_level_without_search_beats_the_one_below(bots):
    assert Arena(GAME, bots, 150).run(1).bots[0].share >= 0.6


def test_the_fitted_weights_beat_the_plain_ones():
    assert win_share(GAME, WandsStrategy(FITTED), WandsStrategy(), range(400)) > 0.55


def test_among_four_the_crowds_weights_beat_those_for_two():
    game = conjury.load("wands", players=4)
    assert win_share(game, WandsStrategy(CROWD), WandsStrategy(FITTED), range(300)) > 0.3


class Pacifist(WandsStrategy):
    def __init__(self, motto):
        super().__init__(FITTED)
        self.motto = motto

    def rule_of_thumb(self, state, rng):
        return state.legal_moves()[-1]

    def candidates(self, state):
        return super().candidates(state)[:1]


def test_a_program_may_subclass_the_strategy_and_send_it_to_a_worker():
    pacifist = pickle.loads(pickle.dumps(Pacifist("peace")))
    state = wands([["zap", "inferno"], ["zap"]])

    assert (pacifist.motto, pacifist.weights) == ("peace", FITTED)
    assert GAME.move_name(pacifist.beginner_move(state, seeded(1))) == "play zap 1"
    assert win_share(GAME, pacifist, WandsStrategy(), range(10)) == 0
