"""An arena in which every deal of Claim has a mix of its own, drawn from all the boxes."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial

import conjury
from benchmarks.tables import print_head, print_row
from conjury.engine.core.rng import seeded
from conjury.games.claim.mixes import FACTIONS, random_mix
from conjury.lab import Arena, Standings
from conjury.lab.pool import each_result
from conjury.lab.standings import DealResult, standing


@dataclass(frozen=True)
class PlayedMix:
    factions: list[str]
    results: list[DealResult]  # by bot, with its mean time as one decision's


def play_mix(bots: Sequence[str], players: int, seconds: float, seed: int) -> PlayedMix:
    """One deal, from every seat. Even seeds have artifacts."""
    factions = random_mix(players, seeded(seed))
    game = conjury.load("claim", players=players, factions=factions, artifacts=seed % 2 == 0)
    found = Arena(game, bots, players, seed, seconds=seconds).run(workers=1).bots
    return PlayedMix(factions, [DealResult(bot.wins, 1, bot.seconds_per_move) for bot in found])


def play_mixes(
    bots: Sequence[str], players: int, seconds: float, seeds: range, workers: int
) -> list[PlayedMix]:
    play = partial(play_mix, bots, players, seconds)
    with closing(each_result(play, seeds, workers)) as finished:
        return [played for _, played in finished]


def standings(bots: Sequence[str], players: int, mixes: Sequence[PlayedMix]) -> Standings:
    """The first bot is alone against a field of the second."""
    found = [
        standing(bot, seats, players, [mix.results[place] for mix in mixes], players)
        for place, (bot, seats) in enumerate(zip(bots, (1, players - 1), strict=True))
    ]
    return Standings(players * len(mixes), len(mixes), found)


def print_by_faction(bots: Sequence[str], players: int, mixes: Sequence[PlayedMix]) -> None:
    """The first bot's worst factions come first: those are the powers that it may misplay."""
    found = {
        faction.plural: standings(bots, players, having)
        for faction in FACTIONS
        if (having := [mix for mix in mixes if faction.id in mix.factions])
    }
    print_head(f"{' against '.join(bots)}, in mixes with", "games", "wins", "95% interval")
    for name, each in sorted(found.items(), key=lambda item: item[1].bots[0].share):
        ours = each.bots[0]
        print_row(name, each.games, f"{ours.share:.1%}", f"{ours.low:.1%} to {ours.high:.1%}")
