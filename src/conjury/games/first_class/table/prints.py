"""A card at full size, for the Cards page and for paper: its picture, and the same in words."""

from conjury.cardfiles.design import Back, Design, size_step
from conjury.games.first_class.rules.cards import BASE, FirstClassCard
from conjury.games.first_class.table.effects import glyphs
from conjury.games.first_class.table.faces import face_of
from conjury.games.first_class.table.hooks import PrintedPiece
from conjury.games.first_class.table.phrasebook import Phrasebook

_SUPPLY = Back("Supply", "crown")


def design(card: FirstClassCard, phrasebook: Phrasebook) -> Design:
    face = face_of(card, phrasebook)
    deck = f"Deck {card.deck}" if card.deck else ""
    module, kind = _module_name(card.module), phrasebook.kind(card.kind)
    back = Back(deck, "locomotive") if deck else kind.back(card) if kind.back else _SUPPLY
    place = " · ".join(filter(None, [deck, module]))
    words = face.bare_text.partition(": ")[2] or face.bare_text
    words = words[:1].upper() + words[1:]
    return Design(
        title=face.title,
        text=f"{words} ({place})",
        group=place if deck else kind.group or module,
        copies=card.copies,
        back=back,
        variables={
            "presenter": {"faces": {card.id: face}, "glyphs": glyphs},
            "id": card.id,
            **_lettering(face.title, words, place),
        },
    )


def piece_design(piece: PrintedPiece, letter: str) -> Design:
    place = _module_name(letter)
    return Design(
        title=piece.title,
        text=piece.text,
        group=f"Other pieces · {place}",
        copies=piece.copies,
        back=piece.back or _SUPPLY,
        variables={"piece": piece, **_lettering(piece.title, piece.text, place)},
    )


def _module_name(letter: str) -> str:
    return "Base game" if letter == BASE else f"Module {letter}"


def _lettering(title: str, words: str, place: str) -> dict[str, object]:
    return {
        "words": words,
        "place": place,
        "name_size": size_step(title, 17, 26, 52),
        "text_size": size_step(words, 60, 110, 165, 330),
    }
