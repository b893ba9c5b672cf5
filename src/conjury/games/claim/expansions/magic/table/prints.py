"""The artifacts as cards to print."""

from dataclasses import replace

from conjury.cardfiles.design import Back, Design
from conjury.engine import Json
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.table.prints import full_size

_BACK = Back("Artifacts", "chest")


def artifact_cards(options: Json) -> list[Design]:
    if not options.get("artifacts", True):
        return []
    designs = [
        full_size(
            kind.name,
            f"{kind.text} Use it {kind.timing}.",
            group=_BACK.pile,
            emblem=kind.id,
            colour="brown",
        )
        for kind in ARTIFACTS
    ]
    return [replace(design, back=_BACK) for design in designs]
