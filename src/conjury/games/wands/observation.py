"""What a seat knows in Wands, as numbers."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from conjury.engine.core.observation import MOST, Axis, Observer, Sheet
from conjury.games.wands.rules.cards import MOST_TIMES, Casting
from conjury.games.wands.rules.effects import Add, Double, ExtraTurn
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.hands import PickDiscard
from conjury.games.wands.rules.lasting import GainShield, Lasting, Later, Poison
from conjury.games.wands.rules.memory import UNSEEN, card_of, seats_of
from conjury.games.wands.rules.recalling import PickRecall, RecallCards
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.rules.ways import EffectChoice, Pay

_TOP_SHOWN: Final = 5
_ABSENT: Final = -1  # a field that this set has no use for


@final
class WandsObserver(Observer):
    def __init__(self, game: Wands) -> None:
        super().__init__(game, ["turn", "respond", "discard"] + ["take"] * game.uses(RecallCards))
        added = {e.effect.notation() for e in game.effects if isinstance(e, Add)}
        self._additions = sorted(added)
        self._copies = [card.copies for card in game.cards]
        seat, card, effect = self.seats, Axis("card", game.ids), Axis("effect", self._additions)
        depth = Axis("depth", [str(place) for place in range(_TOP_SHOWN)] + ["bottom"])
        copies, total, field = max(self._copies), len(game.full_deck), self.field

        self._hand = field("hand", "Your cards", [card], copies)
        self._discards = field("discards", "The discard pile", [card], copies)
        self._stack = field("stack", "All the cards on the stack", [card], copies)
        self._unseen = field("unseen", "Cards in the deck or in other hands", [card], copies)
        self._held = field("held", "Unseen cards that a rebuilt deck cannot hold", [card], copies)
        self._life = field("life", "Life", [seat], MOST)
        self._hand_sizes = field("hand_sizes", "Cards in hand", [seat], total)
        self._skips = field("skips", "Turns still to be skipped", [seat], MOST)
        self._draws_two = field("draws_two", "Who draws two at their next turn", [seat])
        self._turn = field("turn", "Whose turn it is", [seat])
        self._reversed = field("reversed", "Whether play goes down the seats' numbers", [])
        self._turns_left = field("turns_left", "Turns until the limit", [], game.max_turns)
        self._deck_size = field("deck_size", "Cards in the deck", [], total)
        self._to_discard = field("to_discard", "Cards still to be discarded", [], total)
        self._card = field(
            "cast", "The stack's top five cards, top first, then its bottom one", [depth, card]
        )
        self._caster = field("caster", "Who cast each of those", [depth, seat])
        self._targets = field("targets", "Whom each aims at", [depth, seat])
        self._cancelled = field("cancelled", "Whether each is cancelled", [depth])
        self._added = field("added", "Effects that counters added to each", [depth, effect], MOST)

        self._times: i64 = _ABSENT
        self._extra_turns: i64 = _ABSENT
        self._last_in_order: i64 = _ABSENT
        self._seen: i64 = _ABSENT
        self._maybe: i64 = _ABSENT
        if game.uses(Double):
            self._times = field("times", "How often each will act", [depth], MOST_TIMES)
        if game.uses(ExtraTurn):
            self._extra_turns = field("extra_turns", "Extra turns still due", [seat], MOST)
            self._last_in_order = field("last_in_order", "Who had the last regular turn", [seat])
        if game.passes_cards:
            self._seen = field("seen", "Cards that you know a hand to hold", [seat, card], copies)
            self._maybe = field(
                "maybe", "Seen cards that are in this hand or another", [seat, card], copies
            )

        self._option: i64 = _ABSENT
        self._paying: i64 = _ABSENT
        self._to_take: i64 = _ABSENT
        self._shields: i64 = _ABSENT
        self._poison: i64 = _ABSENT
        self._waiting: i64 = _ABSENT
        self._last_spell: i64 = _ABSENT
        self._options = max(
            [1] + [len(e.options) for e in game.effects if isinstance(e, EffectChoice)]
        )
        later = [e for e in game.effects if isinstance(e, Later)]
        self._words = sorted({_word(e) for e in later})
        self._turns_ahead = max([0] + [e.turns for e in later])
        option, ahead = _from_one("option", self._options), _from_one("ahead", self._turns_ahead)
        if game.uses(EffectChoice):
            self._option = field("option", "The option chosen for each", [depth, option])
        if any(isinstance(e, Pay) and not e.in_life for e in game.effects):
            self._paying = field("paying", "Whether the discards are the top card's cost", [])
        if game.uses(RecallCards):
            self._to_take = field("to_take", "Cards still to be taken back", [], total)
        if game.uses(GainShield):
            self._shields = field("shields", "Shield", [seat], MOST)
        if game.uses(Poison):
            self._poison = field("poison", "Poison", [seat], MOST)
        if later:
            axes = [seat, ahead, Axis("word", self._words)]
            self._waiting = field(
                "waiting", "How much of each effect a turn will bring", axes, MOST
            )
        if game.copies_last:
            self._last_spell = field("last_spell", "The Spell that a copy would be", [card, option])

    def fill(self, state: Any, sheet: Sheet) -> None:
        self._fill_cards(state, sheet)
        self._fill_seats(state, sheet)
        if state.lasting is not None:
            self._fill_lasting(state.lasting, sheet)

    def _fill_cards(self, state: WandsState, sheet: Sheet) -> None:
        sheet.count(self._hand, state.hands[sheet.seat])
        sheet.count(self._discards, state.discards)
        for card in range(i64(len(self._copies))):
            in_sight = sheet.get(self._hand + card) + sheet.get(self._discards + card)
            sheet.put(self._unseen + card, i64(self._copies[card]) - in_sight)
        sheet.put(self._deck_size, len(state.deck))
        depth: i64 = len(state.stack)
        for casting in state.stack:
            depth -= 1
            sheet.add(self._stack + casting.card.number, 1)
            sheet.add(self._unseen + casting.card.number, -1)
            if depth < _TOP_SHOWN:
                self._fill_casting(state, sheet, casting, depth)
        if state.stack:
            self._fill_casting(state, sheet, state.stack[0], _TOP_SHOWN)
        if state.rebuilt_from:
            self._fill_held(state, sheet)
        if self._seen != _ABSENT:
            self._fill_seen(state, sheet)

    def _fill_seen(self, state: WandsState, sheet: Sheet) -> None:
        for clue in state.clues_of(sheet.seat):
            if card_of(clue) != UNSEEN:
                holders = seats_of(clue)
                start = self._seen if len(holders) == 1 else self._maybe
                for holder in holders:
                    sheet.add(start + sheet.row(holder) * len(self._copies) + card_of(clue), 1)

    def _fill_held(self, state: WandsState, sheet: Sheet) -> None:
        """The deck has no more of a card than went into it, less what the seat has drawn since."""
        for card in state.rebuilt_from:
            sheet.add(self._held + card, -1)
        for card in state.drawn_since[sheet.seat]:
            sheet.add(self._held + card, 1)
        for kind in range(i64(len(self._copies))):
            beyond = sheet.get(self._unseen + kind) + sheet.get(self._held + kind)
            sheet.put(self._held + kind, beyond if beyond > 0 else 0)

    def _fill_casting(self, state: WandsState, sheet: Sheet, casting: Casting, depth: i64) -> None:
        sheet.mark(self._card + depth * len(self._copies) + casting.card.number)
        sheet.mark(self._caster + depth * sheet.players + sheet.row(casting.caster))
        for target in state.targets(casting):
            sheet.mark(self._targets + depth * sheet.players + sheet.row(target))
        if self._times != _ABSENT:
            sheet.put(self._times + depth, casting.times)
        if casting.card.option > 0:
            sheet.mark(self._option + depth * self._options + casting.card.option - 1)
        if casting.cancelled:
            sheet.mark(self._cancelled + depth)
        for place in range(len(casting.card.effects), len(casting.effects)):
            effect = self._additions.index(casting.effects[place].notation())
            sheet.add(self._added + depth * len(self._additions) + effect, 1)

    def _fill_seats(self, state: WandsState, sheet: Sheet) -> None:
        for seat in range(sheet.players):
            row = sheet.row(seat)
            sheet.put(self._life + row, state.life[seat])
            sheet.put(self._hand_sizes + row, len(state.hands[seat]))
            sheet.put(self._skips + row, state.skips[seat])
            if state.was_empty[seat]:
                sheet.mark(self._draws_two + row)
        sheet.mark(self._turn + sheet.row(state.turn))
        if self._extra_turns != _ABSENT:
            sheet.mark(self._last_in_order + sheet.row(state.last_in_order))
            for owed, turns in enumerate(state.extra_turns):
                sheet.put(self._extra_turns + sheet.row(owed), turns)
        if state.direction < 0:
            sheet.mark(self._reversed)
        sheet.put(self._turns_left, state.rules.max_turns - state.turns_begun)
        decision = state.decision
        if isinstance(decision, PickDiscard):
            sheet.put(self._to_discard, decision.left)
            if decision.is_cost:
                sheet.mark(self._paying)
        elif isinstance(decision, PickRecall):
            sheet.put(self._to_take, decision.left)

    def _fill_lasting(self, lasting: Lasting, sheet: Sheet) -> None:
        for seat in range(sheet.players):
            row = sheet.row(seat)
            if self._shields != _ABSENT:
                sheet.put(self._shields + row, lasting.shields[seat])
            if self._poison != _ABSENT:
                sheet.put(self._poison + row, lasting.poison[seat])
            for waiting in lasting.waiting[seat]:
                later = waiting.later
                word = self._words.index(_word(later))
                for turn in range(0 if later.each else later.turns - 1, later.turns):
                    place = (row * self._turns_ahead + turn) * len(self._words) + word
                    sheet.add(self._waiting + place, max(1, later.size()))
        last = lasting.last_spell
        if last is not None:
            sheet.mark(self._last_spell + last.number * self._options + max(0, last.option - 1))


def _from_one(name: str, count: int) -> Axis:
    return Axis(name, [str(place + 1) for place in range(count)])


def _word(later: Later) -> str:
    """The effect's notation, without its number."""
    return later.effect.notation().rstrip(" 0123456789")
