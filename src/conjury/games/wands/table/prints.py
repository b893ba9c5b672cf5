"""A card at full size, for the Cards page and for paper."""

from conjury.cardfiles.design import Design, size_step
from conjury.games.wands.rules.cards import WandsCard
from conjury.games.wands.table.faces import face_of


def design(card: WandsCard) -> Design:
    face = face_of(card)
    return Design(
        title=face.name,
        text=f"{face.kind_name}. {face.text}",
        group=f"{face.kind_name}s",
        copies=card.copies,
        variables={
            "presenter": {"faces": {card.id: face}},
            "id": card.id,
            "name_size": size_step(face.name, 11, 15, 30, 48),
            "text_size": size_step(face.text, 46, 80, 140, 260),
        },
    )
