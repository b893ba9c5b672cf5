"""Files of fitted weights, which `scripts/fit_claim.py` writes.

A line has a table's name, a row's name, and that row's weights in hundredths.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from conjury.games.claim.bots.features import WIDTH
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.shapes import shape_of
from conjury.games.claim.rules.power import NO_POWER, Faction

PACKAGE = "conjury.games.claim.bots"
FILE_NAME = "weights.txt"
USUAL = "any"  # the row for a faction that has none of its own


def table_for(players: int) -> str:
    return "duel" if players == 2 else "crowd"


@cache
def read_rows(table: str, *packages: str) -> Mapping[str, list[float]]:
    """The table's rows in the files of these packages, and the usual one."""
    rows = {}
    for package in (PACKAGE, *packages):
        file = files(package) / FILE_NAME
        for line in file.read_text(encoding="utf-8").splitlines() if file.is_file() else ():
            its_table, name, *cells = line.split()
            if its_table == table:
                rows[name] = [int(cell) / 100 for cell in cells] + [0.0] * (WIDTH - len(cells))
    return rows


def with_borrowed_rows(
    rows: Mapping[str, list[float]], deck: Sequence[Faction], published: Sequence[Faction]
) -> dict[str, list[float]]:
    """`rows`, and one for each faction of the deck that was never fitted.

    That is the usual row, changed as it is for the published factions with powers of its shapes.
    """
    usual, found = rows[USUAL], dict(rows)
    fitted = [each for each in published if each.id in rows and each.power is not NO_POWER]
    by_shape = {shape_of(each.power): rows[each.id] for each in reversed(fitted)}
    for faction in deck:
        if faction.id not in rows:
            like = [by_shape.get(shape_of(part), usual) for part in faction.power.parts()]
            found[faction.id] = [
                base + sum(row[feature] - base for row in like)
                for feature, base in enumerate(usual)
            ]
    return found


def model_of(
    rows: Mapping[str, list[float]], factions: Sequence[str], advice: Sequence[str]
) -> LinearModel:
    chosen = [rows.get(faction, rows[USUAL]) for faction in factions]
    chosen += [rows.get(name, [0.0] * WIDTH) for name in advice]
    return LinearModel([weight for row in chosen for weight in row])
