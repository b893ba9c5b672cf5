"""Self-play in lots: some games of one set-up, and what their positions turned out worth."""

import gc
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from conjury.bots.core.self_play import PolicyPractice, Practice, PracticeGame
from conjury.bots.master.judge import Judge, Subject
from conjury.bots.master.model import Model
from conjury.bots.master.network import Floats
from conjury.bots.master.policy import Policy
from conjury.engine import Json, Rng
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError, OptionError

# Training deals have seeds from here up, so that none is met again in a match.
TRAINING_SEEDS = 1 << 62
_LAMBDA = 0.7  # of TD(lambda): how much a position learns from what came after the next one
_DUEL_SHARE = 0.7  # of varied games, those with the fewest players
_DRAWS = 20
_LESSON_SHARE = 0.25  # of a policy's decisions. Each costs several times the decision itself.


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
    return Subject(find_box(game).open(json.loads(options)))


@dataclass(frozen=True)
class Lessons:
    """By decision: a policy's `inputs` and `masks`, and what each move turned out worth."""

    inputs: NDArray[np.float16]
    masks: NDArray[np.int8]
    worths: Floats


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
    lessons: Lessons | None


def training_seeds(games: int, rng: Rng) -> list[int]:
    return [TRAINING_SEEDS + (rng.word() << 30 ^ rng.word()) for _ in range(games)]


def deal(subject: Subject, games: int, trust: float, rng: Rng) -> Practice:
    return Practice(subject.game, subject.assessor, training_seeds(games, rng), trust, rng)


@dataclass(frozen=True)
class LotJob:
    """All that a worker needs. A lot depends on this and its number, and on nothing else."""

    syllabus: Syllabus
    model: Model
    games: int
    trust: float
    seed: int

    def __call__(self, numbers: range) -> list[Lot]:
        with _collector_paused():
            return [self._play(seeded(self.seed << 64 | number + 1)) for number in numbers]

    def _play(self, rng: Rng) -> Lot:
        judge = Judge(self.syllabus.subject(rng), self.model)
        if judge.policy is not None and self.trust > 0:
            return self._by_policy(judge, judge.policy, rng)
        play, judged = deal(judge.subject, self.games, self.trust, rng), 0
        while (leaves := play.play_on()).seats:
            play.choose(judge.worths(leaves).tolist())
            judged += len(leaves.positions)
        return self._lot(judge, play.games, judged, None)

    def _by_policy(self, judge: Judge, policy: Policy, rng: Rng) -> Lot:
        seeds, share = training_seeds(self.games, rng), _LESSON_SHARE * min(1.0, self.trust)
        play = PolicyPractice(judge.subject.game, judge.assessor, seeds, share, rng)
        while (decisions := play.play_on()).count:
            play.choose(policy.choose(decisions))
        inputs, masks = policy.read(play.lessons)
        worths = np.zeros(masks.shape, np.float32)
        worths[masks > 0] = judge.worths(play.leaves)
        lessons = Lessons(inputs.clip(-100, 100).astype(np.float16), masks, worths)
        return self._lot(judge, play.games, 0, lessons if len(masks) else None)

    def _lot(
        self, judge: Judge, played: list[PracticeGame], judged: int, lessons: Lessons | None
    ) -> Lot:
        games = [game for game in played if game.positions]
        own = judge.inputs([position for game in games for position in game.positions])
        inputs = np.zeros((*own.shape[:-1], len(self.model.header.columns)), np.float16)
        inputs[..., judge.columns] = own.clip(-100, 100)
        targets = judge.chances(own) if games else np.zeros(own.shape[:2], np.float32)
        start = 0
        for game in games:
            end = start + len(game.positions)
            look_back(targets[start:end], judge.assessor.outcome(game.state))
            start = end
        return Lot(self.games, inputs, judge.tags, targets, judged, lessons)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """A lot keeps a thousand states alive, and looking through them takes a sixth of its time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def look_back(chances: Floats, outcome: list[float]) -> None:
    """Replace each of a game's estimates by a blend of the later ones and the outcome."""
    blend = np.array(outcome, np.float32)
    for estimate in chances[::-1]:
        earlier = (1 - _LAMBDA) * estimate + _LAMBDA * blend
        estimate[:], blend = blend, earlier
