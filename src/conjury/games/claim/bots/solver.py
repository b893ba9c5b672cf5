"""An exact search of phase 2, for two players who can deduce each other's hands.

It plays by a small copy of the rules, in which a set of cards is a `BitSet`. `solver_for` offers
it only where every faction and component vouches that this copy is the whole truth.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine.core.strategy import Solver
from conjury.games.claim.rules.bitset import SLOTS, BitSet, only, slot_of_lowest
from conjury.games.claim.rules.model import BATTLE, FOLLOWS, NONE, STANDING_WORTH, UNMARKED
from conjury.games.claim.rules.power import Solvable, Traits
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.turn import Turn

# A position's key holds a bit for each card, the lead, and a field of points for each faction.
_MOST_CARDS: Final = 26
_MOST_FACTIONS: Final = 5
_FIELD: Final = 7
_MAJORITY: Final = 64  # a field starts so that it reaches this with over half the points
_MAJORITIES: Final = 0x408102040
_MOST_POINTS: Final = 120
_MOST_POSITIONS: Final = 400_000  # about 40 MB

_LOST: Final = 0
_WON: Final = 1
_UNFINISHED: Final = 2


def solver_for(state: ClaimState) -> Solver | None:
    """With the deck used up, the cards that a seat has not seen are the other's hand."""
    if len(state.seats) != 2 or state.phase != BATTLE or state.deck:
        return None
    if not isinstance(state.decision, Turn) or not _is_plain(state):
        return None
    cards = [card for player in state.seats for card in player.hand]
    cards += [play.card for play in state.trick]
    factions = state.rules.cards.factions
    if len(cards) > _MOST_CARDS or len(factions) > _MOST_FACTIONS:
        return None
    to_play = state.rules.cards.factions_among(cards)
    for faction in factions:
        solvable = faction.power.traits.solvable
        if solvable is Solvable.NEVER or (
            solvable is Solvable.ONCE_PLAYED and faction.number in to_play
        ):
            return None
    counted = cards + state.piles[0] + state.piles[1]
    points = _points(state, counted)
    totals = [0] * len(factions)
    for card in counted:
        totals[state.rules.cards.faction[card]] += points[card]
    if max(totals) > _MOST_POINTS:
        return None
    return Endgame(state, state.decision.seat, points, totals)


def _is_plain(state: ClaimState) -> bool:
    """Whether nothing but the cards themselves can still have an effect."""
    if not all(component.is_idle() for component in state.components):
        return False
    if state.cards_each > 1 or any(player.charms for player in state.seats):
        return False
    every_marks = [state.marks] + [play.marks for play in state.trick]
    return all(marks is UNMARKED for marks in every_marks)


def _points(state: ClaimState, counted: list[int]) -> dict[int, int]:
    """Points by card, such that a faction votes for whoever has over half of its points.

    Every card counts alike, and a little more breaks ties. An odd number of cards of one rank
    cannot be shared evenly, so no lower rank ever breaks one.
    """
    cards = state.rules.cards
    points: dict[int, int] = {}
    for faction in range(len(cards.factions)):
        kin = [card for card in counted if cards.faction[card] == faction]
        ranks = sorted([cards.rank[card] for card in kin])
        odd = [rank for rank in ranks if ranks.count(rank) % 2 == 1]
        extra: dict[int, int] = {}
        below = 0
        for rank in sorted(set(ranks)):
            extra[rank] = 0 if odd and rank < odd[-1] else below + 1
            below += extra[rank] * ranks.count(rank)
        for card in kin:
            points[card] = below + 1 + extra[cards.rank[card]]
    return points


@final
class SolverCard:
    """One card, and as sets how the others stand to it."""

    def __init__(self, card: int, bit: BitSet, points: i64, traits: Traits) -> None:
        self.card = card
        self.bit = bit
        self.points = points  # in its faction's field
        self.goes_to_loser = traits.goes_to_loser
        self.takes_lead = traits.takes_lead
        self.kin: BitSet = 0
        self.followers: BitSet = 0
        self.beaten_by: BitSet = 0  # when it is led
        self.beats: BitSet = 0  # when it answers
        self.refutation: BitSet = 0  # the answer to it that last worked

    def is_as_good_as(self, other: SolverCard, rivals: BitSet) -> bool:
        differences = (self.beaten_by ^ other.beaten_by) | (self.beats ^ other.beats)
        return self.points == other.points and differences & rivals == 0


@final
class Endgame(Solver):
    """Looks for a move that wins outright against any play.

    `ours` and `theirs` are hands, and a `score` is a side's fields of points.
    """

    def __init__(
        self, state: ClaimState, seat: int, points: dict[int, int], totals: list[int]
    ) -> None:
        cards = state.rules.cards
        own, other = list(state.seats[seat].hand), list(state.seats[1 - seat].hand)
        pieces: list[SolverCard] = []
        for place, card in enumerate(own + other + [play.card for play in state.trick]):
            worth = points[card] << (_FIELD * cards.faction[card])
            pieces.append(SolverCard(card, only(place), worth, cards.power[card].traits))
        self.pieces = [pieces[0]] * SLOTS
        for piece in pieces:
            self.pieces[slot_of_lowest(piece.bit)] = piece
            _relate(state, piece, pieces)
        self.ours: BitSet = (1 << len(own)) - 1
        self.theirs: BitSet = ((1 << len(other)) - 1) << len(own)
        self.led = pieces[-1] if state.trick else None
        start = sum([(_MAJORITY - 1 - t // 2) << (_FIELD * n) for n, t in enumerate(totals)])
        self.scores = [
            start + sum([points[card] << (_FIELD * cards.faction[card]) for card in pile])
            for pile in (state.piles[seat], state.piles[1 - seat])
        ]
        self.voters: i64 = len(totals) - totals.count(0)
        self.proved: dict[int, bool] = {}
        self.good_leads = [0] * (2 * _MOST_CARDS + 2)  # by trick and leader
        self.nodes_left: i64 = 0
        self.chosen: BitSet = 0  # the card that last achieved its player's aim
        self.winner = NONE

    def run(self, nodes: int) -> bool:
        self.nodes_left = nodes
        ours, theirs, led = self.ours, self.theirs, self.led
        if led is None:
            result = self._lead(ours, theirs, self.scores[0], self.scores[1], True, 0)
        else:
            result = self._answer(led, ours, theirs, self.scores[0], self.scores[1], True, 0)
        if result == _WON:
            self.winner = self.pieces[slot_of_lowest(self.chosen)].card
        return result != _UNFINISHED or len(self.proved) > _MOST_POSITIONS

    def move(self) -> int | None:
        return None if self.winner == NONE else self.winner

    def value(self) -> float | None:
        return None if self.winner == NONE else 1.0

    def _result(
        self, ours: BitSet, theirs: BitSet, score: i64, their_score: i64, we_lead: bool, depth: i64
    ) -> i64:
        """Between tricks."""
        votes, their_votes = _votes(score), _votes(their_score)
        undecided = self.voters - votes - their_votes if ours != 0 else 0
        if votes > their_votes + undecided:
            return _WON
        if their_votes >= votes + undecided:
            return _LOST
        decided = (score | their_score) & _MAJORITIES
        open_points = score & ~(decided - (decided >> (_FIELD - 1)))
        key = int((((open_points << _MOST_CARDS) | ours | theirs) << 1) | (1 if we_lead else 0))
        known = self.proved.get(key)
        if known is not None:
            return _WON if known else _LOST
        if self.nodes_left <= 0:
            return _UNFINISHED
        result = self._lead(ours, theirs, score, their_score, we_lead, depth)
        if result != _UNFINISHED:
            self.nodes_left -= 1
            self.proved[key] = result == _WON
        return result

    def _lead(
        self, ours: BitSet, theirs: BitSet, score: i64, their_score: i64, by_us: bool, depth: i64
    ) -> i64:
        hand, rivals = (ours, theirs) if by_us else (theirs, ours)
        failure: i64 = _LOST if by_us else _WON
        left, sure = self._distinct(hand, rivals), i64(0)
        rest = left
        while rest != 0:
            piece = self.pieces[slot_of_lowest(rest)]
            rest ^= piece.bit
            if _legal(piece, rivals) & piece.beaten_by == 0 and not piece.goes_to_loser:
                sure |= piece.bit
        slot = 2 * depth + (1 if by_us else 0)
        favourite: BitSet = self.good_leads[slot]
        while left != 0:
            piece = self._next(left, favourite, sure)
            left ^= piece.bit
            keep = ~piece.bit
            result = self._answer(
                piece, ours & keep, theirs & keep, score, their_score, not by_us, depth
            )
            if result != failure:
                self.chosen = piece.bit
                self.good_leads[slot] = piece.bit
                return result
        return failure

    def _answer(
        self,
        led: SolverCard,
        ours: BitSet,
        theirs: BitSet,
        score: i64,
        their_score: i64,
        by_us: bool,
        depth: i64,
    ) -> i64:
        hand, rivals = (ours, theirs) if by_us else (theirs, ours)
        failure: i64 = _LOST if by_us else _WON
        left = self._distinct(_legal(led, hand), rivals | led.bit)
        promising = ~led.beaten_by if led.goes_to_loser else led.beaten_by
        while left != 0:
            piece = self._next(left, led.refutation, promising)
            left ^= piece.bit
            we_win = (piece.bit & led.beaten_by != 0) == by_us
            gain: i64 = led.points if we_win != led.goes_to_loser else 0
            gain += piece.points if we_win != piece.goes_to_loser else 0
            loss = led.points + piece.points - gain
            we_lead = by_us if piece.takes_lead else not by_us if led.takes_lead else we_win
            keep = ~piece.bit
            result = self._result(
                ours & keep, theirs & keep, score + gain, their_score + loss, we_lead, depth + 1
            )
            if result != failure:
                self.chosen = led.refutation = piece.bit
                return result
        return failure

    def _next(self, cards: BitSet, favourite: BitSet, promising: BitSet) -> SolverCard:
        if cards & favourite != 0:
            cards = favourite
        elif cards & promising != 0:
            cards &= promising
        return self.pieces[slot_of_lowest(cards)]

    def _distinct(self, cards: BitSet, rivals: BitSet) -> BitSet:
        """Without those that no card of `rivals` tells apart from the one below."""
        below = self.pieces[slot_of_lowest(cards)]
        rest = cards ^ below.bit
        while rest != 0:
            piece = self.pieces[slot_of_lowest(rest)]
            rest ^= piece.bit
            if piece.kin == below.kin and piece.is_as_good_as(below, rivals):
                cards ^= piece.bit
            below = piece
        return cards


def _relate(state: ClaimState, led: SolverCard, pieces: list[SolverCard]) -> None:
    cards = state.rules.cards
    faction = cards.faction[led.card]
    to_beat = FOLLOWS * STANDING_WORTH + cards.rank[led.card]
    for piece in pieces:
        standing = cards.standing[faction][piece.card]
        if cards.faction[piece.card] == faction:
            led.kin |= piece.bit
        if standing == FOLLOWS:
            led.followers |= piece.bit
        if standing * STANDING_WORTH + cards.rank[piece.card] > to_beat:
            led.beaten_by |= piece.bit
            piece.beats |= led.bit


def _legal(led: SolverCard, hand: BitSet) -> BitSet:
    return hand & led.followers if hand & led.kin != 0 else hand


def _votes(score: i64) -> i64:
    """How many fields have a majority. Modulo 127, a number is the sum of its 7-bit fields."""
    return ((score & _MAJORITIES) >> (_FIELD - 1)) % 127
