"""What a reduced card, or the rest of its action, comes to."""

from typing import NamedTuple

from conjury.games.first_class.rules.actions import new_action
from conjury.games.first_class.rules.cards import NO_CARD, FirstClassCard
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.table.effects import gathered
from conjury.games.first_class.table.phrasebook import Phrasebook

_MOST_LISTED = 2


class Reduction(NamedTuple):
    """`words` follow "reduces it to". `effects` is what is left, unless the player has a choice.

    `badge` goes with those effects, or else with the unreduced ones.
    """

    words: str
    effects: str | None
    badge: str


def of_card(card: FirstClassCard, game: FirstClass, words: Phrasebook) -> Reduction:
    effects = card.effects
    if effects.per:
        return _all_but_one(effects.notation, words)
    paid = [f"coins {effects.coins}"] * bool(effects.coins)
    paid += [f"points {effects.points}"] * bool(effects.points)
    action = new_action(game, 0, effects.parts, "", NO_CARD, True)
    parts = [part.notation() for part in action.parts]
    if action.reduced:
        return of_parts(parts, words, paid)
    left = "; ".join(filter(None, [gathered(parts), *paid]))
    return Reduction(words.in_words(left), left, f"was {len(effects.parts) // 2}")


def _all_but_one(effects: str, words: Phrasebook) -> Reduction:
    return Reduction(f"one part less than {words.in_words(effects)}", None, "1 less")


def of_parts(parts: list[str], words: Phrasebook, paid: list[str] | None = None) -> Reduction:
    """One of the parts must stay unused. `paid` are coins and points, which are never lost."""
    if any(" or " in part for part in parts):
        return _all_but_one(gathered(parts), words)
    places = [parts.index(part) for part in reversed(dict.fromkeys(parts))]
    kept = [gathered(parts[:lost] + parts[lost + 1 :]) for lost in places]
    ways = ["; ".join(filter(None, [way, *(paid or [])])) for way in dict.fromkeys(kept or [""])]
    if len(ways) == 1:
        return Reduction(words.in_words(ways[0]), ways[0], f"was {len(parts)}")
    badge = f"{len(parts) - 1} of {len(parts)}"
    if len(ways) > _MOST_LISTED:
        return Reduction(
            f"any {len(parts) - 1} out of {words.in_words(gathered(parts))}", None, badge
        )
    return Reduction(f"either {', or '.join(map(words.in_words, ways))}", None, badge)
