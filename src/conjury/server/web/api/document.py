"""A table's JSON document: all that one seat may know of it."""

from struct import unpack
from typing import NamedTuple
from weakref import WeakKeyDictionary

from conjury.engine import Json
from conjury.engine.records import seed_hash
from conjury.server.model import compact
from conjury.server.tables.position import Position
from conjury.server.tables.table import Table
from conjury.server.threads import LONG_DOCUMENTS, LONG_GAME_BYTES, in_thread


class _EncodedEvents(NamedTuple):
    """The events of the first `moves` stored moves, the last of which is `last`."""

    moves: int = 0
    last: object = None
    text: str = ""


_encoded: WeakKeyDictionary[Table, dict[int | None, _EncodedEvents]] = WeakKeyDictionary()


def facts_of(table: Table, seat: int | None, observed: bool = False) -> str:
    """The document without its events, which change only when this does."""
    position, game = table.position, table.loaded.game
    waiting = position.standing.waiting
    is_asked = seat is not None and seat == position.to_move
    facts = {
        "id": table.id,
        "game": game.name,
        "options": game.options,
        "seat": seat,
        "seats": [vars(sitter) for sitter in position.seats],
        "ply": position.ply,
        "to_move": position.to_move,
        "legal_moves": [game.move_name(m) for m in position.state.legal_moves() if is_asked],
        "view": position.state.view(None if waiting else seat),
        "over": position.over,
        "result": position.standing.result,
        "seed_hash": seed_hash(int(table.setup.seed)),
        "seed": table.setup.seed if position.over else None,
        "chosen_seed": table.setup.chosen_seed,
        "hints": table.allows_hints,
        "clock": table.setup.clock,
        "deadline": table.deadline(position),
        "patient": table.setup.patient,
        "server_passes": table.setup.server_passes,
        "bot_note": table.bot_note or None,
        "trouble": position.problem or table.trouble or None,
    }
    return compact(facts | _observation(table, seat) if observed else facts)


def _observation(table: Table, seat: int | None) -> Json:
    """What the environments would give the seat, once the game has begun."""
    position, observer = table.position, table.loaded.observer
    if seat is None or position.standing.waiting:
        return {"observation": None, "action_mask": None, "legal_actions": []}
    state, is_asked = position.state, seat == position.to_move
    return {
        "observation": unpack(f"<{observer.size}h", observer.write(state, seat)),
        "action_mask": list(observer.mask(state, seat) if is_asked else bytes(observer.move_count)),
        "legal_actions": state.legal_moves() if is_asked else [],
    }


async def document(table: Table, seat: int | None, facts: str = "") -> str:
    """The table as it is when this is called. Each event is encoded only once for a seat."""
    facts, position = facts or facts_of(table, seat), table.position
    if position.standing.waiting:
        return f'{facts[:-1]},"events":[]}}'
    by_seat = _encoded.setdefault(table, {})

    def complete() -> str:
        known = _still_true(by_seat.get(seat), position)
        moves = position.entries[known.moves :]
        later = (compact([event.seen_by(seat) for event in move.events()])[1:-1] for move in moves)
        text = ",".join(filter(None, [known.text, *later]))
        by_seat[seat] = _EncodedEvents(len(position.entries), position.entries[-1], text)
        return f'{facts[:-1]},"events":[{text}]}}'

    known = _still_true(by_seat.get(seat), position)
    size = len(known.text) + sum(len(move.told) for move in position.entries[known.moves :])
    return await in_thread(complete, size, LONG_DOCUMENTS) if size > LONG_GAME_BYTES else complete()


def _still_true(known: _EncodedEvents | None, position: Position) -> _EncodedEvents:
    """What was encoded before, unless a move of it has been taken back."""
    entries = position.entries
    if known and known.moves <= len(entries) and entries[known.moves - 1] is known.last:
        return known
    return _EncodedEvents()
