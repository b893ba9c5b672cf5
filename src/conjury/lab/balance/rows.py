"""A row for each game, as the columns that a worker sends back."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from conjury.lab.balance.measures import Measures, Values
from conjury.lab.balance.playing import Lineup, PlayedGame

# A column of text is a list, and one of numbers an array.
Columns = dict[str, Any]


def columns_of(
    measures: Measures, players: Lineup, games: Sequence[PlayedGame], values: Values
) -> Columns:
    seats = range(measures.game.players)
    scores = np.array([game.scores for game in games], np.int64)
    wins = np.array([game.wins for game in games], np.float64)
    seatings = [players.seating(game.seed) for game in games]
    columns: Columns = {
        "seed": np.array([game.seed for game in games], np.int64),
        "first": np.array([game.watch.first for game in games], np.int64),
        "length": values.spreads["length"],
        "ending": [game.ending for game in games],
        **{f"bot_{seat}": [seating[seat] for seating in seatings] for seat in seats},
        **{f"score_{seat}": scores[:, seat] for seat in seats},
        **{f"win_{seat}": wins[:, seat] for seat in seats},
    }
    if measures.items:
        columns |= _luck(measures, games)
    for place, (family, item) in enumerate(measures.items):
        columns[f"used.{family.id}.{item.id}"] = values.used[:, place].astype(np.int32)
    return columns


def _luck(measures: Measures, games: Sequence[PlayedGame]) -> Columns:
    """The ids of what chance gave each seat, with " | " between one draw and the next."""
    names = [""] * measures.survey.size
    # The smallest item names a number, so that a card is not called by its group's id.
    for _, item in sorted(measures.items, key=lambda pair: -len(pair[1].numbers)):
        for number in item.numbers:
            names[number] = item.id
    columns: list[list[str]] = [[] for _ in range(measures.game.players)]
    for game in games:
        draws: list[list[str]] = [[] for _ in columns]
        for draw in game.watch.draws:
            draws[draw.seat].append(" ".join([names[card] for card in draw.cards]))
        for column, own in zip(columns, draws, strict=True):
            column.append(" | ".join(filter(None, own)))
    return {f"dealt_{seat}": column for seat, column in enumerate(columns)}
