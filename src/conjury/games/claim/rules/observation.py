"""What a seat knows in Claim, as numbers."""

from __future__ import annotations

from abc import abstractmethod
from typing import Any, Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.observation import (
    MOST,
    Axis,
    Field,
    Kept,
    Observer,
    Places,
    Sheet,
    numbered,
)
from conjury.games.claim.rules.bitset import EMPTY, BitSet, lowest, only, without_lowest
from conjury.games.claim.rules.game import Claim
from conjury.games.claim.rules.hand import Hand
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import BATTLE, NONE, PlayedCard
from conjury.games.claim.rules.moves import in_order
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import face_down, known_hand

MOST_PLAYS: Final = 2  # by one seat in one trick
_DEEPEST_LOOK: Final = 3  # into the deck


@final
class FieldLayout:
    """The usual axes of a game's fields, and the fields that its expansions ask for."""

    def __init__(self, game: Claim, seats: Axis) -> None:
        cards = game.cards
        self.game = game
        self.seat = seats
        self.card = Axis("card", cards.ids[: cards.count])
        self.card_or_token = Axis("card or token", cards.ids)
        self.play = numbered("play", MOST_PLAYS)
        sides = [card for pile in cards.side_piles for card in pile]
        self.total = len(cards.deck) + len(sides)
        self.copies = max([(cards.dealt + sides).count(card) for card in range(cards.count)])
        self.fields: dict[str, Field] = {}

    def field(
        self, name: str, meaning: str, axes: list[Axis], high: int = 1, low: int = 0
    ) -> Field:
        """Its `start` is set once every expansion has asked."""
        field = self.fields[name] = Field(name, meaning, 0, axes, low, high)
        return field


@mypyc_attr(allow_interpreted_subclasses=True)
class FieldWriter:
    """Writes an expansion's fields, from what `sheet.seat` knows and nothing else."""

    @abstractmethod
    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        raise NotImplementedError


@final
class ClaimObserver(Observer):
    """`decision_order` and `field_order` name those that come first of the expansions' own."""

    def __init__(
        self, game: Claim, decision_order: tuple[str, ...], field_order: tuple[str, ...]
    ) -> None:
        kinds = [kind for expansion in game.expansions for kind in expansion.decisions]
        kinds += [kind for power in game.hooks.powers for kind in power.decisions]
        super().__init__(game, in_order(["play", "take", *kinds], decision_order))
        cards, field = game.cards, self.field
        self._memories: Kept[Recall] = Kept()
        self._cards: i64 = cards.count
        self._scorers: i64 = len(cards.ids)
        self._factions: i64 = len(cards.factions)
        self._faction_of = Places(cards.faction)
        layout = FieldLayout(game, self.seats)
        seat, card, scorer, play = layout.seat, layout.card, layout.card_or_token, layout.play
        side = Axis("side", seat.labels[: game.sides])
        faction = Axis("faction", [each.id for each in cards.factions])
        depth, total, copies = numbered("depth", _DEEPEST_LOOK), layout.total, layout.copies

        self._hands = field("hands", "Your hand, and cards known in others", [seat, card], copies)
        self._followers = field("followers", "Followers that you know of", [seat, card], copies)
        self._hand_sizes = field("hand_sizes", "Cards in hand", [seat], total)
        self._recruits = field("follower_counts", "Followers", [seat], total)
        self._lacks = field("lacks", "Factions that a hand has failed to follow", [seat, faction])
        self._prizes = field("prizes", "The prizes on show", [card], copies)
        self._discards = field("discards", "The discard pile", [card], copies)
        self._deck_size = field("deck_size", "Cards in the deck", [], total)
        self._top = field("deck_top", "Cards that you saw on the deck, top first", [depth, card])
        self._buried = field("shuffled_in", "Cards that you saw shuffled in", [card], copies)
        self._piles = field("score_piles", "The score piles", [side, scorer], copies)
        self._tallies = field("tallies", "Those, by faction", [side, faction], total + 2)

        self._battle = field("battle", "Whether it is phase 2", [])
        self._number = field("trick_number", "The trick's number in its phase", [], total)
        self._twice = field("two_each", "Whether everyone plays two cards to it", [])
        self._leader = field("leader", "Who leads it", [seat])
        self._led = field("led", "The faction led", [faction])
        self._trick = field("trick", "Each seat's cards in it, in order", [seat, play, card])
        self._ranks = field("ranks", "Their ranks, with all changes", [seat, play], MOST, -MOST)
        meaning, highest = "1 strays, 2 follows, 3 trumps", 3
        if game.hooks.reorder:
            meaning, highest = f"{meaning}, 4 beats all, 5 wins anyway", 5
        self._standings = field("standings", meaning, [seat, play], highest)
        self._guises = field("guises", "The faction that one poses as", [seat, play, faction])
        self._bonus = field("next_bonus", "The change to the next card's rank", [], MOST, -MOST)
        self._guise = field("next_guise", "The faction that it will pose as", [faction])
        self._free = field("next_free", "Whether it need not follow", [])
        self._winner = field("trick_winner", "Who has won the trick", [seat])
        self._next_leader = field("next_leader", "Who will lead the next", [seat])
        self._hauls = field("hauls", "Cards being collected", [seat, card], copies)

        writers = [expansion.field_writer(layout) for expansion in game.expansions]
        writers += [power.field_writer(layout) for power in game.hooks.powers]
        self._writers = [writer for writer in writers if writer is not None]
        for name in in_order(list(layout.fields), field_order):
            asked = layout.fields[name]
            asked.start = field(name, asked.meaning, asked.axes, asked.high, asked.low)

    def fill(self, state: Any, sheet: Sheet) -> None:
        self._fill(state, sheet)  # so that its type is checked only once

    def _fill(self, state: ClaimState, sheet: Sheet) -> None:
        self._fill_cards(state, sheet)
        self._fill_trick(state, sheet)
        for writer in self._writers:
            writer.fill(state, sheet)

    def _recall(self, state: ClaimState, sheet: Sheet) -> Recall:
        """It is kept from step to step, so that each entry of a journal is read only once."""
        memory = self._memories.get(sheet)
        if memory is not None and memory.journal is state.journal:
            memory.catch_up()
        else:
            memory = Recall(state.journal, sheet.seat, sheet.players)
            self._memories.put(sheet, memory)
        return memory

    def _fill_cards(self, state: ClaimState, sheet: Sheet) -> None:
        recall = self._recall(state, sheet)
        for seat in range(sheet.players):
            player, row = state.seats[seat], sheet.row(seat)
            hands, followers = self._hands + row * self._cards, self._followers + row * self._cards
            if row == 0:
                _count_hand(sheet, hands, player.held)
                _count_hand(sheet, followers, player.recruits)
            else:
                sheet.count(hands, known_hand(state, seat, recall))
                sheet.count(followers, recall.recruited[seat])
            sheet.put(self._hand_sizes + row, player.held.size)
            sheet.put(self._recruits + row, player.recruits.size)
            lacking: BitSet = player.lacking | i64(recall.lacking[seat])
            if lacking != EMPTY:
                self._fill_lacks(state, sheet, seat, lacking, recall)
            if row < len(state.piles):
                pile = state.pile(seat)
                sheet.count(self._piles + row * self._scorers, pile)
                sheet.count_by(self._tallies + row * self._factions, self._faction_of, pile)
        sheet.count(self._prizes, state.prizes)
        sheet.count(self._discards, state.discards)
        if recall.burned:
            sheet.count(self._discards, recall.burned)
        sheet.count(self._buried, recall.buried)
        sheet.put(self._deck_size, len(state.deck))
        for depth in range(min(len(recall.top), _DEEPEST_LOOK)):
            sheet.mark(self._top + depth * self._cards + recall.top[depth])

    def _fill_lacks(
        self, state: ClaimState, sheet: Sheet, seat: i64, lacking: BitSet, recall: Recall
    ) -> None:
        """A faction is left out once a card of it is known to have come back."""
        start = self._lacks + sheet.row(seat) * self._factions
        if seat != sheet.seat:
            for card in recall.held[seat]:
                lacking &= ~only(self._faction_of.of(i64(card)))
        while lacking != EMPTY:
            faction, lacking = lowest(lacking), without_lowest(lacking)
            kin = state.rules.leads[faction].own
            if seat != sheet.seat or not state.seats[seat].held.has_any(kin):
                sheet.mark(start + faction)

    def _fill_trick(self, state: ClaimState, sheet: Sheet) -> None:
        if state.phase == BATTLE:
            sheet.mark(self._battle)
        sheet.put(self._number, state.number)
        sheet.put(self._twice, state.cards_each - 1)
        sheet.mark(self._leader + sheet.row(state.leader))
        if state.led != NONE:
            sheet.mark(self._led + state.led)
        for play in state.trick:
            self._fill_play(state, sheet, play)
        sheet.put(self._bonus, state.marks.bonus)
        if state.marks.guise != NONE:
            sheet.mark(self._guise + state.marks.guise)
        if state.marks.free:
            sheet.mark(self._free)
        if state.winner != NONE:
            sheet.mark(self._winner + sheet.row(state.winner))
            sheet.mark(self._next_leader + sheet.row(state.next_leader))
        for haul in state.hauls:
            sheet.add(self._hauls + sheet.row(haul.seat) * self._cards + haul.card, 1)

    def _fill_play(self, state: ClaimState, sheet: Sheet, play: PlayedCard) -> None:
        place = sheet.row(play.seat) * MOST_PLAYS
        if sheet.get(self._standings + place) > 0:
            place += 1
        card, cards = play.card, state.rules.cards
        if card == cards.back[i64(cards.faction[card])] and play.seat == sheet.seat:
            card = face_down(state)
        sheet.mark(self._trick + place * self._cards + card)
        sheet.put(self._ranks + place, cards.rank[card] + play.marks.bonus)
        sheet.put(self._standings + place, play.standing + 1)
        if play.marks.guise != NONE:
            sheet.mark(self._guises + place * self._factions + play.marks.guise)


def _count_hand(sheet: Sheet, start: i64, hand: Hand) -> None:
    """With no list made. A card's first copy is among the bits."""
    bits = hand.bits
    while bits != EMPTY:
        sheet.mark(start + lowest(bits))
        bits = without_lowest(bits)
    sheet.count(start, hand.rest)
