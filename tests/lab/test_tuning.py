"""Self-play finds a weight that matters."""

from conjury.engine import Strategy
from conjury.lab.tuning import fit, win_share
from tests.testing.high_card import HighCard


class Greedy(Strategy):
    """Lays its highest card as often as `greed` says, and otherwise its lowest."""

    def __init__(self, weights):
        self.greed = weights["greed"]

    def rule_of_thumb(self, state, rng):
        return state.current_moves()[-1 if rng.fraction() < self.greed else 0]


class OneCard(HighCard):
    """Only each player's first card scores, so the higher is the one to lay."""

    def __init__(self):
        super().__init__()

        class FirstCardOnly(self.table):
            def scores(self):
                return [sum(pile[:1]) for pile in self.piles]

        self.table = FirstCardOnly


def test_fitting_moves_a_weight_to_where_it_wins_more():
    game, start = OneCard(), {"greed": 0.2}

    *_, fitted = fit(game, Greedy, start, generations=4, trials=4, games=40)

    assert fitted["greed"] > 0.6
    assert win_share(game, Greedy(fitted), Greedy(start), range(200)) > 0.6
