"""What runs in the processes of bots and hints. Each job is handed one seat's perspective alone.

It imports nothing of the web, so those processes start quickly and stay small.
"""

import io
import pickle
from contextlib import suppress
from functools import lru_cache
from time import perf_counter

from conjury import coach
from conjury.bots import bot
from conjury.bots.players import SearchBot
from conjury.engine import Game, IllegalMove, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.lab.entrants import make_bot
from conjury.lab.factories import BotError, raised_at


class _Packer(pickle.Pickler):
    def persistent_id(self, obj: object) -> str | None:
        return "game" if isinstance(obj, Game) else None


class _Unpacker(pickle.Unpickler):
    game: Game

    def persistent_load(self, pid: object) -> Game:
        return self.game


def pack(seen: Perspective) -> bytes:
    """A perspective without its game, which is far larger and is pickled only once."""
    buffer = io.BytesIO()
    _Packer(buffer).dump(seen)
    return buffer.getvalue()


def unpack(game: bytes, packed: bytes) -> Perspective:
    unpacker = _Unpacker(io.BytesIO(packed))
    unpacker.game = _game(game)
    seen: Perspective = unpacker.load()
    return seen


def choose(game: bytes, packed: bytes, level: str, seed: int, seconds: float) -> tuple[int, float]:
    """The level's move, cut short at `seconds`, and the time that it took."""
    seen = unpack(game, packed)
    began = perf_counter()
    player = bot(level, seed, seconds=seconds)
    if isinstance(player, SearchBot):
        player.iterations = player.usual_iterations(seen.game.strategy())
    return player.choose(seen), perf_counter() - began


def ask_agent(
    game: bytes, packed: bytes, entrant: str, seed: int, seconds: float
) -> tuple[int, float] | str:
    """As `choose`, or else what went wrong, in words that name no card.

    The bot is new for each move, so it carries nothing from one seat or table to another.
    """
    seen = unpack(game, packed)
    began, legal = perf_counter(), seen.legal_moves()
    try:
        answer = make_bot(entrant, seed % 2**32, seconds, None, perf_counter).choose(seen)
    except (Exception, SystemExit) as error:
        cause = (error.__cause__ if isinstance(error, BotError) else None) or error
        return f"it raised {type(cause).__name__}{raised_at(cause)}"
    with suppress(IllegalMove):
        if (move := seen.game.check_move(answer)) in legal:
            return move, perf_counter() - began
    return "its answer was not one of perspective.legal_moves()"


def hints(
    game: bytes, packed: bytes, cast: PlayerNames, effort: float, seconds: float
) -> list[coach.Hint]:
    return coach.hints(unpack(game, packed), cast, seconds=seconds, effort=effort)


@lru_cache(maxsize=16)
def _game(pickled: bytes) -> Game:
    game: Game = pickle.loads(pickled)
    return game
