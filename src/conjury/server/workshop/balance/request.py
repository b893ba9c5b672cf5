"""What the Cards page asks of a run, and the games that this means."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from conjury.cardfiles import format_of
from conjury.engine import ConjuryError, Game, Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.options import CardSet, Choices
from conjury.engine.wording import unknown
from conjury.server.refusal import Refusal
from conjury.server.tables.text import one_line

MEASURE, FIX = "measure", "fix"
MOST_SETS = 5
# Each level that the page offers, with its search's iterations for a move.
BOTS = {"easy": None, "medium": None, "hard": 200}
_LONGEST_NAME = 300  # an upload goes by its file's name

Rows = list[dict[str, str]]


@dataclass(frozen=True)
class RunRequest:
    """`sets` has each set's rows by its name. The last is the designer's, and all are compared with
    the first. `include` has, by option, choices such as factions that are to be in play.

    A measurement plays `games` with each set and number of `players`. A search for fixes plays
    `games` in all with the first number, and may change the numbers that `free` has the keys of.
    """

    game: str
    kind: str
    sets: dict[str, Rows]
    players: list[int]
    games: int
    bots: str
    include: dict[str, list[str]]
    free: list[str]

    @classmethod
    def of(cls, box: Box, body: Json) -> Self:
        """The sets come out clean, with only the cells that bear on play. Faults are refused."""
        kind, bots = body.get("kind", MEASURE), body.get("bots", "medium")
        for word, what, known in ((kind, "a kind of run", (MEASURE, FIX)), (bots, "a bot", BOTS)):
            if not isinstance(word, str) or word not in known:
                raise Refusal(422, unknown(word, what, known))
        players, include = body.get("players", [box.players.default]), body.get("include", {})
        if not (isinstance(players, list) and players):
            raise Refusal(422, "Choose at least one number of players.")
        if not isinstance(include, dict):
            raise Refusal(422, '"include" must be an object with a list for each option.')
        return cls(
            game=box.name,
            kind=kind,
            sets=_clean_sets(box, body.get("sets")),
            players=sorted({box.players.check(count) for count in players}),
            games=whole_number(body.get("games", 1), "The number of games", 1),
            bots=bots,
            include={o.name: o.check(include.get(o.name, [])) for o, _ in choices_of(box)},
            free=_texts(body.get("free", []), "free"),
        )

    @property
    def rows(self) -> Rows:
        """The designer's set."""
        return list(self.sets.values())[-1]

    @property
    def total_games(self) -> int:
        return self.games * (1 if self.kind == FIX else len(self.sets) * len(self.players))

    def open(self, players: int) -> dict[str, Game]:
        """A game with each set. As far as they can, the others get the choices of the last."""
        box, (*others, own) = find_box(self.game), self.sets
        wanted = {
            option.name: [*self.include[option.name], *self._differing(option, column)]
            for option, column in choices_of(box)
        }
        game = self._open(box, own, players, wanted)
        chosen = {name: game.options[name] for name in wanted}
        return {**{name: self._open(box, name, players, chosen) for name in others}, own: game}

    def _differing(self, option: Choices, column: str) -> list[str]:
        """The choices whose cards the designer has changed: those that they will want measured."""
        first, own = (
            _by_cell(rows, column) for rows in (next(iter(self.sets.values())), self.rows)
        )
        if option.added_by is None:
            own = {key: rows for key, rows in own.items() if key in option.choices and key in first}
        return [key for key, rows in own.items() if key and rows != first.get(key)]

    def _open(self, box: Box, name: str, players: int, wanted: Mapping[str, list[str]]) -> Game:
        options: Json = {"players": players, CardSet.name: self.sets[name]}
        try:
            for option, _ in choices_of(box):
                options[option.name] = _filled_up(box, option, options, wanted[option.name])
            return box.open(options)
        except ConjuryError as error:
            cause = str(error).split("\n")[0].removeprefix(f"{_sheet_name(box)}: ")
            raise Refusal(422, f"{players} players cannot play {name}: {cause}") from None


def choices_of(box: Box) -> Iterator[tuple[Choices, str]]:
    """The options that pick which cards are in play, each with the column that it goes by."""
    for option in box.options:
        if isinstance(option, Choices):
            columns = format_of(box).columns
            names = [each.name for each in columns if set(option.choices) <= set(each.choices)]
            yield option, names[0] if names else ""


def _filled_up(box: Box, option: Choices, options: Json, wanted: Sequence[str]) -> list[str] | None:
    """A legal choice with as many of the `wanted` as fit, from the front, and then the usual."""
    usual = option.check(option.default or [])
    if option.draw is None:
        return list(dict.fromkeys([*wanted, *usual]))[: len(usual) or None] or None
    with suppress(ConjuryError):  # the set may lack the cards for the usual
        usual = box.open(options).options[option.name]
    kept = list(dict.fromkeys([*wanted, *usual]))
    return option.draw({**options, option.name: kept}, seeded(0), option.groups)


def _by_cell(rows: Rows, column: str) -> dict[str, Rows]:
    found: dict[str, Rows] = {}
    for row in rows:
        found.setdefault(row.get(column, ""), []).append(row)
    return found


def _sheet_name(box: Box) -> str:
    card_format = format_of(box)
    return card_format.open([card_format.new_row]).name


def _clean_sets(box: Box, sets: object) -> dict[str, Rows]:
    if not (isinstance(sets, list) and 0 < len(sets) <= MOST_SETS):
        raise Refusal(422, f"A run takes from 1 to {MOST_SETS} sets, yours included.")
    card_format, clean = format_of(box), {}
    cosmetic = {column.name for column in card_format.columns if column.is_cosmetic}
    for each in sets:
        # Only ever a list: text would be taken for a path on this machine.
        if not (isinstance(each, dict) and isinstance(each.get("rows"), list)):
            raise Refusal(422, 'Each set must be an object with a "name" and a list of "rows".')
        name = one_line(each.get("name"), "A set's name", _LONGEST_NAME)
        if not name or name in clean:
            raise Refusal(422, "Each set needs a name of its own.")
        try:
            sheet = card_format.open(each["rows"])
            card_format.read(sheet)
            clean[name] = [{c: row[c] for c in row if c not in cosmetic} for row in sheet.check()]
        except ConjuryError as error:
            fault = str(error).split("\n")[0]
            raise Refusal(422, f"There is a fault to mend in {name}. {fault}") from None
    return clean


def _texts(texts: object, field: str) -> list[str]:
    if not (isinstance(texts, list) and all(isinstance(text, str) for text in texts)):
        raise Refusal(422, f'"{field}" must be a list of texts.')
    return texts
