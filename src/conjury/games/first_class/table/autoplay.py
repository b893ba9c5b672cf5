"""Steps with one sensible outcome, which the page plays by itself."""

from collections import Counter
from collections.abc import Sequence

from conjury.games.first_class.rules.actions import Action, PickMail
from conjury.games.first_class.rules.moves import CAR, CITY, DONE
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table.hooks import ModuleTable

END_FOR_ME = "end-for-me"  # a preference of the page: do not stop to ask about coins
_MOST_POSITIONS = 60


def names_of(state: FirstClassState) -> list[str]:
    return [state.game.move_name(move) for move in state.legal_moves()]


def automatic(
    world: FirstClassState, modules: Sequence[ModuleTable], prefs: frozenset[str]
) -> list[str]:
    decision = world.decision
    assert decision is not None
    # Cashing a coin can always wait, since it is worth the same point at the end.
    moves = [move for move in names_of(world) if not move.startswith("cash")]
    if len(moves) == 1 and decision.kind != "turn":
        return moves
    if isinstance(decision, Action):
        return _only_course(world)
    if decision.kind == "scoring":
        return _plain_city(world, decision.seat, moves)
    if decision.kind == "wind-up" and END_FOR_ME in prefs:
        only_coins = world.legal_moves()[-1] < CAR
        return ["end"] if only_coins else []
    return next(filter(None, (module.automatic(world, decision.seat) for module in modules)), [])


def _plain_city(world: FirstClassState, seat: int, moves: list[str]) -> list[str]:
    """A city that pays only points loses nothing by paying first."""
    for move in moves:
        if move.startswith("city"):
            city = world.boards[seat].route[world.game.parse_move(move) - CITY]
            bonus = world.rules.cities[city].bonus
            if bonus is not None and not (bonus.parts or bonus.coins or bonus.per):
                return [move]
    return []


def _only_course(world: FirstClassState) -> list[str]:
    """The moves that finish the action, if every other way does the same or only less."""
    moves = [move for move in world.legal_moves() if move != DONE]
    courses = _courses(world)
    if courses is None:
        return [world.game.move_name(moves[0])] if len(moves) == 1 else []
    tallies = [Counter(course) for course in courses]
    best = [c for c, own in zip(courses, tallies, strict=True) if not any(own < t for t in tallies)]
    if len(best) > 1 and len(moves) > 1:
        return []
    return [world.game.move_name(move) for move in (best[0] if len(best) == 1 else moves)]


def _courses(world: FirstClassState) -> list[list[int]] | None:
    """Each different way to use the action up, or `None` if that is too far to see."""
    courses = []
    seen: set[tuple[int, ...]] = set()
    todo: list[tuple[FirstClassState, list[int]]] = [(world, [])]
    while todo:
        state, made = todo.pop()
        for move in state.legal_moves():
            course = [*made, move]
            if move == DONE or (key := tuple(sorted(course))) in seen:
                continue
            seen.add(key)
            after = state.clone()
            goes_on = continues(after, move)
            if len(seen) > _MOST_POSITIONS or isinstance(after.decision, PickMail):
                return None
            if goes_on:
                todo.append((after, course))
            else:
                courses.append(course)
    return courses


def continues(state: FirstClassState, move: int) -> bool:
    """Make a move inside an action, and say whether that same action asks for another."""
    before = state.decision
    state.apply(move)
    after = state.decision
    return (
        isinstance(before, Action)
        and isinstance(after, Action)
        and (before.seat, before.origin, before.card) == (after.seat, after.origin, after.card)
    )
