"""The position as lines of text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted
from conjury.games.first_class.rules.board import CARS_BEFORE_MAIL, TRAINS
from conjury.games.first_class.table.effects import gathered
from conjury.games.first_class.table.reductions import of_parts
from conjury.games.first_class.table.score_sheets import still_to_score

if TYPE_CHECKING:
    from conjury.games.first_class.table.presenter import FirstClassPresenter


def position(table: FirstClassPresenter, view: Json, cast: PlayerNames) -> list[str]:
    faces = table.faces
    phase = {"draft": ": the draft", "scoring": ": scoring", "over": ": over"}
    starts = view["first"] if view["tile_holder"] is None else view["tile_holder"]
    lines = [f"Round {view['round']} of 6{phase.get(view['phase'], '')}"]
    lines[0] += f". The start-player tile is {'free' if view['tile_holder'] is None else 'taken'}"
    lines[0] += f"; {cast.whom(starts)} would start the next round."
    reduced = table.reduced_symbols(view, view["active"] if view["seat"] is None else view["seat"])
    for row, cards in enumerate(view["display"]):
        shown = [
            f"  {row} {n}  {_brief(table, card, reduced)}" for n, card in enumerate(cards) if card
        ]
        lines += [f"Row {row}:", *shown] if shown else []
    for title, cards in (("Offer", view["offer"]), ("The draft", view["packet"])):
        lines += [f"{title}:", *(f"  {faces[card].text}" for card in cards)] if cards else []
    for seat in range(len(view["boards"])):
        lines += _board(table, view, seat, cast)
    for module in table.modules:
        lines += module.text(table, view, cast)
    if action := view["action"]:
        left = table.in_words(gathered(action["parts"]))
        if action["reduced"]:
            left = of_parts(action["parts"], table.words).words
        lines.append(f"Left to use: {left}.")
    return lines


def _brief(table: FirstClassPresenter, card: str, reduced: tuple[str, ...]) -> str:
    """A card with no effects, cities or sides of its own is known by its name."""
    face = table.faces[card]
    if face.symbol in reduced:
        return f"{face.text} {table.reduced(card)}"
    return face.text if face.effects or face.cities or face.sides else face.name


def _board(table: FirstClassPresenter, view: Json, seat: int, cast: PlayerNames) -> list[str]:
    board = view["boards"][seat]
    left, middle, right = board["coins"]
    lines = [
        f"{cast.who(seat)}: {board['points']} points, +{still_to_score(view, seat)} if scoring "
        f"came now. Coins: {left} left, {middle} middle, {right} right."
    ]
    for side, train in enumerate(board["trains"]):
        badges = [badge for module in table.modules for badge in module.car_badges(board, side)]
        row = [
            str(value) + "".join(badge.mark for badge in badges if badge.on == car)
            for car, value in enumerate(train["cars"])
        ]
        row[CARS_BEFORE_MAIL:CARS_BEFORE_MAIL] = ["mail"] if train["mail"] else []
        row += [f"engine {table.faces[train['tile']].value}"] if train["tile"] else []
        lines.append(f"  {TRAINS[side]}: {_marked(row, train['conductor'], ' ')}")
    cities = [_city(table, city) for city in board["route"]]
    lines.append(f"  route: {_marked(cities, board['locomotive'], ' > ')}")
    for module in table.modules:
        lines += module.board_text(table, board)
    tallies = [
        f"{counted(n, s + ' card')} × {board['multipliers'][s]}"
        for s, n in board["collected"].items()
    ]
    return [*lines, f"  game end: {', '.join(tallies)}"]


def _city(table: FirstClassPresenter, city: Json) -> str:
    if not city["bonus"]:
        return str(city["points"])
    once = f"{city['points']} + " if city["points"] else ""
    return f"{once}{table.in_words(city['bonus'])}{' twice' * (city['pays'] > 1)}"


def _marked(stops: list[str], at: int, between: str) -> str:
    """Brackets show where the conductor or the locomotive stands."""
    return between.join(f"[{s}]" if n == at else s for n, s in enumerate(["start", *stops]))
