"""Maps: Basilisks, Phoenixes and Unicorns."""

from conjury.games.claim.cardfile import MAX_RANK, TileKind
from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.maps.factions import FACTIONS
from conjury.games.claim.expansions.maps.table import MapsTable

_FIRE_PHOENIX = TileKind(
    id="fire-phoenix",
    text="A Phoenix in every way. You draw it from a side pile, when your Phoenix loses.",
    least=0,
    greatest=MAX_RANK,
    most=200,
    faction="phoenix",
)

EXPANSION = Expansion(
    package=__name__, title="Maps", factions=FACTIONS, table=MapsTable, tiles=(_FIRE_PHOENIX,)
)
