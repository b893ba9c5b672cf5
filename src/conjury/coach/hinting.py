"""The best few moves for the seat to move, from its perspective alone."""

from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from math import inf
from time import perf_counter

from conjury.coach.trials import Trials, checked_effort, positive_number
from conjury.coach.weighing import Tally, candidates
from conjury.coach.wording import Wording
from conjury.engine import IllegalMove, Json, Perspective
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture

_ROUNDS = (100, 100, 200, *[300] * 7)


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
    deadline = inf if seconds is None else perf_counter() + positive_number(seconds, "seconds")
    trials = Trials(seen, seeded(seed), checked_effort(effort))
    wording = Wording(seen, cast or PlayerNames.numbered(seen.game.players, seat))
    advised = candidates(trials)
    field = advised + [move for move in legal if move not in advised and len(advised) < count]
    gestures = _distinct(field, wording)
    trials.prove(list(gestures))
    tally = Tally(trials, seat, list(gestures))
    ranked = tally.race(list(gestures), _ROUNDS, count, lambda: perf_counter() >= deadline)
    if trials.strategy.is_guess(trials.world):
        return list(_even_odds(tally, gestures, wording))[:count]
    found: list[Hint] = []
    ranked = _advised_first(tally, ranked, advised.__contains__)
    for move in ranked[:count]:
        chance, behind = tally.chance(move), tally.lead(ranked[0], move)
        # A move is never shown above one that is ranked before it, which noise alone could do.
        shown = min(chance.mean, found[-1].chance) if found else chance.mean
        as_good = behind.mean <= behind.margin
        found.append(_hint(gestures[move], wording, shown, chance.margin, as_good))
    return found


def _distinct(moves: list[int], wording: Wording) -> dict[int, Gesture]:
    """Two moves that read the same, such as taking either of two like cards, make one hint."""
    by_label: dict[str, tuple[int, Gesture]] = {}
    for move in moves:
        gesture = wording.completed(move)
        by_label.setdefault(wording.label(gesture), (move, gesture))
    return dict(by_label.values())


def _advised_first(tally: Tally, ranked: list[int], is_advised: Callable[[int], bool]) -> list[int]:
    """A move that the game thinks pointless passes the others only by more than noise."""
    best = next(filter(is_advised, ranked))

    def is_filler(move: int) -> bool:
        lead = tally.lead(move, best)
        return not is_advised(move) and lead.mean <= 1.5 * lead.margin

    ahead = ranked[: ranked.index(best)]
    return sorted(ranked, key=lambda move: move in ahead and is_filler(move))


def _even_odds(tally: Tally, gestures: dict[int, Gesture], wording: Wording) -> Iterator[Hint]:
    """In a pure guess any difference is noise, which a hint must not pass off as advice."""
    chances = [tally.chance(move) for move in gestures]
    mean = sum(chance.mean for chance in chances) / len(chances)
    for move in sorted(gestures):
        yield _hint(gestures[move], wording, mean, chances[0].margin, True)


def _hint(gesture: Gesture, wording: Wording, chance: float, margin: float, as_good: bool) -> Hint:
    label, line = wording.label(gesture), wording.line(gesture)
    moves, clicks = tuple(gesture.moves), tuple(gesture.clicks)
    return Hint(moves, clicks, label, line, round(chance, 4), round(margin, 4), as_good)
