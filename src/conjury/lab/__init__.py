"""Experiments on bots and games. The arena needs no extra."""

from conjury.lab.arena import Arena
from conjury.lab.entrants import BotError
from conjury.lab.standings import Standing, Standings

__all__ = ["Arena", "BotError", "Standing", "Standings"]
