"""The committed games, which turn a change of rules into a diff.

`make transcripts` writes them again, and `make transcripts ARGS=wands` those of one game.
"""

import argparse
import re
from pathlib import Path

import conjury
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded
from conjury.testing import random_match

FOLDER = Path(__file__).parents[1] / "fixtures" / "records"
SEED = 1


def setups(name):
    """Options by file name: three player counts, each preset, and the best edition."""
    box = find_box(name)
    low, high = box.players.low, box.players.high
    found = {f"{count}-players": {"players": count} for count in (low, min(low + 1, high), high)}
    for preset in box.presets:
        label = "-".join(re.findall(r"\w+", preset.label.lower()))
        found[f"preset-{label}"] = {**preset.options(low, seeded(SEED)), "players": low}
    if box.edition:
        found[f"edition-{box.edition.best}"] = box.for_people({"players": low})
    return found


def path_of(name, setup):
    return FOLDER / name / f"{setup}.json"


def played(name, setup):
    """The record of a random game. Each move depends on which ones were legal."""
    number = list(setups(name)).index(setup)
    return random_match(conjury.load(name, **setups(name)[setup]), SEED + number).record()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", help="by default, every installed game")
    for name in parser.parse_args().games or conjury.game_names():
        records = {setup: played(name, setup) for setup in setups(name)}
        (FOLDER / name).mkdir(exist_ok=True)
        for old in (FOLDER / name).glob("*.json"):
            old.unlink()
        for setup, record in records.items():
            record.save(path_of(name, setup))
        print(f"{name}: {', '.join(records)}")


if __name__ == "__main__":
    main()
