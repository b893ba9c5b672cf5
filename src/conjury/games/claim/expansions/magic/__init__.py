"""Reinforcements: Magic: Wizards, Druids and Shapeshifters, with potions and artifacts."""

from conjury.engine.options import Switch
from conjury.games.claim.cardfile import TileKind
from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.magic.advice import MagicAdvice
from conjury.games.claim.expansions.magic.balance import MagicSurvey
from conjury.games.claim.expansions.magic.factions import FACTIONS
from conjury.games.claim.expansions.magic.potions import MAX_POTION, POTION
from conjury.games.claim.expansions.magic.rules import MagicRules
from conjury.games.claim.expansions.magic.table.hooks import MagicTable
from conjury.games.claim.expansions.magic.table.prints import artifact_cards

EXPANSION = Expansion(
    package=__name__,
    title="Magic",
    factions=FACTIONS,
    is_always_listed=True,
    rules=MagicRules,
    table=MagicTable,
    advice=MagicAdvice,
    survey=MagicSurvey,
    components=artifact_cards,
    options=(
        Switch(
            name="artifacts",
            label="Artifacts",
            help="Everyone gets three secret artifacts, each to use once.",
            default=True,
        ),
    ),
    tiles=(
        TileKind(
            id=POTION,
            text="Turn it up before you play a card, to change that card's rank.",
            least=-MAX_POTION,
            greatest=MAX_POTION,
            most=200,
            used_by="wizard",
        ),
    ),
)
