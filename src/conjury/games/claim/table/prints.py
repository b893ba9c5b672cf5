"""Cards at full size, and what a faction's power needs beside them to be played on paper."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from conjury.cardfiles.design import Back, Design, size_step
from conjury.games.claim.powers.order import LowestWinsByTurns
from conjury.games.claim.powers.ranks import LosersTakeTokens
from conjury.games.claim.powers.votes import HasFakes
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.looks import PLAIN_COLOUR, SPARE_EMBLEMS

_MARKERS = Back("Markers", "votes")
_STAND_IN = (
    "Deal this, and keep the ranked {shown} {plural} aside, shuffled. "
    "When all have played, or it is scored, swap it for one of them."
)
_FAKES = (
    "Just before the vote, draw lots among all the {plural} of each rank, wherever they lie. "
    "The one drawn is the fake, and leaves."
)


def full_size(
    name: str, text: str, *, group: str, emblem: str, colour: str, rank: str = "", copies: int = 1
) -> Design:
    return Design(
        title=f"{name} {rank}".strip(),
        text=text,
        group=group,
        copies=copies,
        variables={
            "emblem": emblem,
            "colour": colour or PLAIN_COLOUR,
            "rank": rank,
            "name": name,
            "text_size": size_step(text, 80, 125, 190),
            "name_size": size_step(name, 14, 19, 26),
        },
    )


def needed_by(faction: Faction, ranks: Iterable[int]) -> list[Design]:
    """Paper cannot hide a rank from its holder, so stand-ins and lots give the same odds."""
    plural = faction.plural

    def piece(name: str, text: str, copies: int = 1, emblem: str = "", rank: str = "") -> Design:
        emblem, colour = emblem or faction.emblem, faction.colour
        return full_size(
            name, text, group=plural, emblem=emblem, colour=colour, rank=rank, copies=copies
        )

    markers = []
    for power in faction.power.parts():
        if isinstance(power, LosersTakeTokens):
            emblem = power.thing if power.thing in SPARE_EMBLEMS else ""
            text = f"While you hold it, your {plural} get +1."
            markers.append(piece(power.thing.capitalize(), text, power.most, emblem))
        elif isinstance(power, LowestWinsByTurns):
            text = f"Face down at first. Each win with {plural} turns it over."
            markers.append(piece("Moon", text, emblem="moon"))
        elif isinstance(power, HasFakes):
            markers.append(piece("Fakes", _FAKES.format(plural=plural)))
    stand_ins = [
        piece(faction.name, _STAND_IN.format(shown=shown, plural=plural), copies, rank=shown)
        for shown, copies in Counter(map(faction.power.shows, ranks)).items()
        if shown
    ]
    return stand_ins + [replace(marker, back=_MARKERS) for marker in markers]
