"""A run of self-play and learning, which keeps its model in a file as it goes."""

import os
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from time import monotonic

from conjury.bots.master.model import Model, read_model, write_model
from conjury.engine import Game
from conjury.engine.catalog import find_box, has_own_cards
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import ModelError, OptionError
from conjury.engine.extras import require
from conjury.engine.wording import quoted
from conjury.lab.output_file import OutputFile
from conjury.lab.pool import worker_count
from conjury.lab.training.crew import Crew
from conjury.lab.training.first_model import first_model
from conjury.lab.training.lots import Lot, LotJob, Syllabus

GAMES_A_LOT = 32
_SAVE_SECONDS = 30.0
# Between these shares of the run, the network takes over from the rules of thumb.
_TRUST_FROM, _TRUST_BY = 0.03, 0.15
_SET_UPS_CHECKED = 20


class Training:
    """Trains a model for `game` with `options`, until `minutes` or `games` in all are reached.

    If `output` holds a model that fits, training goes on from there, and what it has had counts.
    `varied` draws the options that are not given anew for each lot, so that the model fits them
    all. `command` is kept in the file, to say how it was made.
    """

    def __init__(
        self,
        game: str,
        output: str | os.PathLike[str],
        options: Mapping[str, object] | None = None,
        *,
        minutes: float | None = None,
        games: int | None = None,
        varied: bool = False,
        seed: int = 0,
        command: str = "",
    ) -> None:
        require("train", "Training", "jax", "optax")
        if minutes is None and games is None:
            raise OptionError("Say how long to train, in minutes or in games.")
        self._seconds = None if minutes is None else 60 * positive_number(minutes, "minutes")
        self._games = None if games is None else whole_number(games, "games", 1)
        self._seed = whole_number(seed, "The seed", 0)
        self._command = command
        self.output = Path(output).expanduser()
        given = {name: value for name, value in (options or {}).items() if value is not None}
        self.game = find_box(game).open(given)
        self._syllabus = _syllabus(self.game, given, varied)
        with OutputFile(self.output, "the model"):
            self._model = self._earlier_model() if self.output.exists() else None

    @property
    def games(self) -> int:
        """How many the model has learned from."""
        return 0 if self._model is None else self._model.header.games

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        return self._share(self.games)

    def run(
        self,
        workers: int | None = None,
        progress: Callable[[float, int], object] | None = None,
        *,
        scheduler: str | None = None,
    ) -> None:
        """Play on `workers` processes, on every core, or on the Dask cluster at `scheduler`.

        `progress` is told the share done and the games played. However it ends, the file has
        what was learned.
        """
        workers, saved = worker_count(workers), self._model
        if self.progress >= 1:
            return
        with closing(Crew(workers, scheduler)) as crew:
            try:
                self._practise(crew, progress or (lambda share, games: None))
            finally:
                if self._model is not saved and self.games:
                    self._save()

    def _practise(self, crew: Crew, progress: Callable[[float, int], object]) -> None:
        """Each round is played while the one before it is studied."""
        from conjury.lab.training.learner import Learner

        last_save = monotonic()
        began = last_save - (0.0 if self._model is None else self._model.header.seconds)
        model = self._model = self._model or first_model(self._syllabus, self._seed)
        learner = Learner(model, self._seed + self.games)
        dealt, waiting = self._begin_round(crew, model, self.games)
        while self.progress < 1:
            lots = waiting()
            if self._share(dealt) < 1:
                dealt, waiting = self._begin_round(crew, model, dealt)
            model = learner.learn(model, lots, self.progress)
            games, seconds = self.games + sum(lot.games for lot in lots), monotonic() - began
            header = replace(model.header, games=games, seconds=seconds, command=self._command)
            model = self._model = replace(model, header=header)
            progress(self.progress, games)
            if monotonic() - last_save >= _SAVE_SECONDS:
                self._save()
                last_save = monotonic()

    def _begin_round(
        self, crew: Crew, model: Model, dealt: int
    ) -> tuple[int, Callable[[], list[Lot]]]:
        """How many games will have been dealt, and a function that waits for these."""
        left = crew.lots * GAMES_A_LOT if self._games is None else self._games - dealt
        games = min(left, GAMES_A_LOT)
        lots = min(crew.lots, left // games)
        trust = (self._share(dealt) - _TRUST_FROM) / (_TRUST_BY - _TRUST_FROM)
        job = LotJob(self._syllabus, model, games, trust, self._seed)
        return dealt + lots * games, crew.begin(job, range(dealt, dealt + lots))

    def _share(self, games: int) -> float:
        seconds = 0.0 if self._model is None else self._model.header.seconds
        by_time = seconds / self._seconds if self._seconds else 0.0
        return min(1.0, max(by_time, games / self._games if self._games else 0.0))

    def _earlier_model(self) -> Model:
        advice = "Name another file, or remove that one."
        try:
            model = read_model(self.output)
        except ModelError as error:
            raise ModelError(f"{error} {advice}") from None
        rng = seeded(self._seed)
        for _ in range(_SET_UPS_CHECKED if self._syllabus.is_varied else 1):
            if reason := self._syllabus.subject(rng).misfit(model):
                name = quoted(str(self.output))
                raise ModelError(f"Training cannot go on with {name}: it {reason}. {advice}")
        return model

    def _save(self) -> None:
        assert self._model is not None
        with OutputFile(self.output, "the model") as file:
            try:
                with file.path.open("wb") as draft:
                    write_model(self._model, draft)
            except OSError as cause:
                raise file.error(cause) from None
            file.finish()


def _syllabus(game: Game, given: Mapping[str, object], varied: bool) -> Syllabus:
    """The options as plain data, with the cards read, so that any worker can load the game."""
    options = {name: value for name, value in game.options.items() if name in given or not varied}
    if has_own_cards(game):
        options["cards"] = game.card_rows
    return Syllabus(game.name, options, varied)
