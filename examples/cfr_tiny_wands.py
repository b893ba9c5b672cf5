"""Solves tiny Wands with OpenSpiel's CFR, and prints how exploitable its average policy still is.

In Conjury's source folder:

    pip install ".[openspiel]"
    python -m examples.cfr_tiny_wands
"""

import argparse
from time import process_time

from open_spiel.python.algorithms import cfr, exploitability

import conjury.rl


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--iterations", type=int, default=64)
    parser.add_argument("--plus", action="store_true", help="use CFR+")
    asked = parser.parse_args()

    game = conjury.rl.openspiel_game("wands", tiny=True)
    solver = (cfr.CFRPlusSolver if asked.plus else cfr.CFRSolver)(game)
    print(f"{len(solver.average_policy().states):,} information states")
    for done in range(asked.iterations + 1):
        if done:
            solver.evaluate_and_update_policy()
        if done in (0, 4, 16, 64, 256, 1024, asked.iterations):
            gap = exploitability.exploitability(game, solver.average_policy())
            print(
                f"{done} iterations, {process_time():.0f} s: exploitability {gap:.5f}", flush=True
            )


if __name__ == "__main__":
    main()
