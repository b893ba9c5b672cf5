"""Positions fixed by `arrange`, for tests, lessons and puzzles.

| key | meaning |
| --- | --- |
| `first` | the start player |
| `decks`, `end_cards` | the top cards of those piles; `decks` is three lists |
| `drafted` | a game-end card for each seat, or `[]` for none; either skips the draft |
| `round` | the round to begin with; its display is the top of its deck |
| `scoring` | 2, 4 or 6, to begin with the scoring phase after that round |
| `boards` | a dict for each seat, with the keys below |

A board takes `upper` and `lower` (car values, front first), `conductors` (two places), `mail` (the
placed mail cars), `route` (route cards), `locomotive`, `coins` (three columns), `points`, `pile`
and `end_cards`. Modules add keys of both sorts: see their `arrange_keys` and `board_keys`.
"""

from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.first_class.rules.board import (
    CARS_BEFORE_MAIL,
    COLUMNS,
    FROM_CARDS,
    LADDER,
    MOST_CARS,
    ROOM,
    TILE_PLACE,
    TRAINS,
    Train,
)
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.draft import BeginGame
from conjury.games.first_class.rules.moves import DISPLAY
from conjury.games.first_class.rules.state import ROUNDS, FirstClassState

_KEYS = ("first", "decks", "end_cards", "drafted", "round", "scoring", "boards")
_BOARD_KEYS = (
    *(*TRAINS, "conductors", "mail", "route", "locomotive"),
    *("coins", "points", "pile", "end_cards"),
)
_MOST_POINTS = 9999


def arrange_position(state: FirstClassState, given: Arrangement) -> BeginGame:
    """Change a state that is freshly shuffled, and return the step that opens it."""
    players, ids = len(state.boards), state.rules.ids
    module_keys = [key for module in state.modules for key in module.arrange_keys()]
    given.allow(*_KEYS, *module_keys, *state.rules.absent_keys)
    for key, letter in state.rules.absent_keys.items():
        if given.items(key):
            raise OptionError(f"arrange.{key} needs module {letter}, which is not in play.")
    if (first := given.number("first", 0, players - 1)) is not None:
        state.first = first
    scoring = given.number("scoring", 2, ROUNDS)
    if scoring is not None and scoring % 2:
        raise OptionError(f"arrange.scoring must be 2, 4 or 6, not {scoring}.")
    state.round = scoring or given.number("round", 1, ROUNDS) or 1

    pool = [card for deck in state.decks for card in deck]
    tops = given.card_lists("decks", len(state.decks), pool, ids, partial=True)
    tops = tops or [[] for _ in state.decks]
    for seat, board in enumerate(given.parts("boards", players) or []):
        _arrange_board(state, seat, board, pool)
    _stack_decks(state, tops, pool, state.round + (scoring is not None))

    drafted = given.cards("drafted", state.end_pile, ids)
    if drafted and len(drafted) != players:
        raise OptionError(f"arrange.drafted needs {players} entries or none, not {len(drafted)}.")
    state.drafted = drafted or state.drafted
    top = given.cards("end_cards", state.end_pile, ids) or []
    state.end_pile = top + state.end_pile
    state.stacked = len(top)
    if drafted is None and len(state.end_pile) <= players:
        raise OptionError("arrange leaves too few game-end cards for the draft.")
    for module in state.modules:
        module.arrange(state, given)
    return BeginGame(drafted is None, scoring is not None)


def _stack_decks(
    state: FirstClassState, tops: list[list[int]], pool: list[int], next_round: int
) -> None:
    """A deck that has lost too many cards to the arrangement borrows what the others can spare."""
    cards = state.rules.cards
    needs = [0] * len(tops)
    for number in range(next_round, ROUNDS + 1):
        needs[(number - 1) // 2] += DISPLAY
    decks = [top + [c for c in pool if cards[c].deck == n + 1] for n, top in enumerate(tops)]
    for deck, need in zip(decks, needs, strict=True):
        for lender, top, own_need in zip(decks, tops, needs, strict=True):
            while len(deck) < need and len(lender) > max(own_need, len(top)):
                deck.append(lender.pop())
        if len(deck) < need:
            raise OptionError("arrange leaves too few cards in the decks to deal every round.")
    state.decks = decks


def _arrange_board(state: FirstClassState, seat: int, given: Arrangement, pool: list[int]) -> None:
    board, rules = state.boards[seat], state.rules
    given.allow(*_BOARD_KEYS, *(key for module in state.modules for key in module.board_keys()))
    board.upper, board.lower = (_train(given, name) for name in TRAINS)
    unused = board.mail.copy()
    mail = given.cards("mail", unused, rules.ids) or []
    places = given.numbers("conductors", 2, 0, TILE_PLACE) or [0, 0]
    for train, place in zip((board.upper, board.lower), places, strict=True):
        if train.cars >= CARS_BEFORE_MAIL:
            train.mail = (mail or unused).pop(0)
        if train.cars == MOST_CARS and state.tiles:
            train.tile, state.tiles = state.tiles[0], state.tiles[1:]
        if place > train.last_place():
            raise OptionError(f"arrange: a conductor at place {place} is beyond its train.")
        train.conductor = place
        state.arrivals += place == TILE_PLACE
    if mail:
        raise OptionError("arrange: only a train of five cars or more has a mail car.")
    board.mail = unused

    routes = given.cards("route", pool, rules.ids) or []
    for card in routes:
        if not rules.cities_on[card]:
            raise OptionError(f"arrange: {quoted(rules.ids[card])} is not a route card.")
        board.route = board.route + rules.cities_on[card]
    board.locomotive = given.number("locomotive", 0, len(board.route)) or 0
    board.pile = routes + (given.cards("pile", pool, rules.ids) or [])
    board.end_cards = given.cards("end_cards", state.end_pile, rules.ids) or []
    board.score(given.number("points", 0, _MOST_POINTS) or 0, FROM_CARDS)
    if coins := given.items("coins", len(COLUMNS)):
        board.left, board.middle, board.right = (
            whole_number(number, f"arrange: the coins in the {column} column", 0, room)
            for number, column, room in zip(coins, COLUMNS, ROOM, strict=True)
        )
    for module in state.modules:
        module.arrange_board(state, seat, given, pool)


def _train(given: Arrangement, name: str) -> Train:
    items = given.items(name)
    values = [0] if items is None else [whole_number(v, "arrange: a car", 0) for v in items]
    in_order = values == sorted(values, reverse=True)
    if not (0 < len(values) <= MOST_CARS and in_order and set(values) <= set(LADDER)):
        raise OptionError(
            f"arrange: the {name} train must be 1 to {MOST_CARS} values out of {LADDER}, "
            f"none above the one before it, not {quoted(values)}."
        )
    train = Train(0, 0, 0, NO_CARD, NO_CARD)
    for value in values:
        train.add_car(LADDER.index(value))
    return train
