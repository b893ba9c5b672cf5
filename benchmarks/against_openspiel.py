"""`hard` against OpenSpiel's Python ISMCTS bot, with the same processor time for each move.

Two play, and each deal is played from both seats. The last columns show what each side really took.
"""

import argparse
import random
from time import process_time

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

import conjury
from benchmarks.tables import print_head, print_row, print_setup
from conjury.bots.core.ismcts import EXPLORATION
from conjury.lab.entrants import make_bot
from conjury.lab.standings import DealResult, standing
from conjury.rl import openspiel_game

UNTIL_STOPPED = 10**9


class OutOfTime(Exception):
    pass


class TimedISMCTS(ismcts.ISMCTSBot):
    """OpenSpiel's bot counts simulations. This one stops at the first that would begin too late.

    It finishes the one in hand, and runs at least two, without which it has no move.
    """

    def __init__(self, game, seed: int, seconds: float) -> None:
        rng = np.random.RandomState(seed)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        super().__init__(game, evaluator, EXPLORATION, UNTIL_STOPPED, random_state=rng)
        self.seconds = seconds
        self.simulations = 0
        sampler = random.Random(seed).random
        self.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))

    def run_search(self, state):
        self._deadline = process_time() + self.seconds
        try:
            return super().run_search(state)
        except OutOfTime:
            return self.get_final_policy(state, self._root_node)

    def sample_root_state(self, state):
        if self._root_node.total_visits > 0 and process_time() >= self._deadline:
            raise OutOfTime
        self.simulations += 1
        return super().sample_root_state(state)


def play_deal(game, seed: int, level: str, seconds: float) -> tuple[DealResult, DealResult, int]:
    """Our tally, theirs, and the simulations that they ran."""
    ours, theirs, rival = DealResult(), DealResult(), TimedISMCTS(game, seed, seconds)
    for our_seat in range(2):
        state, bot = game.dealt(seed), make_bot(level, 2 * seed + our_seat + 2**32, seconds, None)
        while not state.is_terminal():
            seat, actions = state.current_player(), state.legal_actions()
            if len(actions) == 1:
                state.apply_action(actions[0])
                continue
            state.information_state_string(seat)  # writing up the game so far is not thinking
            began = process_time()
            action = (
                bot.choose(state.position.seen_by(seat)) if seat == our_seat else rival.step(state)
            )
            tally = ours if seat == our_seat else theirs
            tally.seconds += process_time() - began
            tally.decisions += 1
            state.apply_action(action)
        ours.wins += state.returns()[our_seat]
        theirs.wins += state.returns()[1 - our_seat]
    return ours, theirs, rival.simulations


def row(name: str, deals: int, level: str, seconds: float) -> list[str]:
    game = openspiel_game(name, players=2)
    played = [play_deal(game, seed, level, seconds) for seed in range(deals)]
    ours, theirs, simulations = zip(*played, strict=True)
    we, they = (standing("", 1, 2, tallies, 2) for tallies in (ours, theirs))
    return [
        name,
        str(2 * deals),
        f"{we.share:.1%}",
        f"{we.low:.1%} to {we.high:.1%}",
        f"{1000 * we.seconds_per_move:.1f}",
        f"{1000 * they.seconds_per_move:.1f}",
        f"{sum(simulations) / max(1, sum(tally.decisions for tally in theirs)):.0f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=conjury.game_names(), help="play this game only")
    parser.add_argument("--deals", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each move of each side")
    parser.add_argument("--level", default="hard", choices=conjury.bots.LEVELS)
    arguments = parser.parse_args()
    if arguments.deals < 1 or not arguments.seconds > 0:
        parser.error("--deals and --seconds must be above 0")
    print_setup()
    wins, times = f"{arguments.level} wins", ("our ms", "their ms")
    print_head("game", "games", wins, "95% interval", *times, "their simulations")
    for name in [arguments.game] if arguments.game else conjury.game_names():
        print_row(*row(name, arguments.deals, arguments.level, arguments.seconds))


if __name__ == "__main__":
    main()
