"""The ratings that the league gives the bots, from matches of each level against the one below.

python -m benchmarks.bot_ratings [GAME ...] [--scale 10] [--seconds 0.7] [--write]
"""

import argparse
from math import log10
from pathlib import Path

import conjury
from benchmarks.tables import print_head, print_row, print_setup
from conjury.lab import Arena
from conjury.lab.pool import usable_cores
from conjury.lab.tuning import MEASURING_SEEDS

MEDIUM = 1500  # by definition
SECONDS = 0.025
QUICK_GAMES = 1000  # between bots that do not search
SEARCH_GAMES = {"wands": 200, "claim": 80, "first-class": 30}

_FARTHEST = 1000  # from medium. A bot beyond that never wins, so its rating would be a guess
_GAMES_FOLDER = Path(__file__).parents[1] / "src" / "conjury" / "games"
_HEADING = "# The league's fixed ratings for the bots, from the matches in docs/performance.md.\n"


def gap(share: float, games: int) -> int:
    """The difference on Elo's scale at which a player wins this share.

    One drawn game is added, so that winning every game gives a finite answer.
    """
    evened = (share * games + 0.5) / (games + 1)
    return round(400 * log10(evened / (1 - evened)))


def measure(name: str, upper: str, lower: str, games: int, seconds: float, workers: int) -> int:
    """Prints the match as a row of Markdown, and returns how far `upper` is above `lower`."""
    game = conjury.load(name, players=2)
    standings = Arena(game, (upper, lower), games, MEASURING_SEEDS, seconds=seconds).run(workers)
    found = standings.bots[0]
    middle, low, high = (gap(s, standings.games) for s in (found.share, found.low, found.high))
    match = f"{upper} over {lower}"
    print_row(name, match, standings.games, f"{found.share:.1%}", middle, f"{low} to {high}")
    return middle


def ratings(name: str, scale: float, seconds: float, workers: int) -> dict[str, int]:
    def step(upper: str, lower: str, games: int) -> int:
        return measure(name, upper, lower, max(2, round(games * scale)), seconds, workers)

    easy = MEDIUM - step("medium", "easy", QUICK_GAMES)
    random = easy - step("easy", "random", QUICK_GAMES)
    hard = MEDIUM + step("hard", "medium", SEARCH_GAMES[name])
    master = hard + step("master", "hard", SEARCH_GAMES[name])
    found = {"random": random, "easy": easy, "medium": MEDIUM, "hard": hard, "master": master}
    return {level: rating for level, rating in found.items() if abs(rating - MEDIUM) < _FARTHEST}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the bots' ratings for the league.")
    parser.add_argument("games", nargs="*", metavar="GAME", help=", ".join(SEARCH_GAMES))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the games")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="a search's time a move")
    parser.add_argument("--workers", type=int, default=usable_cores())
    parser.add_argument("--write", action="store_true", help="replace each bot-ratings.toml")
    asked = parser.parse_args()
    if strange := set(asked.games) - set(SEARCH_GAMES):
        parser.error(f"no such game: {', '.join(sorted(strange))}")
    print_setup(f"workers: {asked.workers}", f"{1000 * asked.seconds:g} ms a move")
    print_head("game", "match", "games", "wins", "gap", "95% interval")
    for name in asked.games or SEARCH_GAMES:
        found = ratings(name, asked.scale, asked.seconds, asked.workers)
        if asked.write:
            lines = "".join(f"{level} = {rating}\n" for level, rating in found.items())
            path = _GAMES_FOLDER / name.replace("-", "_") / "bot-ratings.toml"
            path.write_text(_HEADING + lines, encoding="utf-8")


if __name__ == "__main__":
    main()
