"""Wands with its options and cards fixed, and the deal."""

from __future__ import annotations

from typing import Final

from conjury.engine import Game, Json, Rng, State, Strategy
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.engine.wording import listed, unknown
from conjury.games.wands.bots.strategy import WandsStrategy
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import Conditional
from conjury.games.wands.rules.effects import HandOver, unfolded
from conjury.games.wands.rules.lasting import Cure, GainShield, Lasting, Later, Poison
from conjury.games.wands.rules.memory import Memory
from conjury.games.wands.rules.moves import WandsMoves
from conjury.games.wands.rules.recalling import RecallCards
from conjury.games.wands.rules.stack import Respond
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.rules.turn import Act, EndTurn, FirstTurn
from conjury.games.wands.rules.ways import ways_of

RULES_VERSION: Final = 1
MAX_LIFE: Final = 999


class Wands(Game):
    def __init__(self, options: Json, rows: list[dict[str, str]], cards: list[WandsCard]) -> None:
        recalls = [_has(card, RecallCards) for card in cards]
        moves = WandsMoves(cards, options["players"], any(recalls))
        super().__init__("wands", RULES_VERSION, options, rows, moves.names)
        self.moves = moves
        self.cards = cards
        self.ids = [card.id for card in cards]
        self.full_deck = [card.number for card in cards for _ in range(card.copies)]
        self.effects = [effect for card in cards for effect in unfolded(card.effects)]
        self.recalls = recalls  # by card
        self.passes_cards = self.uses(HandOver) or self.uses(RecallCards)
        self.effects_vary = self.uses(Conditional) or self.uses(Copy)
        self.copies_last = any(isinstance(e, Copy) and e.last for e in self.effects)
        self.copied_later = [
            self.copies_last and card.kind is CardKind.SPELL and not _has(card, Copy)
            for card in cards
        ]
        self.lasts = self.copies_last or any(
            self.uses(w) for w in (GainShield, Poison, Cure, Later)
        )
        self.starting_life: int = options["life"]
        self.hand_size: int = options["hand"]
        self.max_turns: int = options["max_turns"]
        # Steps never change, so those of every turn are made once.
        self.acts = [Act(seat) for seat in range(self.players)]
        self.responses = [Respond(seat) for seat in range(self.players)]
        self.end_turn = EndTurn()
        self._check_enough(len(self.full_deck))

    def uses(self, word: type) -> bool:
        """Whether some card has an effect of this class."""
        return any(isinstance(effect, word) for effect in self.effects)

    def strategy(self) -> Strategy:
        return WandsStrategy()

    def deal(self, rng: Rng, arrange: Arrangement | None) -> State:
        deck = self.full_deck.copy()
        hands = top = life = first = None
        if arrange is not None:
            arrange.allow("hands", "deck", "life", "first")
            hands = arrange.card_lists("hands", self.players, deck, self.ids)
            top = arrange.cards("deck", deck, self.ids)
            life = arrange.numbers("life", self.players, 0, MAX_LIFE)
            first = arrange.number("first", 0, self.players - 1)
        rng.shuffle(deck)
        if hands is None:
            self._check_enough(len(deck))
            hands = [[deck.pop() for _ in range(self.hand_size)] for _ in range(self.players)]
        if top is not None:
            deck.extend(top[::-1])
        state = WandsState(self, rng, hands, deck, life or [self.starting_life] * self.players)
        for seat, hand in enumerate(hands):
            hand.sort()
            state.was_empty[seat] = not hand
            if not state.is_alive(seat):
                state.discards.extend(hand)
                hand.clear()
        living = state.living()
        state.survivors = len(living)
        if len(living) < 2:
            raise OptionError("arrange.life must leave at least two players alive.")
        if first is not None and first not in living:
            raise OptionError(f"arrange.first is seat {first}, which has no life.")
        state.turn = rng.pick(living) if first is None else first
        state.last_in_order = state.turn
        if self.passes_cards:
            state.memory = Memory([[] for _ in range(self.players + 1)])
        if self.lasts:
            state.lasting = Lasting([0] * self.players, [0] * self.players, [()] * self.players)
        state.push(FirstTurn())
        return state

    def explain_malformed(self, text: str) -> str:
        words = text.split()
        verbs = ["play", "discard", "take"] if any(self.recalls) else ["play", "discard"]
        if len(words) < 2 or words[0] not in verbs:
            return super().explain_malformed(text)
        if words[1] not in self.ids:
            return unknown(words[1], "a card of this set", self.ids)
        card = self.cards[self.ids.index(words[1])]
        ways = ways_of(card)
        if words[0] == "play" and len(ways) > 1:
            forms = [
                f'"play {card.id}{" SEAT" * (way.target is Target.CHOSEN)} option {way.option}"'
                for way in ways
            ]
            return f"{card.name} has a choice: {listed(forms, 'or')}."
        if words[0] == "play" and card.target is Target.CHOSEN:
            last = self.players - 1
            return (
                f'{card.name} needs a target: "play {card.id} SEAT", with a seat from 0 to {last}.'
            )
        return f'"{words[0]} {card.id}" takes no target.'

    def _check_enough(self, cards: int) -> None:
        if cards < self.players * self.hand_size:
            raise OptionError(
                f"{cards} cards are too few to deal {self.hand_size} each to {self.players} "
                "players. Lower the option hand, or add cards."
            )


def _has(card: WandsCard, word: type) -> bool:
    return any(isinstance(effect, word) for effect in unfolded(card.effects))
