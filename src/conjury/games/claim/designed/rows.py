"""The rows of a card file that define a faction."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from conjury.cardfiles import Column, Row, folded
from conjury.engine.wording import quoted
from conjury.games.claim.designed.notation import MOST_POWERS, TERMS, WrittenPower, read_power
from conjury.games.claim.rules.power import NO_POWER, Faction
from conjury.games.claim.table.looks import COLOURS, PLAIN_COLOUR, emblems_of, roundel

KIND = "faction"
LONGEST_NAME = 24

# An id stands in moves, and in the class names and keys of pages.
_ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


class DesignedFaction(NamedTuple):
    """`names` are the ids of the other factions that its power acts on."""

    faction: Faction
    names: tuple[str, ...]


class FactionRows:
    """Reads them, beside the `published` factions. `reserved` words may not be an id."""

    def __init__(self, published: Sequence[Faction], reserved: Collection[str]) -> None:
        self._published = published
        self._reserved = reserved
        self._emblems = emblems_of(published)
        column = partial(Column, optional=True)
        self.columns = (
            column(name="name", help="What one of a new faction's cards is called."),
            column(name="plural", help="What several are called, if not the name with an s."),
            column(
                name="colour",
                help="A new faction's colour.",
                choices=("", *sorted(COLOURS)),
                pictures={each: roundel(each) for each in COLOURS},
            ),
            column(
                name="emblem",
                help="A new faction's drawing.",
                choices=("", *self._emblems),
                pictures={each: roundel("", each) for each in self._emblems},
            ),
            column(
                name="power",
                help=f'Up to {MOST_POWERS} powers, split by ";". The rules text is made from them.',
                terms=TERMS,
                joiner="; ",
            ),
        )

    def read(self, rows: Sequence[Row]) -> dict[str, DesignedFaction]:
        """By id, with stand-ins for faulty cells. A row whose id is taken defines nothing."""
        plurals = {faction.id: faction.plural for faction in self._published}
        taken = {folded(n) for faction in self._published for n in (faction.name, faction.plural)}
        named: list[tuple[Row, str, str]] = []
        for row in rows:
            for column in ("value", "copies"):
                self._check_no_number(row, column)
            id = row.cells["faction"] = folded(row.text("faction"))
            if self._is_new_id(row, id, plurals):
                name, plurals[id] = _names(row, id, taken)
                named.append((row, id, name))
        return {id: self._faction(row, id, name, plurals) for row, id, name in named}

    def _check_no_number(self, row: Row, column: str) -> None:
        if text := row.text(column):
            row.fault(
                column,
                f"this row only defines a faction, so remove {quoted(text)}. "
                'Its cards go in rows of the kind "card".',
            )

    def _is_new_id(self, row: Row, id: str, known: Mapping[str, str]) -> bool:
        is_published = any(faction.id == id for faction in self._published)
        if is_published or id in self._reserved:
            cause = f"{quoted(id)} is already part of the game."
        elif id in known:
            cause = f"an earlier row defines {quoted(id)}."
        elif len(id) > LONGEST_NAME or not _ID.fullmatch(id):
            rule = f"up to {LONGEST_NAME} letters from a to z, digits and hyphens"
            cause = f"a new faction's id must be {rule}, not {quoted(id) if id else 'empty'}."
        else:
            return True
        fix = _id_like(row.text("name") or id, {*known, *self._reserved})
        row.fault("faction", f"{cause} Write {quoted(fix)}, say.")
        return False

    def _faction(self, row: Row, id: str, name: str, plurals: Mapping[str, str]) -> DesignedFaction:
        written = row.parsed("power", lambda text: read_power(text, id, plurals))
        power, text, names = written or WrittenPower(NO_POWER, "")
        colour = row.word("colour", ("", *COLOURS)) or PLAIN_COLOUR
        emblem = row.word("emblem", ("", *self._emblems)) or self._emblems[0]
        faction = Faction(id, name, plurals[id], text, power, colour=colour, emblem=emblem)
        return DesignedFaction(faction, names)


def _names(row: Row, id: str, taken: set[str]) -> tuple[str, str]:
    """The name and the plural, which join those `taken`."""
    name = row.text("name") or id.replace("-", " ").title()
    plural = row.text("plural") or f"{name}s"
    for column, text in (("name", name), ("plural", plural)):
        if len(row.text(column)) > LONGEST_NAME:
            row.fault(column, f"this may have up to {LONGEST_NAME} characters. Shorten it.")
        elif folded(text) in taken:
            row.fault(column, f"another faction is called {quoted(text)}. Choose another name.")
            break
    taken |= {folded(name), folded(plural)}
    return name, plural


def _id_like(text: str, taken: Collection[str]) -> str:
    plain = unicodedata.normalize("NFKD", folded(text)).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z]+", plain))[: LONGEST_NAME - 5].strip("-") or "faction"
    return next(id for id in (stem, *(f"{stem}{n}" for n in range(2, 9999))) if id not in taken)
