"""What the balance report counts in First Class: displays, the draft and the modules' things.

Nobody is dealt a display card. What chance does hand out is the first pick of it: the card turns
up in a round that you start.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from conjury.engine import State
from conjury.engine.survey import Family, Item, Survey, Watch
from conjury.games.first_class.rules.cards import BASE
from conjury.games.first_class.rules.game import DECKS, FirstClass
from conjury.games.first_class.rules.moves import REFUSE, TAKE, TAKE_TILE
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table.faces import face_of
from conjury.games.first_class.table.phrasebook import Phrasebook


class ModuleSurvey:
    """What the report counts of one module. Making it adds to the survey's moves and tables."""

    def __init__(self, survey: "FirstClassSurvey") -> None:
        self.survey = survey

    def taken(self, watch: Watch, card: int) -> None:
        """A card is taken from the display."""

    def before(self, watch: Watch, state: FirstClassState, seat: int, move: int) -> None:
        """A move that some module has added to `watched` is about to be made."""

    def finish(self, watch: Watch, state: FirstClassState) -> None:
        """The game is over."""


class FirstClassSurvey(Survey):
    """Its first numbers are the cards'. `uses` has the number that a move makes use of.

    `names` has every module's name by letter, and `modules` makes the parts of those in play.
    """

    def __init__(
        self,
        game: FirstClass,
        words: Phrasebook,
        names: Mapping[str, str],
        modules: Iterable[type[ModuleSurvey]],
    ) -> None:
        super().__init__(game)
        self.game = game
        self.cards = game.cards
        self.faces = [face_of(card, words) for card in game.cards]
        self.size = len(game.cards)
        blocks = (game.moves.draft, game.moves.end_card, game.moves.mail)
        self.uses = {block.move(card): card for block in blocks for card in block.cards}
        self.watched = frozenset(range(TAKE, TAKE_TILE + 1))
        self.families = [*self._displayed(names), self._end_cards()]
        self.modules = [module(self) for module in modules]
        self.families.append(self._mail_cars())

    def add_numbers(self, count: int) -> int:
        """Numbers for things other than cards. It returns the first."""
        self.size += count
        return self.size - count

    def watch(self, state: State) -> Watch:
        assert isinstance(state, FirstClassState)
        return _FirstClassWatch(self, state)

    def _displayed(self, names: Mapping[str, str]) -> list[Family]:
        dealt = {n: card for n, card in enumerate(self.cards) if card.deck and card.copies}

        def group(key: str, name: str, column: str) -> Item:
            return Item(key, name, tuple(n for n, c in dealt.items() if getattr(c, column) == key))

        kinds = {card.kind: self.faces[n].kind_title for n, card in dealt.items()}
        modules = {card.module: f"Module {card.module}" for card in dealt.values()}
        by_module = Family(
            id="modules",
            title="Modules",
            items=[
                replace(
                    group(key, "Base game" if key == BASE else name, "module"),
                    text=names.get(key, ""),
                )
                for key, name in modules.items()
            ],
            used="Taken",
            of="times on display",
            subject="The average {} card",
            getting="Having the first pick of one more {} card",
            instead="in place of any other card",
        )
        by_kind = replace(
            by_module,
            id="kinds",
            title="Kinds of card",
            items=[group(key, name, "kind") for key, name in kinds.items()],
            instead="in place of a card of another kind",
        )
        decks = [
            replace(
                by_module,
                id=f"deck-{deck}",
                title=f"Cards of deck {deck}",
                items=self._items(n for n, card in dealt.items() if card.deck == deck),
                subject="The card {}",
                getting="Having the first pick of {}",
                instead="in place of an average card",
                should_be_used=True,
            )
            for deck in range(1, DECKS + 1)
        ]
        return [by_module, by_kind, *decks]

    def _end_cards(self) -> Family:
        return Family(
            id="end-cards",
            title="Game-end cards",
            items=self.of_kind("end"),
            used="Taken",
            of="times in the draft or the offer",
            subject="The game-end card {}",
            getting="Having the first pick of {} in the draft",
            instead="in place of an average game-end card",
            should_be_used=True,
        )

    def _mail_cars(self) -> Family:
        return Family(
            id="mail-cars",
            title="Mail cars",
            items=self.of_kind("mail"),
            used="Coupled",
            of="copies held",
            subject="The mail car {}",
        )

    def of_kind(self, kind: str, first: int = 0) -> list[Item]:
        """An item for each card of a kind, with the card's number counted from `first`."""
        numbers = (n for n, card in enumerate(self.cards) if card.kind == kind and card.copies)
        return self._items(numbers, first)

    def _items(self, numbers: Iterable[int], first: int = 0) -> list[Item]:
        """A card with no name goes by its id, which is how its designer finds it in the file."""
        shown = ((self.cards[n], self.faces[n], first + n) for n in numbers)
        return [
            Item(card.id, face.title if card.name else card.id, (number,), face.bare_text)
            for card, face, number in shown
        ]


class _FirstClassWatch(Watch):
    def __init__(self, survey: FirstClassSurvey, state: FirstClassState) -> None:
        super().__init__(state.first)
        self.survey = survey
        self.round = 0
        self.had += state.packet + state.rules.mail_cars * len(state.boards)
        self.draw(state.drafters[0], state.packet, state.rules.end_cards)

    def before(self, state: State, seat: int, move: int) -> None:
        assert isinstance(state, FirstClassState)
        if move <= TAKE_TILE:
            self._choose(state, seat, move)
        else:
            for module in self.survey.modules:
                module.before(self, state, seat, move)

    def _choose(self, state: FirstClassState, seat: int, move: int) -> None:
        if state.round != self.round:
            self.round = state.round
            display, deck = state.display.copy(), (state.round - 1) // 2
            self.draw(seat, display, display + state.decks[deck], state.rules.full_decks[deck])
            self.had += display
        if move < REFUSE:
            card = state.display[move - TAKE]
            self.used.append(card)
            for module in self.survey.modules:
                module.taken(self, card)

    def finish(self, state: State, moves: list[int]) -> None:
        assert isinstance(state, FirstClassState)
        super().finish(state, moves)
        uses = self.survey.uses
        self.used += [uses[move] for move in moves if move in uses]
        self.had += state.offer
        for board in state.boards:
            self.had += board.end_cards
        for module in self.survey.modules:
            module.finish(self, state)
