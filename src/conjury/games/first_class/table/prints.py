"""A card at full size, for the Cards page and for paper: its picture, and the same in words."""

from conjury.cardfiles.design import Design, size_step
from conjury.games.first_class.rules.cards import BASE, FirstClassCard
from conjury.games.first_class.table.effects import glyphs
from conjury.games.first_class.table.faces import face_of
from conjury.games.first_class.table.phrasebook import Phrasebook


def design(card: FirstClassCard, phrasebook: Phrasebook) -> Design:
    face = face_of(card, phrasebook)
    deck = f"Deck {card.deck}" if card.deck else ""
    module = "Base game" if card.module == BASE else f"Module {card.module}"
    place = " · ".join(filter(None, [deck, module]))
    words = face.bare_text.partition(": ")[2] or face.bare_text
    words = words[:1].upper() + words[1:]
    return Design(
        title=face.title,
        text=f"{words} ({place})",
        group=place if deck else phrasebook.kind(card.kind).group or module,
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
