"""What runs in a bot's process. It imports nothing of the web, so it is quick and small."""

import io
import multiprocessing
import os
import pickle
import signal
from functools import lru_cache
from threading import Thread
from time import perf_counter

from conjury.bots import bot
from conjury.bots.players import SearchBot
from conjury.engine import Game, Perspective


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


def start(niceness: int = 15) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which stops us
    if hasattr(os, "nice"):
        os.nice(niceness)
    Thread(target=_end_with_server, daemon=True).start()


def choose(game: bytes, packed: bytes, level: str, seed: int, seconds: float) -> tuple[int, float]:
    """The level's move, cut short at `seconds`, and the time that it took."""
    seen = unpack(game, packed)
    began = perf_counter()
    player = bot(level, seed, seconds=seconds)
    if isinstance(player, SearchBot):
        player.iterations = player.usual_iterations(seen.game.strategy())
    return player.choose(seen), perf_counter() - began


@lru_cache(maxsize=16)
def _game(pickled: bytes) -> Game:
    game: Game = pickle.loads(pickled)
    return game


def _end_with_server() -> None:
    server = multiprocessing.parent_process()
    if server is not None:
        server.join()
        os._exit(0)
