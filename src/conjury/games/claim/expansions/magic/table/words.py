"""The artifacts as people read of them."""

from conjury.engine.player_names import PlayerNames
from conjury.games.claim.expansions.magic.artifacts.artifact import CARD, FACTION, SEAT
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.table.faces import FaceBook

ARTIFACT = {kind.id: kind for kind in ARTIFACTS}

# An artifact's own text speaks to its holder. A hint may be about another player.
_HINTS = {
    "boots": "It adds 2 to each of {whose} next two cards.",
    "axe": "It takes 2 from each of {aim} next two cards.",
    "shield": "It takes 3 from {aim} latest card in this trick.",
    "sword": "It adds 3 to {whose} next card.",
    "stein": "It makes {whose} next card count among the {aim}, with no power.",
    "ring": "It lets {whom} play any card, which counts as following.",
    "horse": "It lets {whom} take back the card played, and put another in its place.",
    "staff": "It lets {whom} lead the next trick.",
    "ball": "It lets {whom} see the top three cards and keep one. The deck is then shuffled.",
    "horn": "Everyone collects the cards that they played.",
    "spear": "{aim} leaves the game.",
    "lantern": "It shows {whom} three random cards of {aim} hand.",
    "fools-crystal": "{aim} goes to {whose} hand, and another card is scored in its place.",
    "runestone": "It scores among {whose} {aim}, in place of a card that is being collected.",
    "crown": "It scores as a 5 among {whose} {aim}.",
}


def short_name(artifact: str) -> str:
    """`Axe` for the Axe of the Clouds."""
    return ARTIFACT[artifact].name if "-" in artifact else artifact.capitalize()


def tip(artifact: str) -> str:
    kind = ARTIFACT[artifact]
    return f"{kind.name}. {kind.text} Use it {kind.timing}."


def use_label(faces: FaceBook, move: str, cast: PlayerNames) -> str:
    _, artifact, *aim = move.split()
    name, takes = short_name(artifact), ARTIFACT[artifact].takes
    if takes == SEAT:
        return f"Use the {name} on {cast.whom(int(aim[0]))}"
    if takes == FACTION:
        return f"{name}: {faces.plural(aim[0])}"
    return f"Use the {name} on {faces.title(aim[0])}" if takes == CARD else f"Use the {name}"


def use_hint(faces: FaceBook, move: str, seat: int, cast: PlayerNames) -> str:
    _, artifact, *words = move.split()
    kind, aim = ARTIFACT[artifact], ""
    if kind.takes == SEAT:
        aim = cast.whose(int(words[0]))
    elif words:
        aim = faces.plural(words[0]) if kind.takes == FACTION else faces.title(words[0])
    return _HINTS.get(artifact, kind.text).format(
        whose=cast.whose(seat), whom=cast.whom(seat), aim=aim
    )
