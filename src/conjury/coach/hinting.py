"""The best few moves for the seat to move, from its perspective alone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from math import inf
from statistics import fmean
from time import perf_counter

from conjury.coach.comparison import MoveComparison
from conjury.coach.move_words import MoveWords
from conjury.coach.playouts import Playouts, checked_effort
from conjury.engine import IllegalMove, Json, Perspective
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OutOfTime
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture

_ROUNDS = (100, 100, 200, *[300] * 7)
_UNRATED = "There was no time to rate this move, so its chance is only an even share."


@dataclass(frozen=True)
class Hint:
    """One whole gesture. `margin` is the sampling error of `chance`, at 95%.

    `as_good` says that the search cannot tell it from the first hint.
    """

    moves: tuple[str, ...]
    clicks: tuple[str, ...]
    label: str
    line: str
    chance: float
    margin: float
    as_good: bool

    def to_json(self) -> Json:
        return {**asdict(self), "moves": list(self.moves), "clicks": list(self.clicks)}


def hints(
    seen: Perspective,
    cast: PlayerNames | None = None,
    *,
    seed: int = 0,
    count: int = 3,
    seconds: float | None = None,
    effort: float = 1.0,
) -> list[Hint]:
    """Up to `count` hints, best first. They repeat exactly, unless `seconds` cuts them short."""
    seat, legal = seen.seat, seen.legal_moves()
    if seat is None or not legal:
        raise IllegalMove("This seat is not to move, so there is nothing to hint at.")
    count = whole_number(count, "count", 1)
    limit = inf if seconds is None else positive_number(seconds, "seconds")
    deadline = Deadline(limit, clock=perf_counter)
    playouts = Playouts(seen, seeded(seed), checked_effort(effort), deadline)
    words = MoveWords(seen, cast or PlayerNames.numbered(seen.game.players, seat))
    advised = playouts.candidates()
    field = advised + [move for move in legal if move not in advised and len(advised) < count]
    gestures = _distinct(field, words)
    playouts.prove(list(gestures))
    compared = MoveComparison(playouts, list(gestures))
    with suppress(OutOfTime):
        compared.race(_ROUNDS, count)
    if not compared.is_measured():
        first_few = list(gestures.values())[:count]
        unrated = [_hint(each, words, playouts.even_share, 1.0, True) for each in first_few]
        return [replace(hint, line=f"{hint.line} {_UNRATED}") for hint in unrated]
    if playouts.strategy.is_guess(playouts.world):
        # In a pure guess any difference is noise, which a hint must not pass off as advice.
        chances = [compared.chance(move) for move in gestures]
        mean, margin = fmean(chance.mean for chance in chances), chances[0].margin
        return [_hint(gestures[m], words, mean, margin, True) for m in sorted(gestures)[:count]]
    found: list[Hint] = []
    ranked = _advised_first(compared, advised.__contains__)
    for move in ranked[:count]:
        chance, behind = compared.chance(move), compared.lead(ranked[0], move)
        # A move is never shown above one that is ranked before it, which noise alone could do.
        shown = min(chance.mean, found[-1].chance) if found else chance.mean
        as_good = behind.mean <= behind.margin
        found.append(_hint(gestures[move], words, shown, chance.margin, as_good))
    return found


def _distinct(moves: list[int], words: MoveWords) -> dict[int, Gesture]:
    """Two moves that read the same, such as taking either of two like cards, make one hint."""
    by_label: dict[str, tuple[int, Gesture]] = {}
    for move in moves:
        gesture = words.completed(move)
        by_label.setdefault(words.label(gesture), (move, gesture))
    return dict(by_label.values())


def _advised_first(compared: MoveComparison, is_advised: Callable[[int], bool]) -> list[int]:
    """A move that the game thinks pointless passes the others only by more than noise."""
    ranked = compared.ranking()
    best = next(filter(is_advised, ranked))

    def is_filler(move: int) -> bool:
        lead = compared.lead(move, best)
        return not is_advised(move) and lead.mean <= 1.5 * lead.margin

    ahead = ranked[: ranked.index(best)]
    return sorted(ranked, key=lambda move: move in ahead and is_filler(move))


def _hint(gesture: Gesture, words: MoveWords, chance: float, margin: float, as_good: bool) -> Hint:
    label, line = words.label(gesture), words.line(gesture)
    moves, clicks = tuple(gesture.moves), tuple(gesture.clicks)
    return Hint(moves, clicks, label, line, round(chance, 4), round(margin, 4), as_good)
