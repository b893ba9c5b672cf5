"""Whether `conjury tune` repairs cards that were made too strong or too weak on purpose.

python -m benchmarks.fixes [--games 60000] [--only CARD] [--workers N]

Each plant goes into the revised deck of Wands by itself. The search has its default settings, and
is not told of the plant. A plant is repaired if the search proposes an edit of that card, and on
seeds that the search never played the card's effect is then within 3 points of nothing, or within
a third of its planted size.
"""

import argparse

import conjury
from benchmarks.tables import print_head, print_row, print_setup, verdict
from conjury.lab.balance import Simulation
from conjury.lab.fixes import suggest_fixes
from conjury.lab.tuning import MEASURING_SEEDS

Rows = list[dict[str, str]]

# Short games. A small hand also makes a weak card hurt, where a large one has others to play.
OPTIONS = {"edition": "revised", "hand": 3, "life": 6}
SEARCH_GAMES = 60_000
CHECK_GAMES = 8_000
NEAR_ENOUGH, SHARE_LEFT = 0.03, 1 / 3
TARGET = 8

_NEW_SPELL = {"kind": "spell", "copies": "8", "source": "designed"}
PLANTS = (
    {"id": "zap", "effects": "damage 3; caster heal 1; caster draw 1"},
    {"id": "fireball", "effects": "damage 6; caster draw 1"},
    {"id": "drain", "effects": "damage 1; caster heal 7"},
    {"id": "deflect", "effects": "add heal 5; discard 2"},
    {"id": "meteor", "effects": "damage 6; draw 2"},
    {"id": "meteor", "effects": "damage 1; draw 2"},
    {"id": "inferno", "effects": "damage 4; caster damage 7"},
    {"id": "backfire", "effects": "cancel; damage 1; caster damage 9"},
    {"id": "ember", "name": "Ember", "target": "chosen", "effects": "damage 1", **_NEW_SPELL},
    {"id": "salve", "name": "Salve", "target": "self", "effects": "heal 1", **_NEW_SPELL},
)


def planted(plant: dict[str, str]) -> Rows:
    rows = {row["id"]: row for row in conjury.load("wands", **OPTIONS).card_rows}
    rows[plant["id"]] = rows.get(plant["id"], {}) | plant
    return list(rows.values())


def effect(rows: Rows, card: str, workers: int | None) -> float:
    game = conjury.load("wands", cards=rows, **OPTIONS)
    figures = Simulation(game, CHECK_GAMES, MEASURING_SEEDS).run(workers).figures
    assert figures is not None
    found = next(item.effect for item in figures.families[0].items if item.id == card)
    assert found is not None
    return found.value


def is_repaired(plant: dict[str, str], games: int, workers: int | None) -> bool:
    card, rows = plant["id"], planted(plant)
    result = suggest_fixes(conjury.load("wands", cards=rows, **OPTIONS), games, workers=workers)
    own = [f"{edit.column} `{edit.new}`" for edit in result.edits if edit.card == card]
    others = dict.fromkeys(edit.card for edit in result.edits if edit.card != card)
    before = effect(rows, card, workers)
    after = effect(result.cards, card, workers) if result.cards else before
    repaired = bool(own) and abs(after) <= max(NEAR_ENOUGH, SHARE_LEFT * abs(before))
    print_row(
        f"{card} `{plant['effects']}`",
        f"{100 * before:+.1f}",
        ", ".join(own) or "none",
        f"{100 * after:+.1f}",
        ", ".join(others),
        "yes" if repaired else "NO",
    )
    return repaired


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=SEARCH_GAMES, help="for each search")
    parser.add_argument("--only", choices=sorted({plant["id"] for plant in PLANTS}))
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    plants = [plant for plant in PLANTS if asked.only in (None, plant["id"])]
    print_setup(f"{asked.games:,} games a search")
    print_head("plant", "effect", "proposed", "effect then", "also edited", "repaired")
    repaired = sum(is_repaired(plant, asked.games, asked.workers) for plant in plants)
    target = f" Target: {verdict(TARGET, repaired >= TARGET)}." if asked.only is None else ""
    print(f"\n{repaired} of {len(plants)} repaired.{target}")


if __name__ == "__main__":
    main()
