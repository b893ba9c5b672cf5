"""The colours and emblems of factions. No two factions of one deck look alike."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from conjury.cardfiles.looks import CardLook, look_of
from conjury.games.claim.rules.power import Faction

# In the order in which they stand in for a colour that is taken.
COLOURS = (
    *("blue", "green", "gold", "plum", "teal", "pink", "red", "orange"),
    *("violet", "jade", "midnight", "wine", "sky", "brown", "black", "rose"),
    *("lilac", "forest", "slate", "azure", "grey", "olive", "rust", "indigo"),
)
PLAIN_COLOUR = "slate"  # of a faction that names none
# Drawings that no published faction has. A designed faction may also borrow any faction's own.
SPARE_EMBLEMS = ("key", "moon", "mushroom", "owl", "spider", "tower", "tree", "trident")

_TOO_ALIKE = {
    ("teal", "jade"),
    ("teal", "azure"),
    ("teal", "grey"),
    ("pink", "rose"),
    ("midnight", "indigo"),
    ("wine", "rust"),
    ("sky", "lilac"),
    ("sky", "azure"),
    ("azure", "grey"),
}


def emblems_of(published: Iterable[Faction]) -> tuple[str, ...]:
    """The drawings that a card file can choose."""
    return (*SPARE_EMBLEMS, *sorted(faction.id for faction in published))


def card_looks(rows: Sequence[Mapping[str, str]], emblems: Collection[str]) -> dict[str, CardLook]:
    """By a card's id. One whose rank is hidden has another id, so its picture cannot tell on it."""
    defined = {row["faction"]: row for row in rows if row["kind"] == "faction"}
    looks = {}
    for row in rows:
        look = look_of({**defined.get(row["faction"], {}), **row}, emblems)
        if look != CardLook():
            looks[f"{row['faction'] or row['kind']}-{row['value']}"] = look
    return looks


def roundel(colour: str, emblem: str = "") -> str:
    """Markup for pages that know no game. Both names must be from our own lists."""
    icon = f'<svg class="c-icon"><use href="#c-{emblem}"/></svg>' if emblem else ""
    return f'<span class="c-roundel t-{colour or PLAIN_COLOUR}">{icon}</span>'


def colours_apart(wishes: Mapping[str, str]) -> dict[str, str]:
    """A colour for each faction: its own, unless an earlier faction has one too like it."""
    given: dict[str, str] = {}
    for faction, colour in wishes.items():
        if colour and _stands_out(colour, given.values()):
            given[faction] = colour
    for faction in wishes:
        if faction not in given:
            given[faction] = next(each for each in COLOURS if _stands_out(each, given.values()))
    return given


def _stands_out(colour: str, others: Iterable[str]) -> bool:
    return not any(
        colour == other or (colour, other) in _TOO_ALIKE or (other, colour) in _TOO_ALIKE
        for other in others
    )
