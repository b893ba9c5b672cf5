"""Putting the rules, the bots and the table together with a list of expansions."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from conjury.engine import Game, Json
from conjury.engine.box import Box
from conjury.engine.errors import OptionError
from conjury.engine.options import CardSet, Choice, Choices, Number
from conjury.games.claim import draws, mixes
from conjury.games.claim.balance import ClaimSurvey
from conjury.games.claim.bots.assessor import ClaimAssessor
from conjury.games.claim.bots.strategy import ClaimStrategy
from conjury.games.claim.bots.weights import model_of, read_rows, table_for, with_borrowed_rows
from conjury.games.claim.cardfile import CardData, ClaimCardFiles, without_unchanged
from conjury.games.claim.coaching import COACHING
from conjury.games.claim.components import components
from conjury.games.claim.expansion import Expansion, all_factions
from conjury.games.claim.expansions import DECISION_ORDER, FIELD_ORDER, MOVE_ORDER
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.observation import ClaimObserver
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.presenter import ClaimPresenter


def make_box(expansions: Sequence[Expansion]) -> Box:
    factions = all_factions(expansions)
    tiles = [tile for each in expansions for tile in each.tiles]
    files = ClaimCardFiles(factions, tiles, [each.package for each in expansions])
    boxes = {each.title: each.factions for each in expansions}

    def presenter(game: Game) -> ClaimPresenter:
        in_play = _in_play(expansions, game.options)
        folders = [
            each.package.removeprefix(f"{__package__}.").replace(".", "/") for each in in_play
        ]
        return ClaimPresenter(game, boxes, [each.table for each in in_play], folders)

    def designed_choices(source: object) -> dict[str, Choice]:
        return {id: draws.choice_of(own.faction) for id, own in files.open(source).designed.items()}

    def with_cards(source: object) -> list[Faction]:
        if source is None:
            return factions
        own = files.open(source)
        dealt = {row.faction for row in own.rows if row.copies}
        known = [*factions, *(each.faction for each in own.designed.values())]
        return [faction for faction in known if faction in dealt]

    def survey(game: Claim) -> ClaimSurvey:
        in_play = _in_play(expansions, game.options)
        return ClaimSurvey(game, [each.survey for each in in_play if each.survey])

    return Box(
        name="claim",
        title="Claim",
        tagline="Win followers trick by trick, then lead them out to win the factions' votes.",
        credits=(
            "Claim, Claim 2 and their expansions. Most ranks outside the first two boxes are "
            "reconstructed, and the potions' values are our own."
        ),
        package=__package__,
        options=(
            Number(name="players", label="Players", default=2, low=2, high=4),
            Choices(
                name="factions",
                label="Factions",
                help=(
                    "Three single factions with a pair, or four with a 12-card faction. "
                    "Three or four players add two more."
                ),
                choices={
                    kind.id: draws.choice_of(kind, title)
                    for title, own in boxes.items()
                    for kind in own
                },
                draw=partial(draws.draw, boxes, with_cards),
                added_by=designed_choices,
            ),
            *(option for each in expansions for option in each.options),
            Number(
                name="prizes",
                label="Prizes in a trick",
                help="One fewer than the players, so that the last draws blind, or as many.",
                low=1,
                high=4,
            ),
            CardSet(),
        ),
        presets=mixes.presets(all_factions([each for each in expansions if each.is_always_listed])),
        build=partial(_build, expansions, files),
        presenter=presenter,
        coaching=COACHING,
        observer=lambda game: ClaimObserver(game, DECISION_ORDER, FIELD_ORDER),
        survey=survey,
        assessor=ClaimAssessor,
        variety=partial(mixes.practice_options, factions),
        card_format=files.format,
        card_design=files.design,
        components=partial(components, expansions),
    )


def _in_play(expansions: Sequence[Expansion], options: Json) -> list[Expansion]:
    return [each for each in expansions if each.is_in_play(options["factions"])]


def _build(expansions: Sequence[Expansion], files: ClaimCardFiles, options: Json) -> Game:
    players = options["players"]
    if options["prizes"] is None:
        options["prizes"] = players - 1
    if options["prizes"] not in (players - 1, players):
        raise OptionError(
            f"With {players} players the option prizes must be {players - 1} or {players}, "
            f"not {options['prizes']}."
        )
    factions, data = _deck(expansions, files, options)
    in_play = _in_play(expansions, options)
    rules = [each.rules() for each in in_play]
    tokens = {id: rank for each in rules for id, rank in each.tokens(options).items()}
    advice = [each.advice for each in in_play if each.advice]
    rows = read_rows(table_for(players), *(each.package for each in expansions))
    rows = with_borrowed_rows(rows, factions, all_factions(expansions))
    model = model_of(rows, [faction.id for faction in factions], [kind.name for kind in advice])
    strategy = partial(ClaimStrategy, model=model, advice=advice)
    cards = Cards(factions, data.ranks, tokens, data.tiles)
    return Claim(options, data.rows, cards, data.tiles, rules, MOVE_ORDER, strategy)


def _deck(
    expansions: Sequence[Expansion], files: ClaimCardFiles, options: Json
) -> tuple[list[Faction], CardData]:
    """Settles the option `factions`, and takes `cards` out of the options."""
    players, source = options["players"], options.pop("cards")
    own = None if source is None else files.open(source)
    designed = [] if own is None else list(own.designed.values())
    known = [*all_factions(expansions), *(each.faction for each in designed)]
    if options["factions"] is None:
        options["factions"] = mixes.default_mix(players, designed, known)
    if own is not None and not set(options["factions"]) <= {faction.id for faction in known}:
        own.sheet.check()  # the row that defines it may be at fault
    factions = mixes.factions_of(options["factions"], players, known)
    listed = [e for e in expansions if e.is_always_listed or e.is_in_play(options["factions"])]
    if own is None:
        return factions, files.deal_shipped([each.package for each in listed], factions)
    data = files.deal_for(own, factions, players)
    unlisted = [each.package for each in expansions if each not in listed]
    return factions, replace(data, rows=without_unchanged(data.rows, unlisted))
