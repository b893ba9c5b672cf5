"""Card sets with a known answer, and short ways to a report."""

import conjury
from conjury.lab.balance import Simulation

BASE_CLAIM = {
    "factions": ["goblin", "knight", "undead", "dwarf", "doppelganger"],
    "artifacts": False,
}
DOOM = {"id": "doom", "name": "Doom", "kind": "blast", "copies": 4}
DOOM |= {"target": "chosen", "effects": "damage 20"}
TYRANT = {"kind": "card", "faction": "doppelganger", "value": 99, "copies": 2}
JACKPOT = {"id": "jackpot", "name": "Jackpot", "kind": "coins", "module": "base", "deck": 1}
JACKPOT |= {"copies": 1, "effects": "points 200"}


def with_cards(game, *rows, **options):
    """The default set's rows, and these."""
    return [*conjury.load(game, **options).card_rows, *rows]


def report(game, games, seed=0, *, bots="medium", against=None, rows=None, workers=1, **options):
    rules = conjury.load(game, **options)
    return Simulation(rules, games, seed, bots=bots, against=against).run(workers, rows=rows)


def items(figures, family):
    (found,) = [each for each in figures.families if each.id == family]
    return {item.id: item for item in found.items}
