"""First Class, with modules A, B and G: build two trains and a route, for 2 to 4 players."""

from conjury.engine import Game, Json
from conjury.engine.box import Box
from conjury.engine.errors import OptionError
from conjury.engine.options import CardSet, Choice, Choices, Number
from conjury.engine.wording import listed
from conjury.games.first_class.balance import FirstClassSurvey
from conjury.games.first_class.cardfile import FORMAT, read_cards
from conjury.games.first_class.coaching import COACHING
from conjury.games.first_class.core.game import FirstClass
from conjury.games.first_class.core.moves import Moves
from conjury.games.first_class.core.observation import FirstClassObserver
from conjury.games.first_class.kits import KITS, Kit
from conjury.games.first_class.table.presenter import FirstClassPresenter
from conjury.games.first_class.table.prints import design

MODULES_IN_PLAY = 2


def _build(options: Json) -> Game:
    players, letters = options["players"], list(options["modules"])
    if len(letters) != MODULES_IN_PLAY:
        raise OptionError(
            f"First Class is played with exactly two modules out of "
            f"{listed(kit.letter for kit in KITS)}, not {len(letters)}."
        )
    rows, cards = read_cards(options["cards"], letters, players)
    moves = Moves(cards, sum(len(card.cities) * card.copies for card in cards))
    modules = [
        kit.build(moves, players)
        for kit in KITS
        if kit.letter in letters or any(kit.is_needed_by(card) for card in cards)
    ]
    return FirstClass({"players": players, "modules": letters}, rows, moves, modules)


def _choice(kit: Kit) -> Choice:
    emblem = f'<svg aria-hidden="true"><use href="#fc-{kit.emblem}"/></svg>'
    return Choice(f"{kit.letter}: {kit.name}", kit.help, emblem)


BOX = Box(
    name="first-class",
    title="First Class",
    tagline="Couple the finest cars, run the longest route, and keep an eye on the Magician.",
    credits="The rules follow the printed game. The card faces are our own reconstruction.",
    package=__name__,
    options=(
        Number(name="players", label="Players", default=2, low=2, high=4),
        Choices(
            name="modules",
            label="Modules",
            help="Choose exactly two.",
            default=["A", "G"],
            choices={kit.letter: _choice(kit) for kit in KITS},
        ),
        CardSet(),
    ),
    build=_build,
    presenter=FirstClassPresenter,
    coaching=COACHING,
    observer=FirstClassObserver,
    survey=FirstClassSurvey,
    card_format=FORMAT,
    card_design=design,
)
