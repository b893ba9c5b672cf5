"""A folder with a record of each of an arena's games."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from conjury.engine import Game
from conjury.engine.errors import RecordError
from conjury.engine.match import Match
from conjury.engine.wording import quoted
from conjury.lab.matchup import ArenaGame


class RecordFolder:
    """It is made if need be. One with an earlier run's records is refused."""

    def __init__(self, folder: str | os.PathLike[str], game: Game, games: int) -> None:
        self.encode = partial(_record_of, game)
        self._folder = Path(os.path.expanduser(folder))
        self._game = game.name
        self._digits = len(str(games - 1))
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=self._folder).close()
        except FileExistsError:
            raise self._error("that is a file. Name a folder") from None
        except (OSError, ValueError) as cause:
            raise self._error(cause) from None
        if any(self._folder.glob(f"{game.name}-[0-9]*.json")):
            raise self._error("it has records of this game already. Name another folder")

    def save(self, number: int, encoded: str) -> None:
        path = self._folder / f"{self._game}-{number:0{self._digits}}.json"
        draft = path.with_name(f".{path.name}.part")
        try:
            draft.write_text(encoded, encoding="utf-8")
            draft.replace(path)
        except OSError as cause:
            raise self._error(cause) from None
        finally:
            draft.unlink(missing_ok=True)

    def _error(self, cause: object) -> RecordError:
        reason = getattr(cause, "strerror", None) or cause
        return RecordError(f"Cannot write records to {quoted(str(self._folder))}: {reason}.")


def _record_of(game: Game, played: ArenaGame) -> str:
    match = Match(game, played.seed)
    for move in played.moves:
        match.play(move)
    record = match.record([{"name": f"Seat {n}", "bot": bot} for n, bot in enumerate(played.bots)])
    record.notes = {"chosen_seed": True}
    return record.dumps()
