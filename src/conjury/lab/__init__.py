"""Experiments on bots and games. The arena needs no extra."""

from conjury.lab.arena import Arena
from conjury.lab.entrants import BotError
from conjury.lab.standings import BotStanding, Standings

__all__ = ["Arena", "BotError", "BotStanding", "Standings"]
