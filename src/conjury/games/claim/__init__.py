"""Claim, Claim 2 and Reinforcements: Magic: trick-taking in two phases for 2 to 4 players."""

from conjury.engine import Game, Json
from conjury.engine.box import Box, Preset
from conjury.engine.errors import OptionError
from conjury.engine.options import CardSet, Choice, Choices, Number, Switch
from conjury.games.claim.balance import ClaimSurvey
from conjury.games.claim.cardfile import FORMAT, read_cards
from conjury.games.claim.coaching import COACHING
from conjury.games.claim.core.factions import FACTIONS
from conjury.games.claim.core.game import Claim
from conjury.games.claim.core.observation import ClaimObserver
from conjury.games.claim.mixes import CLAIM, CLAIM_2, MAGIC, factions_of, random_mix, sized
from conjury.games.claim.table.presenter import ClaimPresenter
from conjury.games.claim.table.prints import design

_EMBLEM = '<span class="c-roundel f-{0}"><svg class="c-icon"><use href="#c-{0}"/></svg></span>'


def _build(options: Json) -> Game:
    players = options["players"]
    if options["factions"] is None:
        options["factions"] = sized(MAGIC, players)
    if options["prizes"] is None:
        options["prizes"] = players - 1
    if options["prizes"] not in (players - 1, players):
        raise OptionError(
            f"With {players} players the option prizes must be {players - 1} or {players}, "
            f"not {options['prizes']}."
        )
    factions = factions_of(options["factions"], players)
    cards = read_cards(options.pop("cards"), factions, players)
    return Claim(options, cards.rows, factions, cards.ranks, cards.potions)


BOX = Box(
    name="claim",
    title="Claim",
    tagline="Win followers trick by trick, then lead them out to win the factions' votes.",
    credits=(
        "Claim, Claim 2 and Reinforcements: Magic. The ranks of the Magic factions are "
        "reconstructed, and the potions' values are our own."
    ),
    package=__name__,
    options=(
        Number(name="players", label="Players", default=2, low=2, high=4),
        Choices(
            name="factions",
            label="Factions",
            help=(
                "One pair (Goblins and Knights, or Gnomes and Giants), and three more factions "
                "for two players, or five more for three or four."
            ),
            choices={
                kind.id: Choice(kind.plural, kind.text, _EMBLEM.format(kind.id))
                for kind in FACTIONS
            },
        ),
        Switch(
            name="artifacts",
            label="Artifacts",
            help="Everyone gets three secret artifacts, each to use once.",
            default=True,
        ),
        Number(
            name="prizes",
            label="Prizes in a trick",
            help="One fewer than the players, so that the last draws blind, or as many.",
            low=1,
            high=4,
        ),
        CardSet(),
    ),
    presets=(
        Preset(
            "Magic",
            "Wizards, Druids and Shapeshifters, with potions and artifacts.",
            lambda players, _: {"factions": sized(MAGIC, players), "artifacts": True},
        ),
        Preset(
            "Claim",
            "The first box, and the easiest to learn: Undead, Dwarves and Doppelgangers.",
            lambda players, _: {"factions": sized(CLAIM, players), "artifacts": False},
        ),
        Preset(
            "Claim 2",
            "Giants crush Gnomes, among Dragons, Trolls and Seers.",
            lambda players, _: {"factions": sized(CLAIM_2, players), "artifacts": False},
        ),
        Preset(
            "Random mix",
            "Factions drawn from all three boxes, with artifacts.",
            lambda players, rng: {"factions": random_mix(players, rng), "artifacts": True},
        ),
    ),
    build=_build,
    presenter=ClaimPresenter,
    coaching=COACHING,
    observer=ClaimObserver,
    survey=ClaimSurvey,
    card_format=FORMAT,
    card_design=design,
)
