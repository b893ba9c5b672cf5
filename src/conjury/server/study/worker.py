"""What runs in the coach's processes for a hint. Like a bot, it is handed one seat's side alone."""

from conjury import coach
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.worker import unpack


def hints(
    game: bytes, packed: bytes, cast: PlayerNames, effort: float, seconds: float
) -> list[coach.Hint]:
    return coach.hints(unpack(game, packed), cast, seconds=seconds, effort=effort)
