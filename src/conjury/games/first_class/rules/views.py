"""What a seat sees, built from an allow-list."""

from __future__ import annotations

from conjury.engine import Json
from conjury.games.first_class.rules.actions import action_at_hand
from conjury.games.first_class.rules.board import SOURCES, TRAINS
from conjury.games.first_class.rules.cards import NO_CARD, SYMBOLS
from conjury.games.first_class.rules.knowledge import holds_packet, passed_on
from conjury.games.first_class.rules.moves import ROWS, SLOTS
from conjury.games.first_class.rules.scoring import final_points, multiplier
from conjury.games.first_class.rules.state import NOBODY, RACE_PRIZES, FirstClassState


def view_of(state: FirstClassState, seat: int) -> Json:
    display = [state.name(card) for card in state.display]
    action = action_at_hand(state)
    view: Json = {
        "phase": state.phase,
        "round": state.round,
        "turns_done": state.turns_done,
        "first": state.first,
        "active": state.active,
        "tile_holder": None if state.tile_holder == NOBODY else state.tile_holder,
        "display": [display[row * SLOTS : (row + 1) * SLOTS] for row in range(ROWS)],
        "offer": state.names(state.offer),
        "deck_sizes": [len(deck) for deck in state.decks],
        "end_pile_size": len(state.end_pile),
        "thrown": state.names(state.thrown),
        "tiles": state.names(state.tiles),
        "prizes": RACE_PRIZES[state.arrivals :],
        "packet": state.names(state.packet) if holds_packet(state, seat) else [],
        "packet_size": len(state.packet),
        "passed": state.names(passed_on(state, seat)),
        "action": None if action is None else action.describe(state),
        "bonuses": state.names(state.bonuses),
        "mail_due": TRAINS[state.mail_due] if state.mail_due >= 0 else None,
        "scores": state.scores(),
        "boards": [_board(state, owner, seat) for owner in range(len(state.boards))],
        "scorings": [_scoring(line) for line in state.scorings],
    }
    for module in state.modules:
        module.show(state, seat, view)
    return view


def _board(state: FirstClassState, owner: int, seat: int) -> Json:
    board = state.boards[owner]
    open_draft = owner == seat or state.phase == "over"
    symbols = range(len(SYMBOLS))
    return {
        "points": board.points,
        "earned": {SOURCES[source]: board.earned[source] for source in range(len(SOURCES))},
        "trains": [_train(state, owner, side) for side in range(2)],
        "route": [_city(state, owner, city) for city in range(len(board.route))],
        "locomotive": board.locomotive,
        "coins": [board.left, board.middle, board.right],
        "mail": state.names(board.mail),
        "pile": state.names(board.pile),
        "end_cards": state.names(board.end_cards),
        "has_drafted": state.drafted[owner] != NO_CARD,
        "drafted": state.name(state.drafted[owner]) if open_draft else None,
        "collected": {SYMBOLS[n]: state.collected(owner, n) for n in symbols},
        "multipliers": {SYMBOLS[n]: multiplier(state, owner, n, open_draft) for n in symbols},
        "final": final_points(state, owner, open_draft),
    }


def _train(state: FirstClassState, owner: int, side: int) -> Json:
    train = state.boards[owner].train(side)
    return {
        "cars": train.values(),
        "conductor": train.conductor,
        "mail": state.name(train.mail),
        "tile": state.name(train.tile),
        "worth": state.train_points(owner, side),
    }


def _city(state: FirstClassState, owner: int, place: int) -> Json:
    board = state.boards[owner]
    city = state.rules.cities[board.route[place]]
    bonus = city.bonus
    collecting = state.phase == "scoring" and state.active == owner and place < board.locomotive
    return {
        "points": city.points,
        "bonus": None if bonus is None else bonus.notation,
        "pays": state.payments(owner, place),
        "owed": state.still_owed(owner, place) if collecting else 0,
    }


def _scoring(line: list[int]) -> Json:
    number, seat, before, upper, lower, after = line
    other = after - before - upper - lower
    return {"round": number, "seat": seat, "upper": upper, "lower": lower, "other": other}
