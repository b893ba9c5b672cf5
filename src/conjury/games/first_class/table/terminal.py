"""The position as lines of text."""

from collections.abc import Mapping

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import counted
from conjury.games.first_class.core.board import CARS_BEFORE_MAIL, TRAINS
from conjury.games.first_class.table.faces import Face, gathered, in_words
from conjury.games.first_class.table.sheets import still_to_score


def position(view: Json, cast: PlayerNames, faces: Mapping[str, Face]) -> list[str]:
    phase = {"draft": ": the draft", "scoring": ": scoring", "over": ": over"}
    starts = view["first"] if view["tile_holder"] is None else view["tile_holder"]
    lines = [f"Round {view['round']} of 6{phase.get(view['phase'], '')}"]
    lines[0] += f". The start-player tile is {'free' if view['tile_holder'] is None else 'taken'}"
    lines[0] += f"; {cast.whom(starts)} would start the next round."
    for row, cards in enumerate(view["display"]):
        shown = [f"  {row} {n}  {_brief(faces[card])}" for n, card in enumerate(cards) if card]
        lines += [f"Row {row}:", *shown] if shown else []
    for title, cards in (("Offer", view["offer"]), ("Your draft", view["packet"])):
        lines += [f"{title}:", *(f"  {faces[card].text}" for card in cards)] if cards else []
    for baddy in view.get("baddies", []):
        lines.append(f"{faces[baddy['card']].name}, marked by {cast.several(baddy['markers'])}")
    if view.get("baddy_pile", {}).get("symbol"):
        lines.append(f"The next Baddy is against {view['baddy_pile']['symbol']} cards.")
    for seat in range(len(view["boards"])):
        lines += _board(view, seat, cast, faces)
    for goody in (view.get("trick") or {}).get("goodies", []):
        lines.append(f"{faces[goody['card']].name}: {goody['use'] or 'still to settle'}")
    if action := view["action"]:
        reduced = ", less one part for the Baddy" if action["reduced"] else ""
        lines.append(f"Left to use: {in_words(gathered(action['parts']))}{reduced}.")
    return lines


def _brief(face: Face) -> str:
    return face.name if face.kind == "magician" else face.text


def _board(view: Json, seat: int, cast: PlayerNames, faces: Mapping[str, Face]) -> list[str]:
    board = view["boards"][seat]
    left, middle, right = board["coins"]
    lines = [
        f"{cast.who(seat)}: {board['points']} points, +{still_to_score(view, seat)} if scoring "
        f"came now. Coins: {left} left, {middle} middle, {right} right."
    ]
    for side, train in enumerate(board["trains"]):
        riders = board.get("celebrities", [0, 0])[side]
        row = [f"{value}{'*' * (car < riders)}" for car, value in enumerate(train["cars"])]
        row[CARS_BEFORE_MAIL:CARS_BEFORE_MAIL] = ["mail"] if train["mail"] else []
        row += [f"engine {faces[train['tile']].value}"] if train["tile"] else []
        lines.append(f"  {TRAINS[side]}: {_marked(row, train['conductor'], ' ')}")
    cities = [
        f"{in_words(city['bonus'])}{' twice' * (city['pays'] > 1)}"
        if city["bonus"]
        else str(city["points"])
        for city in board["route"]
    ]
    lines.append(f"  route: {_marked(cities, board['locomotive'], ' > ')}")
    for contract in board.get("contracts", []):
        lines.append(f"  {faces[contract['card']].text} ({contract['have']} of {contract['need']})")
    tallies = [
        f"{counted(n, s + ' card')} × {board['multipliers'][s]}"
        for s, n in board["collected"].items()
    ]
    return [*lines, f"  game end: {', '.join(tallies)}"]


def _marked(stops: list[str], at: int, between: str) -> str:
    """Brackets show where the conductor or the locomotive stands."""
    return between.join(f"[{s}]" if n == at else s for n, s in enumerate(["start", *stops]))
