"""How much of an action a seat could use, found by trying its parts in every order."""

from typing import NamedTuple

from conjury.games.first_class.rules.actions import Action, PickMail, new_action
from conjury.games.first_class.rules.cards import NO_CARD, Effects
from conjury.games.first_class.rules.moves import DONE
from conjury.games.first_class.rules.parts import Either, best_fit
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table.effects import gathered

_MOST_POSITIONS = 300


class Usable(NamedTuple):
    """Effects in the card file's notation. `lost` is empty also if that is too far to see."""

    gained: str
    lost: str


def is_useful(state: FirstClassState, seat: int, effects: Effects) -> bool:
    effects = state.gives(seat, effects)
    moves: list[int] = []
    for part in effects.parts:
        part.add_moves(state, seat, moves)
    return bool(moves or effects.coins or effects.points)


def usable(state: FirstClassState, seat: int, effects: Effects, reduced: bool = False) -> Usable:
    """The most that the effects would give now. The one part that a reduction takes is not lost."""
    effects = state.gives(seat, effects)
    action = new_action(state.rules, seat, effects.parts, "", NO_CARD, reduced)
    used, left = _fullest_use(state, action)
    spare = state.boards[seat].clone().store(effects.coins)
    paid = {"coins": effects.coins - spare, "points": effects.points + spare}
    gained = [gathered(used), *(f"{word} {amount}" for word, amount in paid.items() if amount)]
    lost = gathered(left) if len(left) > action.reduced else ""
    return Usable("; ".join(filter(None, gained)), lost)


def _fullest_use(state: FirstClassState, action: Action) -> tuple[list[str], list[str]]:
    """The parts used and those left, in the order of moves that leaves fewest."""
    best: tuple[list[str], list[str]] | None = None
    seen: set[tuple[int, ...]] = set()
    todo: list[tuple[FirstClassState, Action, list[int], list[str]]] = [(state, action, [], [])]
    while todo:
        state, action, made, used = todo.pop()
        if made:
            if best and len(seen) > _MOST_POSITIONS:
                return best[0], []
            part = action.parts[best_fit(state, action.parts, made[-1])]
            part = part.spent_by(state, made[-1]) if isinstance(part, Either) else part
            used = [*used, part.notation()]
            state, action = _after(state, action, made[-1])
        moves = [move for move in action.moves(state) if move != DONE]
        if not moves and (best is None or len(action.parts) < len(best[1])):
            best = used, [part.notation() for part in action.parts]
            if len(action.parts) <= action.reduced:
                break
        for move in reversed(moves):
            if (key := tuple(sorted([*made, move]))) not in seen:
                seen.add(key)
                todo.append((state, action, [*made, move], used))
    assert best is not None
    return best


def _after(state: FirstClassState, action: Action, move: int) -> tuple[FirstClassState, Action]:
    """A copy of the state after one move of the action, and what is left of that."""
    twin = state.clone()
    twin.steps = []
    action.apply(twin, move)
    if twin.mail_due >= 0:  # every mail car lengthens the train alike
        pick = PickMail(action.seat)
        pick.apply(twin, pick.moves(twin)[0])
    rest = twin.steps[0]
    assert isinstance(rest, Action)
    return twin, rest
