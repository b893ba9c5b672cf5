"""A game of Wands in progress: who holds what, and the small acts that every rule uses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from conjury.engine import SPECTATOR, Json, Knowledge, Rng, State
from conjury.games.wands.rules.cards import Casting
from conjury.games.wands.rules.hands import PickDiscard
from conjury.games.wands.rules.knowledge import WandsKnowledge
from conjury.games.wands.rules.lasting import Lasting
from conjury.games.wands.rules.memory import UNSEEN, Memory, card_of, seats_of
from conjury.games.wands.rules.recalling import PickRecall

if TYPE_CHECKING:
    from conjury.games.wands.rules.game import Wands


class WandsState(State):
    def __init__(
        self, rules: Wands, rng: Rng, hands: list[list[int]], deck: list[int], life: list[int]
    ) -> None:
        super().__init__(rules, rng)
        self.rules = rules
        self.hands = hands  # each in card order
        self.deck = deck  # the top card is last
        self.life = life
        self.survivors = len(life)
        self.just_fallen: tuple[int, ...] = ()  # since the top card began to resolve
        self.discards: list[int] = []
        self.stack: list[Casting] = []
        self.skips = [0] * rules.players
        self.was_empty = [False] * rules.players  # since the seat's last draw step
        self.direction = 1
        self.turn = 0
        self.turns_begun = 0
        self.effects_this_turn = 0
        self.idle_turns = 0  # that one seat has had in a row, with nobody's life changing
        self.life_when_idle: tuple[int, ...] = ()
        self.last_in_order = 0  # whose turn it was, extra ones aside
        self.extra_turns: tuple[int, ...] = ()  # by seat, or empty if none is due
        self.memory: Memory | None = None  # kept only if the set can show cards in other hands
        self.lasting: Lasting | None = None  # kept only if the set has words that outlast a turn
        # Everyone saw what went into a rebuilt deck, and each seat knows what it has drawn since.
        self.rebuilt_from: tuple[int, ...] = ()
        self.drawn_since: list[tuple[int, ...]] = [()] * rules.players

    def clone(self) -> WandsState:
        hands = [hand.copy() for hand in self.hands]
        twin = WandsState(self.rules, self.rng.copy(), hands, self.deck.copy(), self.life.copy())
        twin.copy_progress(self)
        twin.survivors = self.survivors
        twin.just_fallen = self.just_fallen
        twin.discards = self.discards.copy()
        twin.stack = self.stack.copy()
        twin.skips = self.skips.copy()
        twin.was_empty = self.was_empty.copy()
        twin.direction = self.direction
        twin.turn = self.turn
        twin.turns_begun = self.turns_begun
        twin.effects_this_turn = self.effects_this_turn
        twin.idle_turns = self.idle_turns
        twin.life_when_idle = self.life_when_idle
        twin.last_in_order = self.last_in_order
        twin.extra_turns = self.extra_turns
        if self.memory is not None:
            twin.memory = self.memory.clone()
        if self.lasting is not None:
            twin.lasting = self.lasting.clone()
        twin.rebuilt_from = self.rebuilt_from
        twin.drawn_since = self.drawn_since.copy()
        return twin

    def scores(self) -> list[int]:
        return self.life.copy()

    def knowledge(self, seat: int) -> Knowledge:
        return WandsKnowledge(self, seat)

    def use_up(self) -> None:
        self.memory = None

    def clues_of(self, seat: int) -> list[int]:
        return [] if self.memory is None else self.memory.clues[seat]

    def inventory(self) -> list[str]:
        held = [card for hand in self.hands for card in hand]
        cast = [casting.card.number for casting in self.stack]
        return self.names(held + cast + self.deck + self.discards)

    def show(self, seat: int) -> Json:
        decision = self.decision
        view: Json = {
            "hand": [] if seat == SPECTATOR else self.names(self.hands[seat]),
            "hand_sizes": [len(hand) for hand in self.hands],
            "life": self.life.copy(),
            "stack": [self.describe(casting) for casting in self.stack],
            "deck_size": len(self.deck),
            "discards": self.names(self.discards),
            "seen": [
                {"card": self.rules.ids[card_of(clue)], "seats": seats_of(clue)}
                for clue in self.clues_of(seat)
                if card_of(clue) != UNSEEN
            ],
            "skips": self.skips.copy(),
            "extra_turns": list(self.extra_turns) if self.extra_turns else [0] * len(self.life),
            "draws_two": self.was_empty.copy(),
            "direction": self.direction,
            "turn": self.turn,
            "turn_number": self.turns_begun,
            "to_discard": decision.left if isinstance(decision, PickDiscard) else 0,
        }
        if self.lasting is not None:
            view.update(self.lasting.show(self))
        if isinstance(decision, PickDiscard) and decision.is_cost:
            view["paying"] = True
        elif isinstance(decision, PickRecall):
            view["to_take"] = decision.left
            view["takeable"] = self.names(decision.cards(self))
        return view

    def describe(self, casting: Casting) -> Json:
        added = casting.effects[len(casting.card.effects) :]
        told: Json = {
            "card": casting.card.id,
            "caster": casting.caster,
            "targets": self.targets(casting),
            "added": [effect.notation() for effect in added],
            "cancelled": casting.cancelled,
        }
        # These are left out where they say nothing, so that older records' events still match.
        if casting.times > 1:
            told["times"] = casting.times
        if casting.everyone:
            told["everyone"] = True
        if casting.card.option > 0:
            told["option"] = casting.card.option
        return told

    def names(self, cards: list[int]) -> list[str]:
        return [self.rules.ids[card] for card in cards]

    # Seats.

    def is_alive(self, seat: int) -> bool:
        return self.life[seat] > 0

    def living(self) -> list[int]:
        return [seat for seat in range(len(self.life)) if self.life[seat] > 0]

    def after(self, seat: int) -> int:
        """The neighbour in the direction of play, living or not."""
        seat += self.direction
        if seat == self.rules.players:
            return 0
        return seat if seat >= 0 else self.rules.players - 1

    def next_living(self, seat: int) -> int:
        seat = self.after(seat)
        while not self.is_alive(seat):
            seat = self.after(seat)
        return seat

    def previous_living(self, seat: int) -> int:
        seat = (seat - self.direction) % len(self.life)
        while not self.is_alive(seat):
            seat = (seat - self.direction) % len(self.life)
        return seat

    def targets(self, casting: Casting) -> list[int]:
        """Whom a card aims at now. A group comes in the direction of play."""
        if not casting.group:
            return [casting.aim]
        seats = [casting.aim] if casting.everyone and self.is_alive(casting.aim) else []
        seat = self.after(casting.aim)
        while seat != casting.aim:
            if self.is_alive(seat):
                seats.append(seat)
            seat = self.after(seat)
        return seats

    def take_damage(self, seat: int, amount: int) -> None:
        """A shield stops damage, and no other loss of life."""
        if self.lasting is not None:
            amount = self.lasting.block(self, seat, amount)
        if amount > 0:
            self.lose_life(seat, amount, "damage")

    def lose_life(self, seat: int, amount: int, cause: str) -> None:
        """Life stops at 0, which knocks the player out and costs them their hand."""
        life = self.life[seat] = max(0, self.life[seat] - amount)
        if self.heard():
            self.tell(cause, {"seat": seat, "amount": amount, "life": life})
        if life == 0:
            self.survivors -= 1
            self.just_fallen = (*self.just_fallen, seat)
            hand = self.hands[seat]
            self.hands[seat] = []
            self.discards.extend(hand)
            if self.memory is not None:
                self.memory.after_showing(self.hands, seat, hand)
            if self.lasting is not None:
                self.lasting.forget(seat)
            if self.extra_turns:
                self.add_extra_turns(seat, -self.extra_turns[seat])
            if self.heard():
                self.tell("out", {"seat": seat, "cards": self.names(hand)}, reveals=len(hand) > 0)

    def add_skip(self, seat: int) -> None:
        self.skips[seat] += 1
        if self.heard():
            self.tell("skip", {"seat": seat, "skips": self.skips[seat]})

    def add_extra_turns(self, seat: int, turns: int) -> None:
        due = list(self.extra_turns) if self.extra_turns else [0] * len(self.life)
        due[seat] += turns
        self.extra_turns = tuple(due) if max(due) > 0 else ()

    # Cards.

    def distinct_cards(self, seat: int) -> list[int]:
        cards: list[int] = []
        previous = -1
        for card in self.hands[seat]:
            if card != previous:
                cards.append(card)
                previous = card
        return cards

    def take_from_hand(self, seat: int, card: int) -> None:
        """The card leaves the hand face up."""
        hand = self.hands[seat]
        hand.pop(place_in(hand, card))
        if not hand:
            self.was_empty[seat] = True
        if self.memory is not None:
            self.memory.after_showing(self.hands, seat, [card])

    def take_back(self, seat: int, card: int) -> None:
        """The card's topmost copy goes face up from the discards to the hand."""
        self.discards.pop(len(self.discards) - 1 - self.discards[::-1].index(card))
        hand = self.hands[seat]
        hand.insert(place_in(hand, card), card)
        if self.memory is not None:
            self.memory.after_taking(self.hands, seat, card)

    def draw(self, seat: int, count: int) -> None:
        """The discards refill an empty deck. With none of those either, the draw falls short."""
        hand, heard = self.hands[seat], self.heard()
        drawn: list[int] = []
        for _ in range(count):
            if not self.deck:
                if not self.discards:
                    break
                self._rebuild_deck()
            card = self.deck.pop()
            hand.insert(place_in(hand, card), card)
            if self.rebuilt_from:
                self.drawn_since[seat] = (*self.drawn_since[seat], card)
            if self.memory is not None:
                self.memory.after_draw(seat)
            if heard:
                drawn.append(card)
        if heard:
            told = {"seat": seat, "count": len(drawn)}
            self.tell("draw", told, {"cards": self.names(drawn)}, (seat,), reveals=len(drawn) > 0)

    def _rebuild_deck(self) -> None:
        self.deck, self.discards = self.discards, []
        self.rebuilt_from = tuple(self.deck)
        self.drawn_since = [()] * len(self.life)
        self.rng.shuffle(self.deck)
        if self.heard():
            self.tell("reshuffle", {"count": len(self.deck)}, chance=True)


def place_in(hand: list[int], card: i64) -> i64:
    """Where the card's first copy is, or would go. Compiled, this beats `index` and `bisect`."""
    place: i64 = 0
    while place < len(hand) and i64(hand[place]) < card:
        place += 1
    return place
