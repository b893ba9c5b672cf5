"""What the balance report counts in First Class: displays, the draft and the Magician's gifts.

Nobody is dealt a display card. What chance does hand out is the first pick of it: the card turns
up in a round that you start.
"""

from collections.abc import Iterable
from dataclasses import replace

from conjury.engine import State
from conjury.engine.survey import Family, Item, Survey, Watch
from conjury.games.first_class.core.cards import Card
from conjury.games.first_class.core.game import DECKS, FirstClass
from conjury.games.first_class.core.modules.magician import KEEP, SHARE, Magician, magician_in
from conjury.games.first_class.core.moves import REFUSE, TAKE, TAKE_TILE
from conjury.games.first_class.core.state import FirstClassState
from conjury.games.first_class.kits import KITS
from conjury.games.first_class.table.faces import face_of

_MODULES = {"base": "Base game", **{kit.letter: f"Module {kit.letter}" for kit in KITS}}
_ABOUT = {kit.letter: kit.name for kit in KITS}


class FirstClassSurvey(Survey):
    """Its numbers are the cards', then one for the hand with the Goodies, then the cards' again
    for contracts that were taken."""

    def __init__(self, game: FirstClass) -> None:
        super().__init__(game)
        self.cards = game.cards
        self.lucky_hand = len(game.cards)
        self.contract = self.lucky_hand + 1
        self.size = self.contract + len(game.cards)
        numbers = {card.id: number for number, card in enumerate(game.cards)}
        self.uses: dict[int, int] = {}  # by move
        for move in range(game.move_count):
            verb, _, card = game.move_name(move).partition(" ")
            if verb in ("draft", "endcard", "mail", "fulfil"):
                self.uses[move] = numbers[card] + (self.contract if verb == "fulfil" else 0)
        self.picks: tuple[int, ...] = ()
        assignments: list[int] = []
        for module in game.modules:
            if isinstance(module, Magician):
                self.picks = (module.props.pick, module.props.pick + 1)
                for use, block in enumerate(module.props.uses):
                    moves = {block.move(card): card for card in block.cards}
                    assignments += moves
                    if use in (KEEP, SHARE):
                        self.uses |= moves
        self.watched = frozenset([*range(TAKE, TAKE_TILE + 1), *self.picks, *assignments])
        self.families = [*self._displayed(), *self._others()]

    def watch(self, state: State) -> Watch:
        assert isinstance(state, FirstClassState)
        return _Journey(self, state)

    def _displayed(self) -> list[Family]:
        dealt = {n: card for n, card in enumerate(self.cards) if card.deck and card.copies}

        def group(key: str, name: str, column: str) -> Item:
            return Item(key, name, tuple(n for n, c in dealt.items() if getattr(c, column) == key))

        kinds = {card.kind: face_of(card).kind_title for card in dealt.values()}
        modules = dict.fromkeys(card.module for card in dealt.values())
        by_module = Family(
            id="modules",
            title="Modules",
            items=[
                replace(group(key, _MODULES[key], "module"), text=_ABOUT.get(key, ""))
                for key in modules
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

    def _others(self) -> list[Family]:
        return [
            Family(
                id="end-cards",
                title="Game-end cards",
                items=self._of_kind("end"),
                used="Taken",
                of="times in the draft or the offer",
                subject="The game-end card {}",
                getting="Having the first pick of {} in the draft",
                instead="in place of an average game-end card",
                should_be_used=True,
            ),
            Family(
                id="contracts",
                title="Contracts, once taken",
                items=self._of_kind("contract", self.contract),
                used="Fulfilled",
                of="times taken",
                subject="The contract {}",
            ),
            Family(
                id="goodies",
                title="Goodies",
                items=self._of_kind("goody"),
                used="Kept or shared",
                of="times drawn",
                subject="The Goody {}",
                getting="Drawing {}",
                instead="in place of an average Goody",
                should_be_used=True,
            ),
            Family(
                id="baddies",
                title="Baddies",
                items=self._of_kind("baddy"),
                used="Drawn",
                of="picks with it on top of the pile",
                getting="Drawing {}",
                instead="in place of three Goodies",
                may_lead=False,
            ),
            Family(
                id="mail-cars",
                title="Mail cars",
                items=self._of_kind("mail"),
                used="Coupled",
                of="copies held",
                subject="The mail car {}",
            ),
        ]

    def _of_kind(self, kind: str, first: int = 0) -> list[Item]:
        numbers = (n for n, card in enumerate(self.cards) if card.kind == kind and card.copies)
        return self._items(numbers, first)

    def _items(self, numbers: Iterable[int], first: int = 0) -> list[Item]:
        return [self._item(self.cards[number], first + number) for number in numbers]

    def _item(self, card: Card, number: int) -> Item:
        """A card with no name goes by its id, which is how its designer finds it in the file."""
        face = face_of(card)
        text = face.text.removeprefix(f"“{face.title}”. ")
        return Item(card.id, face.title if card.name else card.id, (number,), text)


class _Journey(Watch):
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
            return
        magician = magician_in(state)
        if move in self.survey.picks:
            hands = (magician.pile[0], self.survey.lucky_hand)
            found = hands[move - self.survey.picks[0] == magician.hand]
            self.draw(seat, (found,), hands)
            self.had.append(hands[0])
            self.used.append(found)
        elif max(magician.uses) < 0:
            self.draw(seat, magician.drawn, magician.props.goodies)
            self.had += magician.drawn

    def _choose(self, state: FirstClassState, seat: int, move: int) -> None:
        if state.round != self.round:
            self.round = state.round
            display, deck = state.display.copy(), (state.round - 1) // 2
            self.draw(seat, display, display + state.decks[deck], state.rules.full_decks[deck])
            self.had += display
        if move < REFUSE:
            card = state.display[move - TAKE]
            self.used.append(card)
            self.had.append(self.survey.contract + card)

    def finish(self, state: State, moves: list[int]) -> None:
        assert isinstance(state, FirstClassState)
        super().finish(state, moves)
        uses = self.survey.uses
        self.used += [uses[move] for move in moves if move in uses]
        self.had += state.offer
        for board in state.boards:
            self.had += board.end_cards
