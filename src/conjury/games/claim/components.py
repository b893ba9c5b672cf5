"""All that a printed game needs: the set's cards, and what its factions and expansions add."""

from collections import defaultdict
from collections.abc import Sequence

from conjury.cardfiles.design import Design
from conjury.engine import Json
from conjury.games.claim.cardfile import CardRow
from conjury.games.claim.expansion import Expansion
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.prints import needed_by

_FEWEST_FACTIONS = 5  # in a deck. A set with fewer is a few cards to add to a game


def components(
    expansions: Sequence[Expansion], cards: Sequence[tuple[CardRow, Design]], options: Json
) -> list[Design]:
    owners = {tile.id: tile.faction or tile.used_by for each in expansions for tile in each.tiles}
    mix = options.get("factions")
    printed = []
    ranks: dict[Faction, list[int]] = defaultdict(list)
    for row, design in cards:
        owner = row.faction.id if row.faction else owners[row.kind]
        if row.copies and (not mix or not owner or owner in mix):
            printed.append(design)
            if row.faction:
                ranks[row.faction] += [row.value] * row.copies
    for faction, its_ranks in ranks.items():
        printed += needed_by(faction, its_ranks)
    if len(ranks) >= _FEWEST_FACTIONS:
        ids = [faction.id for faction in ranks]
        for expansion in expansions:
            if expansion.components and expansion.is_in_play(ids):
                printed += expansion.components(options)
    return printed
