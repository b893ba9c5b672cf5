"""Finding the model for a game: the one that was named, or one that ships with it."""

import os
from functools import cache, lru_cache
from importlib.resources import as_file, files

from conjury.bots.master.judge import Judge, Subject
from conjury.bots.master.model import Model, read_model
from conjury.engine import Game
from conjury.engine.catalog import find_box, game_names
from conjury.engine.errors import ModelError
from conjury.engine.wording import quoted

FOLDER = "models"  # in a game's package


class NamedModel:
    """A model file, read at once."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._name = quoted(os.fspath(path))
        self._model = read_model(os.path.expanduser(path))
        self._judge: Judge | None = None

    def judge(self, game: Game) -> Judge:
        if self._judge is None or self._judge.subject.game is not game:
            subject = Subject(game)
            if reason := subject.misfit(self._model):
                raise ModelError(f"The model {self._name} does not fit this game: it {reason}.")
            self._judge = Judge(subject, self._model)
        return self._judge

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_judge": None}


@lru_cache(maxsize=16)
def shipped_judge(game: Game) -> Judge | str:
    """If no model fits, a sentence that says so. Of those that do, the most specialised plays."""
    models = shipped_models(game.name) if game.name in game_names() else []
    if not models:
        return "Master has no model for this game, so it plays as hard."
    subject = Subject(game)

    def distance(model: Model) -> tuple[int, int]:
        return len({*subject.traits} - {*model.header.traits}), len(model.header.traits)

    nearest = min(models, key=distance)
    if reason := subject.misfit(nearest):
        return f"Master plays as hard here, since its model {reason}."
    return Judge(subject, nearest)


@cache
def shipped_models(game: str) -> list[Model]:
    package = find_box(game).package
    if not package or not (folder := files(package) / FOLDER).is_dir():
        return []
    models = []
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".npz"):
            with as_file(file) as path:
                models.append(read_model(path))
    return models
