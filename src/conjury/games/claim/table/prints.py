"""A card or a potion at full size, for the Cards page and for paper."""

from conjury.cardfiles.design import Design, size_step
from conjury.games.claim.cardfile import Entry
from conjury.games.claim.table.faces import FACTION, face_of, signed

_POTION = "Turn it up before you play a card, to change that card's rank."


def design(entry: Entry) -> Design:
    if not entry.faction:
        value = signed(entry.value)
        return Design(
            title=f"Potion {value}",
            text=_POTION,
            group="Potions",
            copies=entry.copies,
            variables={"emblem": "potion", "rank": value, "name": "Potion", "text_size": 0},
        )
    faction = FACTION[entry.faction]
    return Design(
        title=face_of(f"{faction.id}-{entry.value}").title,
        text=faction.text,
        group=faction.plural,
        copies=entry.copies,
        variables={
            "emblem": faction.id,
            "rank": entry.value,
            "name": faction.name,
            "text_size": size_step(faction.text, 86),
        },
    )
