"""What a seat knows in Claim, as numbers."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any, Final, final

from mypy_extensions import i64

from conjury.engine.core.observation import MOST, Axis, Observer, Sheet, numbered
from conjury.games.claim.core.artifacts.piles import Carve, Exchange
from conjury.games.claim.core.artifacts.results import BALL_DEPTH
from conjury.games.claim.core.game import Claim
from conjury.games.claim.core.journal import Recall
from conjury.games.claim.core.model import BATTLE, COLLECTING, FINAL, NONE, RESULT, TABLE, Play
from conjury.games.claim.core.state import ClaimState

_KINDS: Final = ["play", "window", "take", "seer", "swap", "horse", "ball", "give", "discard"]
_WINDOWS: Final = [TABLE, RESULT, COLLECTING, FINAL]
_MOST_PLAYS: Final = 2  # by one seat in one trick


@final
class _Memory(Recall):
    """A recall that follows one journal as it grows, and so reads each entry only once."""

    def __init__(self, journal: list[int], viewer: int, players: int) -> None:
        super().__init__(journal, viewer, players)
        self.journal = journal
        self.entries_read = len(journal)

    def catch_up(self) -> None:
        if self.entries_read < len(self.journal):
            self.read(self.journal[self.entries_read :])
            self.entries_read = len(self.journal)


@final
class ClaimObserver(Observer):
    def __init__(self, game: Claim) -> None:
        super().__init__(game, _KINDS)
        cards, field = game.cards, self.field
        self._memories = [_Memory([], seat, game.players) for seat in range(game.players)]
        self._cards: i64 = cards.count
        self._scorers: i64 = len(cards.ids)
        self._factions: i64 = len(cards.factions)
        self._artifact_kinds: i64 = len(game.artifacts)
        values = sorted(set(game.potions))
        self._least_potion: i64 = values[0] if values else 0
        self._potion_places = [
            bisect_left(values, value) for value in range(self._least_potion, max([0, *values]) + 1)
        ]
        seat, side = self.seats, Axis("side", self.seats.labels[: game.sides])
        card, scorer = Axis("card", cards.ids[: cards.count]), Axis("card or token", cards.ids)
        faction = Axis("faction", [each.id for each in cards.factions])
        artifact = Axis("artifact", [each.id for each in game.artifacts])
        potion = Axis("value", [str(value) for value in values])
        window = Axis("window", ["table", "result", "collecting", "final"])
        play, depth = numbered("play", _MOST_PLAYS), numbered("depth", BALL_DEPTH)
        total, potions = len(cards.deck), len(game.potions)
        copies = max([cards.deck.count(number) for number in range(cards.count)])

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
        self._standings = field("standings", "1 strays, 2 follows, 3 trumps", [seat, play], 3)
        self._guises = field("guises", "The faction that one poses as", [seat, play, faction])
        self._bonus = field("next_bonus", "The change to the next card's rank", [], MOST, -MOST)
        self._guise = field("next_guise", "The faction that it will pose as", [faction])
        self._free = field("next_free", "Whether it need not follow", [])
        self._winner = field("trick_winner", "Who has won the trick", [seat])
        self._next_leader = field("next_leader", "Who will lead the next", [seat])
        self._hauls = field("hauls", "Cards being collected", [seat, card], copies)
        self._aside = field("aside", "Played cards that were set aside", [seat, card], copies)
        self._waiting = field("waiting", "Cards that wait for a later trick", [card], copies)

        self._charms = field(
            "charms",
            "Rank changes that wait for a seat's next two cards",
            [seat, play],
            MOST,
            -MOST,
        )
        self._bears = field("bears", "Cards that lie there as such a change", [seat, card], copies)
        self._potions = field("potions", "Face-down potions held", [seat], potions)
        self._potions_left = field("potions_left", "Potions in the pile", [], potions)
        self._unseen = field("potions_unseen", "Potions not yet turned up", [potion], potions)
        self._artifacts = field("artifacts", "Your artifacts", [artifact])
        self._held = field("artifact_counts", "Artifacts held", [seat], len(game.artifacts))
        self._used = field("used", "Artifacts used", [seat, artifact])
        self._in_force = field("in_force", "Artifacts used in this trick", [artifact])
        self._window = field("window", "The open window for artifacts", [window])
        self._passes = field("passes", "Passes in a row in that window", [], game.players)
        self._traded = field("traded", "What a give or discard is the price of", [scorer])

    def fill(self, state: Any, sheet: Sheet) -> None:
        self._fill_cards(state, sheet)
        self._fill_trick(state, sheet)
        self._fill_magic(state, sheet)

    def _recall(self, state: ClaimState, seat: i64) -> Recall:
        memory = self._memories[seat]
        if memory.journal is state.journal:
            memory.catch_up()
        else:
            memory = self._memories[seat] = _Memory(state.journal, seat, len(state.seats))
        return memory

    def _fill_cards(self, state: ClaimState, sheet: Sheet) -> None:
        recall, faction_of = self._recall(state, sheet.seat), state.rules.cards.faction
        for seat in range(sheet.players):
            player, row = state.seats[seat], sheet.row(seat)
            known = player.held.cards() if row == 0 else recall.held[seat]
            recruited = player.recruits.cards() if row == 0 else recall.recruited[seat]
            sheet.count(self._hands + row * self._cards, known)
            sheet.count(self._followers + row * self._cards, recruited)
            sheet.put(self._hand_sizes + row, player.held.size)
            sheet.put(self._recruits + row, player.recruits.size)
            if player.lacks != 0:
                lacks = self._lacks + row * self._factions
                for faction in range(self._factions):
                    sheet.put(lacks + faction, (player.lacks >> faction) & 1)
                for card in known:
                    sheet.put(lacks + faction_of[card], 0)
            if row < len(state.piles):
                pile = state.pile(seat)
                sheet.count(self._piles + row * self._scorers, pile)
                for card in pile:
                    sheet.add(self._tallies + row * self._factions + faction_of[card], 1)
        sheet.count(self._prizes, state.prizes)
        sheet.count(self._discards, state.discards)
        sheet.count(self._buried, recall.buried)
        sheet.put(self._deck_size, len(state.deck))
        for depth in range(min(len(recall.top), BALL_DEPTH)):
            sheet.mark(self._top + depth * self._cards + recall.top[depth])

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
        for play in state.aside:
            sheet.add(self._aside + sheet.row(play.seat) * self._cards + play.card, 1)
        for card in state.waiting:
            sheet.add(self._waiting + card, 1)

    def _fill_play(self, state: ClaimState, sheet: Sheet, play: Play) -> None:
        place = sheet.row(play.seat) * _MOST_PLAYS
        if sheet.get(self._standings + place) > 0:
            place += 1
        sheet.mark(self._trick + place * self._cards + play.card)
        sheet.put(self._ranks + place, state.rules.cards.rank[play.card] + play.marks.bonus)
        sheet.put(self._standings + place, play.standing + 1)
        if play.marks.guise != NONE:
            sheet.mark(self._guises + place * self._factions + play.marks.guise)

    def _fill_magic(self, state: ClaimState, sheet: Sheet) -> None:
        for seat in range(sheet.players):
            player, row = state.seats[seat], sheet.row(seat)
            for charm in player.charms:
                for play in range(min(charm.plays, _MOST_PLAYS)):
                    sheet.add(self._charms + row * _MOST_PLAYS + play, charm.amount)
                if charm.card != NONE:
                    sheet.add(self._bears + row * self._cards + charm.card, 1)
            sheet.put(self._potions + row, len(player.potions))
            for place in player.potions:
                self._count_potion(sheet, state.potions[place])
            sheet.put(self._held + row, len(player.artifacts))
        sheet.put(self._potions_left, len(state.potions) - state.potions_taken)
        for place in range(state.potions_taken, len(state.potions)):
            self._count_potion(sheet, state.potions[place])
        for artifact in state.seats[sheet.seat].artifacts:
            sheet.mark(self._artifacts + artifact)
        for place in range(len(state.used)):
            user, artifact = state.used[place]
            sheet.mark(self._used + sheet.row(user) * self._artifact_kinds + artifact)
            if place >= state.used_before:
                sheet.mark(self._in_force + artifact)
        if state.window != 0:
            sheet.mark(self._window + _place_of(_WINDOWS, state.window))
            sheet.put(self._passes, state.passes)
        decision = state.decision
        if isinstance(decision, Exchange):
            sheet.mark(self._traded + decision.kept)
        elif isinstance(decision, Carve):
            sheet.mark(self._traded + decision.token)

    def _count_potion(self, sheet: Sheet, value: i64) -> None:
        """All face-down potions are counted together, which tells only what has been turned up."""
        sheet.add(self._unseen + self._potion_places[value - self._least_potion], 1)


def _place_of(values: list[int], value: int) -> i64:
    """`values.index(value)`, which compiled is slower."""
    place: i64 = 0
    while values[place] != value:
        place += 1
    return place
