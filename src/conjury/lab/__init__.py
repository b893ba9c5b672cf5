"""Experiments on bots and games. The arena needs no extra."""

from conjury.lab.arena import Arena
from conjury.lab.factories import BotError
from conjury.lab.round_robin import BotRating, Ranking, RoundRobin
from conjury.lab.standings import BotStanding, Standings

__all__ = ["Arena", "BotError", "BotRating", "BotStanding", "Ranking", "RoundRobin", "Standings"]
