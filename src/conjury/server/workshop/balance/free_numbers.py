"""The numbers that a designer may leave free for a search, card by card."""

from conjury.engine import Json
from conjury.lab.card_numbers import free_numbers, places_in_file
from conjury.server.workshop.balance.request import RunRequest


def numbers_by_card(request: RunRequest) -> list[Json]:
    """Of the cards that the search could judge: those in play, which chance hands out."""
    *_, game = request.open(request.players[0]).values()
    places = places_in_file(request.rows, game.card_rows)
    cards: dict[int, Json] = {}
    for number in free_numbers(game):
        blank = {"place": places[number.row], "printed": number.printed, "numbers": []}
        label = number.label if number.place else f"{number.label} {number.value}"
        cards.setdefault(number.row, blank)["numbers"].append(
            {"key": number.key, "label": label, "value": number.value, "copies": number.is_copies}
        )
    return list(cards.values())
