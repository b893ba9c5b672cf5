"""Small sets of Wands, whose games are short and whose faults are known."""

import conjury


def blast(card, effects, copies=8, source="designed"):
    row = {"id": card, "name": card.title(), "kind": "blast", "copies": copies}
    return row | {"target": "chosen", "effects": effects, "source": source}


def duel(*rows):
    """These rows beside two even cards. Each player has one turn, so neither seat has an edge."""
    cards = [blast("jab", "damage 2"), blast("poke", "damage 2"), *rows]
    return conjury.load("wands", cards=cards, hand=1, max_turns=2)


DOOM = blast("doom", "damage 8", 4)
