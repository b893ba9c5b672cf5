"""Every set that passes the check plays to an end, and keeps the engine's promises."""

import random

import pytest

import conjury
from conjury.games.first_class.cardfile import COUNTED, KINDS
from conjury.games.first_class.rules.board import LADDER
from conjury.games.first_class.rules.cards import SYMBOLS
from conjury.testing import check_game, random_match

MODULES = ["A,G", "B,G", "A,B"]
DECK_KINDS = [*SYMBOLS, "coins", "endcard", "route", "contract", "celebrity", "postcard"]
CONDITIONS = [
    *["cars 2 of 0", "cars 3 of 4", "run 2 0", "both run 1 0", "conductors 1", "conductor 2"],
    *["mail 1", "tiles 1", "cities 2", "always", "celebrities and postcards 1"],
]


class Designer:
    """Any effect on any kind of card, with piles that are as small as the check allows."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.rows = []

    def part(self):
        rng = self.rng
        before, after = sorted(rng.sample(LADDER, 2))
        word = rng.choice(["car", "conductor", "conductors", "locomotive"])
        return rng.choice(
            [
                *[f"{word} {rng.choice([1, 1, 2, 3, 10])}"] * 4,
                *[f"upgrade {before}", "upgrade any", f"upgrade {before} to {after}"],
                *["endcard", "celebrity", "postcard"],
            ]
        )

    def effect(self):
        rng = self.rng
        payment = f"{rng.choice(['coins', 'points'])} {rng.choice([0, 1, 3, 999])}"
        effect = rng.choice([self.part(), self.part(), f"{self.part()} or {self.part()}", payment])
        return effect + f" per {rng.choice(list(COUNTED))}" * (rng.random() < 0.3)

    def effects(self):
        return "; ".join(self.effect() for _ in range(self.rng.randint(1, 2)))

    def add(self, kind, copies, module="base", deck=""):
        rng, shape = self.rng, KINDS[kind]
        bonuses = [f"bonus {self.effects()}", f"points 2 and bonus {self.effects()}"]
        cities = [rng.choice(["points 4", "none", *bonuses]) for _ in range(2)]
        effects = {
            "needed": self.effects(),
            "optional": rng.choice(["", self.effects()]),
            "cities": " | ".join(cities[: rng.randint(1, 2)]),
            "none": "",
        }
        self.rows.append(
            {
                "id": f"c{len(self.rows)}",
                "name": rng.choice(["", "Ünïcode <b>名"]),
                "kind": kind,
                "module": shape.only_in or module,
                "deck": deck,
                "copies": copies,
                "value": rng.choice([0, 2, 999]) if shape.has_value else "",
                "symbol": rng.choice(SYMBOLS) if shape.has_symbol else "",
                "condition": rng.choice(CONDITIONS) if shape.has_condition else "",
                "effects": effects[shape.effects],
            }
        )

    def design(self, players):
        for deck in (1, 2, 3):
            for _ in range(6):
                self.add(self.rng.choice(DECK_KINDS), 6, deck=deck)
            self.add("magician", self.rng.choice([0, 12]), deck=deck)
        least = {"start": 1, "mail": 2, "end": players + 1, "goody": 3, "baddy": 0, "tile": 0}
        for kind, copies in least.items():
            self.add(kind, copies)
            for _ in range(self.rng.randint(0, 2) * (kind != "start")):
                self.add(kind, self.rng.randint(1, 3))
        return self.rows


def generated(seed):
    players = 2 + seed % 3
    cards = Designer(seed).design(players)
    return conjury.load("first-class", players=players, modules=MODULES[seed // 3 % 3], cards=cards)


@pytest.mark.parametrize("seed", range(27 if conjury.COMPILED else 6))
def test_any_set_that_loads_plays_to_an_end(seed):
    game = generated(seed)
    state, bot = game.start(seed), conjury.bot("easy", seed)

    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))

    assert len(random_match(game, seed).state.view(None)["scorings"]) == 3 * game.players


@pytest.mark.parametrize("seed", range(100, 109 if conjury.COMPILED else 102))
def test_any_set_that_loads_keeps_the_engines_promises(seed):
    check_game(generated(seed), seeds=[seed], every=30)
