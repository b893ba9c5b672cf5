"""A card at full size, for the Cards page and for paper: its picture, and the same in words."""

from conjury.cardfiles.design import Design, size_step
from conjury.games.first_class.cardfile import BASE
from conjury.games.first_class.core.cards import Card
from conjury.games.first_class.table.faces import face_of, glyphs

_OUTSIDE_THE_DECKS = {
    **dict.fromkeys(["goody", "baddy"], "Goodies and Baddies"),
    "end": "Game-end cards",
    **dict.fromkeys(["mail", "tile", "start"], "Mail cars, engine tiles and the starting route"),
}


def design(card: Card) -> Design:
    face = face_of(card)
    deck = f"Deck {card.deck}" if card.deck else ""
    module = "Base game" if card.module == BASE else f"Module {card.module}"
    place = " · ".join(filter(None, [deck, module]))
    unnamed = face.text.removeprefix(f"“{face.title}”. ")
    words = unnamed.partition(": ")[2] or unnamed
    words = words[:1].upper() + words[1:]
    return Design(
        title=face.title,
        text=f"{words} ({place})",
        group=place if deck else _OUTSIDE_THE_DECKS.get(card.kind, module),
        copies=card.copies,
        variables={
            "presenter": {"faces": {card.id: face}, "glyphs": glyphs},
            "id": card.id,
            "words": words,
            "place": place,
            "name_size": size_step(face.title, 17, 26, 52),
            "text_size": size_step(words, 60, 110, 165, 330),
        },
    )
