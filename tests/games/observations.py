"""Holds a game's observations against its views, which are worked out by other code."""

from collections import Counter

import numpy as np

import conjury
from conjury.engine.core.rng import seeded


class Expected(Counter):
    """Numbers by the names that `Encoder.names` gives them, begun with those of every game."""

    def __init__(self, view, players):
        super().__init__()
        self.own, self.players = view["seat"], players
        self.add("seat", self.own)
        if view["asked"]:
            self.add("asked", self.seat(view["asked"]["seat"]))
            self.add("kind", view["asked"]["kind"])
        self.each("winners", map(self.seat, view["winners"]))

    def seat(self, seat):
        return None if seat is None else f"+{(seat - self.own) % self.players}".replace("+0", "you")

    def add(self, field, *labels, amount=1):
        if None not in labels:
            self[f"{field}[{', '.join(map(str, labels))}]" if labels else field] += amount

    def each(self, field, items, *labels):
        for item in items:
            self.add(field, *labels, item)


def observed(state, seat):
    """The numbers that are not 0, by name."""
    encoder = conjury.rl.encoder(state.game)
    pairs = zip(encoder.names(), encoder.observe(state, seat), strict=True)
    return {name: int(number) for name, number in pairs if number}


def check_against_views(game, expect, seeds, beyond_the_view=()):
    """Play random games, and return the fields that were ever in use."""
    encoder, fresh = conjury.rl.encoder(game), conjury.rl.encoder(game)
    names, used = encoder.names(), set()
    for seed in seeds:
        state, rng = game.start(seed), seeded(seed).fork()
        while not state.is_over():
            state.apply(rng.pick(state.legal_moves()))
            seat = (
                state.to_move() if rng.below(2) and not state.is_over() else rng.below(game.players)
            )
            numbers = encoder.observe(state, seat)
            found = {names[place]: int(numbers[place]) for place in np.flatnonzero(numbers)}
            used |= {name.partition("[")[0] for name in found}
            view = state.view(seat)
            expected = Expected(view, game.players)
            expect(expected, view)
            assert {
                name: number
                for name, number in found.items()
                if name.partition("[")[0] not in beyond_the_view
            } == {name: number for name, number in expected.items() if number}
            assert ((encoder.low <= numbers) & (numbers <= encoder.high)).all()
            if rng.below(4) == 0:
                twin = state.sample(seat, rng.word())
                assert np.array_equal(fresh.observe(twin, seat), numbers), "hidden cards show"
    return used


def field_names(game):
    return {field.name for field in conjury.rl.encoder(game).fields}
