"""Wands: a duel of spells and counter-spells for 2 to 8 players."""

from conjury.engine import Game, Json
from conjury.engine.box import Box
from conjury.engine.options import CardSet, Number
from conjury.games.wands.balance import WandsSurvey
from conjury.games.wands.bots.assessor import WandsAssessor
from conjury.games.wands.cardfile import FORMAT, read_cards
from conjury.games.wands.coaching import COACHING
from conjury.games.wands.editions import EDITION, edition_cards
from conjury.games.wands.observation import WandsObserver
from conjury.games.wands.rules.game import MAX_LIFE, Wands
from conjury.games.wands.table.presenter import WandsPresenter
from conjury.games.wands.table.prints import design
from conjury.games.wands.tiny import TINY


def _build(options: Json) -> Game:
    own_cards, edition = options.pop("cards"), options.pop("edition")
    source = edition_cards(edition) if own_cards is None else own_cards
    rows, cards = read_cards(source, options["players"], options["hand"])
    return Wands(options | ({"edition": edition} if edition else {}), rows, cards)


BOX = Box(
    name="wands",
    title="Wands",
    tagline="Cast a spell, counter the counter, and be the last wizard standing.",
    credits="Forget, Dispel and Reverse are printed cards. The other thirteen are our own design.",
    package=__name__,
    options=(
        Number(name="players", label="Players", default=2, low=2, high=8),
        Number(name="life", label="Starting life", default=10, low=1, high=MAX_LIFE),
        Number(name="hand", label="Starting hand", default=7, low=0, high=50),
        Number(
            name="max_turns",
            label="Turn limit",
            help="After this many turns, the most life wins.",
            default=500,
            low=1,
            high=10_000,
        ),
        EDITION,
        CardSet(),
    ),
    build=_build,
    presenter=WandsPresenter,
    coaching=COACHING,
    observer=WandsObserver,
    tiny=TINY,
    survey=WandsSurvey,
    assessor=WandsAssessor,
    card_format=FORMAT,
    card_design=design,
)
