"""First Class: build two trains and a route, for 2 to 4 players."""

from functools import partial

from conjury.engine import Game, Json, Rng
from conjury.engine.box import Box
from conjury.engine.errors import OptionError
from conjury.engine.options import CardSet, Choice, Choices, Number
from conjury.engine.wording import listed
from conjury.games.first_class.balance import FirstClassSurvey
from conjury.games.first_class.bots.assessor import FirstClassAssessor
from conjury.games.first_class.bots.strategy import FirstClassStrategy
from conjury.games.first_class.bots.weights import weights_for
from conjury.games.first_class.cardfile import FORMAT, read_cards
from conjury.games.first_class.coaching import COACHING
from conjury.games.first_class.editions import BOX_EDITION, CREDITS, EDITION, HOMEMADE, card_source
from conjury.games.first_class.module_definition import ModuleDefinition
from conjury.games.first_class.modules import MODULES
from conjury.games.first_class.rules.game import RULES_VERSION, FirstClass
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.observation import FirstClassObserver
from conjury.games.first_class.table.components import components
from conjury.games.first_class.table.lexicon import BASE_LEXICON
from conjury.games.first_class.table.phrasebook import Phrasebook
from conjury.games.first_class.table.presenter import FirstClassPresenter
from conjury.games.first_class.table.prints import design

MODULES_IN_PLAY = 2
MOST_PLAYERS = 4
_HOMEMADE_SHARE = 0.1  # of the games that the shipped model practises on
_BY_LETTER = sorted(MODULES, key=lambda module: module.letter)
PHRASEBOOK = Phrasebook([BASE_LEXICON, *(module.table.lexicon for module in MODULES)])


def _build(options: Json, rules_version: int = RULES_VERSION) -> Game:
    players, letters = options["players"], list(options["modules"])
    if len(letters) != MODULES_IN_PLAY:
        raise OptionError(
            f"First Class is played with exactly two modules out of "
            f"{listed(module.letter for module in _BY_LETTER)}, not {len(letters)}."
        )
    source, edition = card_source(options["cards"], options["edition"], letters)
    rows, cards = read_cards(source, letters, players)
    moves = FirstClassMoves(cards, sum(len(card.cities) * card.copies for card in cards))
    modules = [m for m in MODULES if m.letter in letters or any(map(m.is_needed_by, cards))]
    return FirstClass(
        {"players": players, "modules": letters} | ({"edition": edition} if edition else {}),
        rows,
        moves,
        {module.letter: module.rules(moves, players) for module in modules},
        {key: m.letter for m in MODULES if m not in modules for key in m.arrange_lists},
        FirstClassStrategy([module.values for module in modules], weights_for(cards)),
        rules_version,
    )


def _observer(game: FirstClass) -> FirstClassObserver:
    modules = [m for m in MODULES if m.always_observed or m.letter in game.modules]
    kinds = [kind for module in modules for kind in module.table.lexicon.decisions]
    return FirstClassObserver(game, kinds, {m.letter: m.fields for m in modules if m.fields})


def _survey(game: FirstClass) -> FirstClassSurvey:
    parts = [module.survey for module in MODULES if module.letter in game.modules]
    return FirstClassSurvey(game, PHRASEBOOK, {m.letter: m.name for m in MODULES}, parts)


def _variety(players: int, rng: Rng) -> Json:
    is_homemade = rng.fraction() < _HOMEMADE_SHARE
    letters = [m.letter for m in _BY_LETTER if m.has_homemade_cards or not is_homemade]
    pair = [letters.pop(rng.below(len(letters))) for _ in range(MODULES_IN_PLAY)]
    return {"modules": sorted(pair), "edition": HOMEMADE if is_homemade else BOX_EDITION}


def _choice(module: ModuleDefinition) -> Choice:
    emblem = f'<svg aria-hidden="true"><use href="#fc-{module.emblem}"/></svg>'
    return Choice(f"{module.letter}: {module.name}", module.help, emblem)


BOX = Box(
    name="first-class",
    title="First Class",
    tagline="Couple the finest cars, run the longest route, and keep an eye on the Magician.",
    credits=CREDITS,
    package=__name__,
    options=(
        Number(name="players", label="Players", default=2, low=2, high=MOST_PLAYERS),
        Choices(
            name="modules",
            label="Modules",
            help="Choose exactly two.",
            default=["A", "G"],
            choices={module.letter: _choice(module) for module in _BY_LETTER},
        ),
        EDITION,
        CardSet(),
    ),
    build=_build,
    past_rules={1: partial(_build, rules_version=1)},
    presenter=partial(
        FirstClassPresenter, words=PHRASEBOOK, modules={m.letter: m.table for m in MODULES}
    ),
    coaching=COACHING,
    observer=_observer,
    survey=_survey,
    assessor=FirstClassAssessor,
    variety=_variety,
    card_format=FORMAT,
    card_design=partial(design, phrasebook=PHRASEBOOK),
    components=partial(components, {m.letter: m.table for m in MODULES}, MOST_PLAYERS),
)
