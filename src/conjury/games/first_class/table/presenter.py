"""First Class for people: what the page and the terminal ask of the game."""

from collections.abc import Mapping

from conjury.cardfiles.looks import look_of
from conjury.engine import Game, Json, Perspective, State
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment, Offer, Presenter, Regions
from conjury.engine.wording import counted
from conjury.games.first_class.rules.cards import FirstClassCard
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table import (
    effects,
    prompts,
    reductions,
    scene,
    score_sheets,
    terminal,
)
from conjury.games.first_class.table.autoplay import automatic
from conjury.games.first_class.table.events import EVENTS
from conjury.games.first_class.table.faces import face_of
from conjury.games.first_class.table.gestures import FOLLOW_UPS, GestureMaker
from conjury.games.first_class.table.hooks import Badge, ModuleTable
from conjury.games.first_class.table.lexicon import BASE_LEXICON
from conjury.games.first_class.table.phrasebook import Phrasebook
from conjury.games.first_class.table.regions import regions


class FirstClassPresenter(Presenter):
    """`words` and `modules`, which is by letter, may know of more modules than are in play."""

    score_name = "Points"

    # For the templates.
    glyphs = staticmethod(effects.glyphs)
    scoring_phase = staticmethod(score_sheets.scoring_phase)
    train = staticmethod(scene.train)
    coin_uses = prompts.COIN_USES

    def __init__(self, game: Game, words: Phrasebook, modules: Mapping[str, ModuleTable]) -> None:
        super().__init__(game)
        assert isinstance(game, FirstClass)
        self.words = words
        self.in_words = words.in_words
        self.modules = [modules[letter] for letter in game.modules]
        self.lexicons = [BASE_LEXICON, *(module.lexicon for module in self.modules)]
        self.cards = {card.id: card for card in game.cards}
        self.faces = {card.id: face_of(card, words) for card in game.cards}
        self._flavours = {row["id"]: look_of(row, ()).flavour for row in game.card_rows}
        self.reductions = {
            card.id: reductions.of_card(card, game, words)
            for card in game.cards
            if card.deck and card.symbol >= 0
        }
        self.events = EventCatalog(EVENTS, *(module.events for module in self.modules))
        self.shortcuts = tuple(each for module in modules.values() for each in module.shortcuts)
        self.caution = " ".join(filter(None, (m.caution(game.options) for m in self.modules)))
        self.moments = {k: Moment.TURN for k, each in words.decisions.items() if each.like_a_turn}

    def flavour(self, card: str) -> str:
        """To end a card's tip with."""
        return f" “{line}”" if (line := self._flavours[card]) else ""

    def cities(self, route: list[Json], badges: list[Badge]) -> list[scene.CityShape]:
        return scene.cities(route, badges, self.words)

    def reduced_symbols(self, view: Json, seat: int) -> tuple[str, ...]:
        """The kinds of display card that would be reduced for the seat."""
        return tuple(s for m in self.modules for s in m.reduced_symbols(self, view, seat))

    def reduced(self, card: str) -> str:
        """The sentence that says what a card becomes."""
        return f"A {self.words.reducer} reduces it to {self.reductions[card].words}."

    def places(self, train: scene.TrainShape) -> list[scene.Place]:
        return scene.places(train, self.faces)

    def groups(self, cards: list[FirstClassCard]) -> dict[str, list[FirstClassCard]]:
        """Those that are in no deck, by their heading in the gallery."""
        groups: dict[str, list[FirstClassCard]] = {}
        for card in cards:
            if not card.deck:
                groups.setdefault(self.words.kind(card.kind).group or "Others", []).append(card)
        return groups

    def waiting(self, view: Json, cast: PlayerNames) -> str:
        asked = view["asked"]
        if asked is None:
            return "The game is over."
        words = self.words.decisions.get(asked["kind"])
        return f"{cast.does(asked['seat'], 'are')} {words.doing if words else 'to move'}."

    def label(self, move: str, view: Json, cast: PlayerNames) -> str:
        return prompts.label(self, move, view, cast)

    def offer(
        self, seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]
    ) -> Offer:
        world = seen.sample(0)
        assert isinstance(world, FirstClassState)
        maker = GestureMaker(self, world, view, cast)
        gestures = maker.all()
        paying = {f"offer:{card}": "Which coins?" for card in view["offer"]}
        asked = self.words.decisions.get(maker.kind)
        return Offer(
            prompts.prompt(self, view, maker.moves),
            gestures,
            maker.reasons(gestures),
            {**FOLLOW_UPS, **self.words.follow_ups, **paying},
            [] if asked and asked.is_secret else automatic(world, self.modules, prefs),
        )

    def lay_open(self, views: Mapping[int | None, Json], seat: int | None) -> Json:
        view = {**views[seat], "open": True}
        view["boards"] = [views[n]["boards"][n] for n in range(self.game.players)]
        if view["phase"] == "draft":
            view["packet"] = views[view["active"]]["packet"]
        for module in self.modules:
            view |= module.lay_open(views)
        return view

    def board_regions(self, view: Json, cast: PlayerNames, event: Json | None) -> Regions:
        return regions(self, view, cast, event)

    def text(self, view: Json, cast: PlayerNames) -> list[str]:
        return terminal.position(self, view, cast)

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        said = [module.outcome(view, cast) for module in self.modules]
        return " ".join(filter(None, [*said, _margin(view["scores"], view["winners"])]))

    def disqualified(self, state: State) -> list[int]:
        assert isinstance(state, FirstClassState)
        return [seat for seat in range(self.game.players) if not state.may_win(seat)]

    def breakdown(self, view: Json) -> list[tuple[str, list[str]]]:
        notes = [row for module in self.modules for row in module.result_rows(view)]
        return score_sheets.result(view, self.words.final_lines) + notes


def _margin(scores: list[int], winners: list[int]) -> str:
    best = scores[winners[0]]
    if len(winners) > 1:
        return f"A tie at {score_sheets.signed(best)} points."
    second = max(score for seat, score in enumerate(scores) if seat not in winners)
    if best <= second:  # a module has barred someone from winning
        return ""
    return f"Won by {counted(best - second, 'point')}, after six rounds."
