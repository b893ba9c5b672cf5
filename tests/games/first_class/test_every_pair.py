"""Every pair of the box's modules plays to an end, with every number of players."""

from collections import Counter
from itertools import combinations

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.match import Match, replay
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.games.first_class.modules import MODULES
from conjury.testing import check_game
from tests.games.first_class.helpers import NAMES, load

PAIRS = [",".join(pair) for pair in combinations(sorted(m.letter for m in MODULES), 2)]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("modules", PAIRS)
def test_a_game_ends_with_no_card_lost_and_every_event_told(modules, players):
    game, rng = load(players, modules, "box"), seeded(players)
    match, presenter = Match(game, PAIRS.index(modules)), BOX.presenter(game)
    state, cards = match.state, Counter(match.state.inventory())

    while not state.is_over():
        # Random moves give most parts up, so bots' moves are mixed in to build something.
        sensible = rng.below(3) == 0
        move = (
            game.strategy().rule_of_thumb(state, rng) if sensible else rng.pick(state.legal_moves())
        )
        for event in match.play(move):
            presenter.narrate(event.seen_by(0), PlayerNames(NAMES[:players], 0))

    assert Counter(state.inventory()) == cards
    assert len(state.view(None)["scorings"]) == 3 * players
    assert sum(state.returns()) == pytest.approx(1)
    if conjury.COMPILED:
        assert replay(match.record()).state.scores() == state.scores()


@pytest.mark.skipif(not conjury.COMPILED, reason="the modules' own tests do this for a few pairs")
@pytest.mark.parametrize("modules", PAIRS)
def test_each_pair_keeps_the_engines_promises(modules):
    number = PAIRS.index(modules)

    check_game(load(2 + number % 3, modules, "box"), seeds=[number], every=80)
