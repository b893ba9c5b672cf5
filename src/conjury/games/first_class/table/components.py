"""All that a printed game needs: the set's cards, each player's supply, and the modules' pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from conjury.cardfiles.design import Design
from conjury.engine import Json
from conjury.engine.wording import listed
from conjury.games.first_class.rules.board import COLUMNS, LADDER, MOST_CARS, ROOM, TRAINS
from conjury.games.first_class.rules.cards import BASE, FirstClassCard
from conjury.games.first_class.table.hooks import ModuleTable, PrintedPiece
from conjury.games.first_class.table.prints import piece_design

_FOR_EACH_PLAYER = ("mail", "start")


def components(
    modules: Mapping[str, ModuleTable],
    most_players: int,
    cards: Sequence[tuple[FirstClassCard, Design]],
    options: Json,
) -> list[Design]:
    """A set with no starting route is a few cards to add to a game, and gets nothing more."""
    players, letters = options.get("players", most_players), options.get("modules", modules)
    chosen = [(card, design) for card, design in cards if card.module in (BASE, *letters)]
    if not any(card.kind == "start" and card.copies for card, _ in chosen):
        return [design for _, design in chosen]
    printed = [
        replace(design, copies=card.copies * players) if card.kind in _FOR_EACH_PLAYER else design
        for card, design in chosen
    ]
    printed += [piece_design(piece, BASE) for piece in _supply(players)]
    kinds = {card.kind for card, _ in chosen if card.copies}
    for letter, module in modules.items():
        if kinds & module.lexicon.kinds.keys():
            printed += [piece_design(piece, letter) for piece in module.printed_pieces(players)]
    return printed


def _supply(players: int) -> list[PrintedPiece]:
    return [
        PrintedPiece(
            title="Car",
            text=f"Mark its value with a paper clip or a cube: {listed(map(str, LADDER), 'or')}.",
            copies=players * len(TRAINS) * MOST_CARS,
            colour="car",
            emblem="wagon",
            ladder=LADDER,
        ),
        PrintedPiece(
            title="Coin columns",
            text=f"Left ({ROOM[0]}): a new car. Middle ({ROOM[1]}): a conductor or locomotive "
            f"step. Right ({ROOM[2]}): any upgrade. Any coin: 1 point. Any four: a game-end card.",
            copies=players,
            colour="coins",
            columns=list(zip(COLUMNS, ROOM, strict=True)),
        ),
        PrintedPiece(
            title="Start player",
            text="Take 2 coins, and start the next round. Two seats on: a new car. "
            "Three seats on: a new car, or an upgrade from 0 to 1.",
            emblem="first",
        ),
        PrintedPiece(
            title="Conductors' race",
            text="The first three conductors to reach place 10 score 20, 10 and 5 points.",
            colour="conductor",
            emblem="conductors",
        ),
        PrintedPiece(
            title="You also need",
            text=f"For each player: 3 pawns, for two conductors and a locomotive, {sum(ROOM)} "
            "coins, and some cubes as markers. Keep the score on paper.",
            emblem="crown",
        ),
    ]
