"""Positions for First Class that read like situations at the table."""

from functools import cache

import pytest

import conjury
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.games.first_class.editions import shipped_rows
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.web.board.renderer import renderer_of
from conjury.testing import choices, play

NO_COINS = [0, 0, 0]
NAMES = ["Ada", "Bo", "Cleo", "Dev"]


@cache
def load(players=2, modules="A,G", edition=None):
    return conjury.load("first-class", players=players, modules=modules, edition=edition)


def rows():
    return shipped_rows()


def edited(changes, players=2, modules="A,G"):
    """The game with some cells changed: `changes` maps a card's id to its new cells."""
    cards = [{**row, **changes.get(row["id"], {})} for row in rows()]
    return conjury.load("first-class", players=players, modules=modules, cards=cards)


def edited_box(changes, players=2, modules="A,G"):
    cards = [{**row, **changes.get(row["id"], {})} for row in shipped_rows("box")]
    return conjury.load("first-class", players=players, modules=modules, cards=cards)


def table(
    *cards, players=2, modules="A,G", game=None, me=None, boards=(), seed=1, round=1, **arrange
):
    """Seat 0 is to move after the draft, with `cards` first on display and nobody holding coins."""
    game = game or load(players, modules)
    given = list(boards) or [me or {}]
    given += [{}] * (game.players - len(given))
    decks = [[], [], []]
    decks[(round - 1) // 2] = list(cards)
    position = {
        "first": 0,
        "drafted": [],
        "round": round,
        "decks": decks,
        "boards": [{"coins": NO_COINS, **board} for board in given],
    }
    return game.start(seed, {**position, **arrange})


def box_table(*cards, players=2, modules="A,G", **position):
    return table(*cards, game=load(players, modules, "box"), **position)


def with_effects(effects, kind="car", **position):
    """Seat 0 has just taken a card with these effects."""
    game = edited({"car-1a": {"effects": effects, "kind": kind}})
    state = table("car-1a", game=game, **position)
    take(state, "car-1a")
    return state


def slot_of(state, card):
    for row, cards in enumerate(state.view(None)["display"]):
        if card in cards:
            return f"{row} {cards.index(card)}"
    raise AssertionError(f"{card} is not on display")


def take(state, card, *moves):
    return play(state, f"take {slot_of(state, card)}", *moves)


def refuse(state, card, *moves):
    return play(state, f"refuse {slot_of(state, card)}", *moves)


def idle(state, turns=1):
    """Turns that change no board: the last card on display is refused, and its upgrade unused."""
    for _ in range(turns):
        play(state, max(move for move in choices(state) if move.startswith("refuse")))
        if "done" in choices(state):
            play(state, "done")
        play(state, "end")


def board(state, seat=0):
    return state.view(seat)["boards"][seat]


def cars(state, seat=0):
    return [train["cars"] for train in board(state, seat)["trains"]]


def conductors(state, seat=0):
    return [train["conductor"] for train in board(state, seat)["trains"]]


def asked(state):
    return state.to_move(), state.view(None)["asked"]["kind"]


def moves_like(state, verb):
    return {move for move in choices(state) if move.split()[0] == verb}


def refused(state, move):
    """The reason why a move is illegal."""
    with pytest.raises(conjury.IllegalMove) as error:
        state.play(move)
    return str(error.value)


def offer(state, *prefs):
    seat = state.to_move()
    cast = PlayerNames(NAMES, seat)
    return BOX.presenter(state.game).offer(
        state.seen_by(seat), state.view(seat), cast, frozenset(prefs)
    )


@cache
def _renderer(game):
    return renderer_of(loaded_game_of(game))


def board_html(state, cast):
    return str(_renderer(state.game).board(state.view(cast.me), cast))
