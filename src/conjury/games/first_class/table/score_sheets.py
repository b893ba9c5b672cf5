"""Score sheets: what scoring now would bring, each scoring phase, and the final result."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from conjury.engine import Json
from conjury.games.first_class.rules.cards import SYMBOLS
from conjury.games.first_class.table.effects import glyphs

Rows = list[tuple[str, list[str]]]
# A seat's points, those that scoring now would add, and the lines of its final score.
Prospects = tuple[int, int, tuple[tuple[str, int], ...]]

_EARNED = {
    "route": "Cities",
    "race": "Race to the engine",
    "cards": "Cards and bonuses",
}


def signed(points: int) -> str:
    return str(points).replace("-", "−")


def scoring_now(board: Json) -> int:
    """The trains, and the points printed on reached bonus cities, plain or per bonus city."""
    upper, lower = board["trains"]
    points = upper["worth"] + lower["worth"]
    reached = [city for city in board["route"][: board["locomotive"]] if city["bonus"]]
    for city in reached:
        points += _printed_points(city["bonus"], len(reached)) * city["pays"]
    return int(points)


@lru_cache(maxsize=1024)
def _printed_points(bonus: str, bonus_cities: int) -> int:
    plain = sum(glyph.number for glyph in glyphs(bonus) if glyph.icon == "points")
    each = [glyph.each for glyph in glyphs(bonus) if glyph.kind == "bonus city"]
    return plain + bonus_cities * sum(_printed_points(effects, 0) for effects in each)


def still_to_score(view: Json, seat: int) -> int:
    """`scoring_now`, less whatever the seat has had in a scoring phase that is under way."""
    board = view["boards"][seat]
    for line in view["scorings"]:
        if line["round"] == view["round"] and line["seat"] == seat:
            return 0
    if view["phase"] == "scoring" and view["active"] == seat:
        board = {**board, "route": [{**city, "pays": city["owed"]} for city in board["route"]]}
    return scoring_now(board)


def prospects(view: Json) -> tuple[Prospects, ...]:
    return tuple(
        (board["points"], still_to_score(view, seat), tuple(board["final"].items()))
        for seat, board in enumerate(view["boards"])
    )


def forecast(seats: Sequence[Prospects], over: bool, final_lines: Mapping[str, str]) -> Rows:
    """If the game ended now. Drafted cards count only where the view shows them."""
    finals = [dict(final) for _, _, final in seats]
    rows = {
        "Points so far": [points - over * sum(dict(final).values()) for points, _, final in seats],
        "Scoring now": [to_come for _, to_come, _ in seats],
        "Game-end cards": [sum(final[symbol] for symbol in SYMBOLS) for final in finals],
    }
    for line in finals[0]:
        if line not in SYMBOLS:
            rows[final_lines.get(line, line).capitalize()] = [final[line] for final in finals]
    if over:
        del rows["Scoring now"]
    rows["Total"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    return [(label, [signed(points) for points in cells]) for label, cells in rows.items()]


def scoring_phase(scorings: list[Json], number: int, players: int) -> Rows:
    """The phase after one round. A seat that has not scored yet has empty cells."""
    lines = {line["seat"]: line for line in scorings if line["round"] == number}

    def cells(*keys: str) -> list[str]:
        seats = range(players)
        return [str(sum(lines[s][key] for key in keys)) if s in lines else "" for s in seats]

    return [
        ("Cities and extras", cells("other")),
        ("Upper train", cells("upper")),
        ("Lower train", cells("lower")),
        ("This scoring", cells("other", "upper", "lower")),
    ]


def result(view: Json, final_lines: Mapping[str, str]) -> Rows:
    """Rows that add up to the final scores."""
    boards = view["boards"]
    rows: dict[str, list[int]] = {}
    for line in view["scorings"]:
        cells = rows.setdefault(f"Trains after round {line['round']}", [0] * len(boards))
        cells[line["seat"]] = line["upper"] + line["lower"]
    for source, label in _EARNED.items():
        rows[label] = [board["earned"][source] for board in boards]
    rows["Coins"] = [board["earned"]["coins"] for board in boards]
    if view["phase"] == "over":
        for line in boards[0]["final"]:
            name = final_lines.get(line, line)
            label = f"Game end: {name}" if line in SYMBOLS else name.capitalize()
            before = rows.get(label, [0] * len(boards))
            rows[label] = [
                n + board["final"][line] for n, board in zip(before, boards, strict=True)
            ]
    return [(label, [signed(points) for points in cells]) for label, cells in rows.items()]
