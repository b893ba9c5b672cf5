"""How the bots play First Class's box edition, over every pair of modules.

python -m benchmarks.first_class_bots [ladder] [routes] [--scale 0.5]

Two players, in one process. Each deal is played from both seats, on seeds that nothing was tuned
on. `hard` is held to a number of iterations, so a run repeats exactly on any machine.
"""

import argparse
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import combinations
from statistics import fmean

import conjury
from benchmarks.strength import LADDER_TARGET
from benchmarks.tables import print_head, print_row, print_setup, verdict
from conjury.engine import Game, State
from conjury.engine.core.rng import seeded
from conjury.engine.intervals import SampleMean, mean_share
from conjury.games.first_class.bots.strategy import FirstClassStrategy
from conjury.games.first_class.bots.weights import CHAINING_ROUTES, SHORT_ROUTES, FirstClassWeights
from conjury.games.first_class.modules import MODULES
from conjury.games.first_class.rules.moves import REFUSE, TAKE_TILE
from conjury.lab.tuning import MEASURING_SEEDS

ITERATIONS = 150  # a table's `hard` has 1,000
# The stronger level, the weaker, and the deals for each pair of modules.
LADDER = [("easy", "random", 10), ("medium", "easy", 40), ("hard", "medium", 3)]
ROUTE_DEALS = 60
VARIANTS = {
    "never takes a route card": replace(CHAINING_ROUTES, route_card=-1e6),
    "values an early route card 5 points more": replace(
        CHAINING_ROUTES, route_card=CHAINING_ROUTES.route_card + 5
    ),
    "has the homemade cards' weights": SHORT_ROUTES,
}

Player = Callable[[State], int]
Maker = Callable[[Game, int], Player]


@dataclass
class Duel:
    """What the first of two players did. `shares` and `leads` have an entry for each deal."""

    shares: list[float] = field(default_factory=list)
    leads: list[float] = field(default_factory=list)
    scores: list[tuple[int, int]] = field(default_factory=list)
    dealt: Counter[str] = field(default_factory=Counter)
    taken: Counter[str] = field(default_factory=Counter)
    refused: Counter[str] = field(default_factory=Counter)

    def play_deal(self, game: Game, seed: int, first: Maker, second: Maker) -> None:
        wins = []
        for seat in range(2):
            players = {seat: first(game, 2 * seed), 1 - seat: second(game, 2 * seed + 1)}
            state = self._play(game.start(seed), players, seat)
            wins.append(state.returns()[seat])
            self.scores.append((state.scores()[seat], state.scores()[1 - seat]))
        self.shares.append(fmean(wins))
        self.leads.append(fmean(ours - theirs for ours, theirs in self.scores[-2:]))

    def _play(self, state: State, players: dict[int, Player], seat: int) -> State:
        cards = state.game.cards
        self.dealt.update(cards[card].kind for deck in state.decks for card in deck[:36])
        while (mover := state.to_move()) is not None:
            move = players[mover](state)
            if mover == seat and move < TAKE_TILE:
                kind = cards[state.display[move % REFUSE]].kind
                (self.taken if move < REFUSE else self.refused)[kind] += 1
            state.apply(move)
        return state


def level(name: str) -> Maker:
    def make(game: Game, seed: int) -> Player:
        bot = conjury.bot(name, seed, iterations=ITERATIONS)
        return lambda state: bot.choose(state.seen_by(state.to_move()))

    return make


def rules_of_thumb(weights: FirstClassWeights) -> Maker:
    """`medium`, with other weights."""

    def make(game: Game, seed: int) -> Player:
        strategy, rng = FirstClassStrategy(game.strategy().modules, weights), seeded(seed)
        return lambda state: strategy.rule_of_thumb(state, rng)

    return make


def duel(games: list[Game], deals: int, first: Maker, second: Maker) -> Duel:
    found = Duel()
    for number in range(deals * len(games)):
        found.play_deal(games[number % len(games)], MEASURING_SEEDS + number, first, second)
    return found


def ladder(games: list[Game], scale: float) -> bool:
    print_head("bots", "games", "wins", "95% interval", "average scores", "target")
    met = []
    for stronger, weaker, deals in LADDER:
        found = duel(games, max(1, round(deals * scale)), level(stronger), level(weaker))
        share = mean_share(found.shares)
        met.append(share.value >= LADDER_TARGET)
        print_row(
            f"{stronger} against {weaker}",
            len(found.scores),
            f"{share.value:.1%}",
            f"{share.low:.1%} to {share.high:.1%}",
            " and ".join(f"{fmean(side):.0f}" for side in zip(*found.scores, strict=True)),
            verdict(f"{LADDER_TARGET:.0%}", met[-1]),
        )
    print_head("kind of card", "dealt", f"{stronger} takes", "refuses", "taken in a game")
    for kind, dealt in found.dealt.most_common():
        taken, refused = found.taken[kind], found.refused[kind]
        each_game = f"{taken / len(found.scores):.1f}"
        print_row(kind, dealt, f"{taken / dealt:.1%}", f"{refused / dealt:.1%}", each_game)
    return all(met)


def routes(games: list[Game], scale: float) -> None:
    """If routes were worth more than the bots think, a bot that likes them more would lead."""
    print_head("against medium, one that", "games", "lead in points", "routes taken in a game")
    for title, weights in VARIANTS.items():
        deals = max(1, round(ROUTE_DEALS * scale))
        found = duel(games, deals, rules_of_thumb(weights), rules_of_thumb(CHAINING_ROUTES))
        lead, played = SampleMean.of(found.leads), len(found.scores)
        taken = f"{found.taken['route'] / played:.1f}"
        print_row(title, played, f"{lead.mean:+.1f} ± {lead.margin:.1f}", taken)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="ladder or routes (default: both)")
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    asked = parser.parse_args()
    parts = asked.parts or ["ladder", "routes"]
    if strange := set(parts) - {"ladder", "routes"}:
        parser.error(f"no such part: {', '.join(sorted(strange))}")
    pairs = combinations(sorted(module.letter for module in MODULES), 2)
    games = [conjury.load("first-class", modules=pair, edition="box") for pair in pairs]
    print_setup(f"{len(games)} pairs of modules", f"{ITERATIONS} iterations a search")
    is_met = "ladder" not in parts or ladder(games, asked.scale)
    if "routes" in parts:
        routes(games, asked.scale)
    return 0 if is_met else 1


if __name__ == "__main__":
    raise SystemExit(main())
