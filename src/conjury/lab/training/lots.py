"""Self-play in lots: some games of one set-up, and what their positions turned out worth."""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.self_play import Practice
from conjury.bots.master.judge import Judge, Subject
from conjury.bots.master.model import Model
from conjury.bots.master.network import Floats
from conjury.engine import Json, Rng
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError, OptionError

# Training deals have seeds from here up, so that none is met again in a match.
TRAINING_SEEDS = 1 << 62
_LAMBDA = 0.7  # of TD(lambda): how much a position learns from what came after the next one
_DUEL_SHARE = 0.7  # of varied games, those with the fewest players
_DRAWS = 20


@dataclass(frozen=True)
class Syllabus:
    """What to practise: a game with `options`. If it `is_varied`, the rest are drawn by lot."""

    game: str
    options: Json
    is_varied: bool = False

    def subject(self, rng: Rng) -> Subject:
        for _ in range(_DRAWS if self.is_varied else 0):
            with suppress(OptionError, CardFileError):  # what was drawn may not suit what is set
                return _subject(self.game, json.dumps(self._drawn(rng) | self.options))
        return _subject(self.game, json.dumps(self.options))

    def _drawn(self, rng: Rng) -> Json:
        box = find_box(self.game)
        players, high = box.players.low, box.players.high
        if players < high and rng.fraction() >= _DUEL_SHARE:
            players += 1 + min(rng.below(high - players), rng.below(high - players + 1))
        players = self.options.get("players", players)
        return {"players": players, **(box.variety(players, rng) if box.variety else {})}


@lru_cache(maxsize=64)
def _subject(game: str, options: str) -> Subject:
    given = json.loads(options)
    return Subject(find_box(game).open(given), is_shipped="cards" not in given)


@dataclass(frozen=True)
class Lot:
    """`inputs` and `tags` are as the network takes them, and `targets` by position and seat.

    `leaves` is how many positions were judged on the way, to choose moves.
    """

    games: int
    inputs: NDArray[np.float16]
    tags: Floats
    targets: Floats
    leaves: int


def deal(subject: Subject, games: int, trust: float, rng: Rng) -> Practice:
    seeds = [TRAINING_SEEDS + (rng.word() << 30 ^ rng.word()) for _ in range(games)]
    return Practice(subject.game, subject.assessor, seeds, trust, rng)


@dataclass(frozen=True)
class LotJob:
    """All that a worker needs. A lot depends on this and its number, and on nothing else."""

    syllabus: Syllabus
    model: Model
    games: int
    trust: float
    seed: int

    def __call__(self, numbers: range) -> list[Lot]:
        return [self._play(seeded(self.seed << 64 | number + 1)) for number in numbers]

    def _play(self, rng: Rng) -> Lot:
        judge = Judge(self.syllabus.subject(rng), self.model)
        play, judged = deal(judge.subject, self.games, self.trust, rng), 0
        while (leaves := play.play_on()).seats:
            play.choose(judge.worths(leaves).tolist())
            judged += len(leaves.positions)
        games = [game for game in play.games if game.positions]
        own = judge.inputs([position for game in games for position in game.positions])
        inputs = np.zeros((*own.shape[:-1], len(self.model.header.columns)), np.float16)
        inputs[..., judge.columns] = own.clip(-100, 100)
        targets = judge.chances(own) if games else np.zeros(own.shape[:2], np.float32)
        start = 0
        for game in games:
            end = start + len(game.positions)
            look_back(targets[start:end], judge.assessor.outcome(game.state))
            start = end
        return Lot(self.games, inputs, judge.tags, targets, judged)


def look_back(chances: Floats, outcome: list[float]) -> None:
    """Replace each of a game's estimates by a blend of the later ones and the outcome."""
    blend = np.array(outcome, np.float32)
    for estimate in chances[::-1]:
        earlier = (1 - _LAMBDA) * estimate + _LAMBDA * blend
        estimate[:], blend = blend, earlier
