"""A game of Claim in progress: what lies where, and the small acts that every rule uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, TypeVar, final

from mypy_extensions import i64

from conjury.engine import Json, Knowledge, Rng, State, Step
from conjury.games.claim.rules.hand import NO_CARDS, take_out
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import DREW, PEEKED, RETURNED, SHED, write_entry
from conjury.games.claim.rules.model import (
    BATTLE,
    BY_WINNING,
    NONE,
    RECRUIT,
    UNMARKED,
    Capture,
    Charm,
    Haul,
    Marks,
    PlayedCard,
    Player,
    Verdict,
)
from conjury.games.claim.rules.power import Power
from conjury.games.claim.rules.ranking import reordered, with_bonuses
from conjury.games.claim.rules.veils import Veils
from conjury.games.claim.rules.view import describe_state
from conjury.games.claim.rules.votes import count_votes

if TYPE_CHECKING:
    from conjury.games.claim.rules.game import Claim

C = TypeVar("C", bound=Component)

NO_CAPTURES: Final[list[Capture]] = []


@final
class ClaimState(State):
    def __init__(
        self, rules: Claim, rng: Rng, seats: list[Player], deck: list[int], piles: list[list[int]]
    ) -> None:
        super().__init__(rules, rng)
        self.rules = rules
        self.seats = seats
        self.deck = deck  # the top card is last
        self.piles = piles  # by side
        self.phase: i64 = RECRUIT
        self.prizes = NO_CARDS  # clones share it, so it is replaced and never changed
        self.discards: list[int] = []
        self.burned = NO_CARDS  # the discards that nobody saw; shared like the prizes
        self.early_discards: i64 = 0  # in phase 2, how many of `discards` are from phase 1
        self.journal: list[int] = []
        self.is_used_up = False  # if so, the journal and the discards are not kept
        self.components: list[Component] = []
        self.interrupter: Component | None = None  # the one of those that `pause` hands over to
        # The trick.
        self.number: i64 = 0  # within the phase
        self.tricks_begun: i64 = 0  # in the whole game
        self.leader: i64 = 0
        self.cards_each: i64 = 1
        self.led: i64 = NONE
        self.trick: list[PlayedCard] = []
        self.captures = NO_CAPTURES  # shared like the prizes
        self.marks = UNMARKED  # for the card that is about to be played
        # Its outcome. The verdict outlasts the trick, so that a view can show the last one.
        self.winner: i64 = NONE
        self.verdict: Verdict | None = None
        self.served: i64 = 0  # how many seats, in the verdict's order, have their follower
        self.hauls: list[Haul] = []
        self.next_leader: i64 = 0
        self.lead_claim: i64 = BY_WINNING

    def clone(self) -> ClaimState:
        seats = [player.copy() for player in self.seats]
        piles = [pile.copy() for pile in self.piles]
        twin = ClaimState(self.rules, self.rng.copy(), seats, self.deck.copy(), piles)
        twin.copy_progress(self)
        twin.phase = self.phase
        twin.prizes = self.prizes
        twin.discards.extend(self.discards)
        twin.burned = self.burned
        twin.early_discards = self.early_discards
        twin.journal.extend(self.journal)
        twin.is_used_up = self.is_used_up
        for component in self.components:
            copy = component.copy()
            twin.components.append(copy)
            if component is self.interrupter:
                twin.interrupter = copy
        twin.number = self.number
        twin.tricks_begun = self.tricks_begun
        twin.leader = self.leader
        twin.cards_each = self.cards_each
        twin.led = self.led
        twin.trick.extend(self.trick)
        twin.captures = self.captures
        twin.marks = self.marks
        twin.winner = self.winner
        twin.verdict = self.verdict
        twin.served = self.served
        twin.hauls.extend(self.hauls)
        twin.next_leader = self.next_leader
        twin.lead_claim = self.lead_claim
        return twin

    def scores(self) -> list[int]:
        votes = count_votes(self, self.piles)
        return [votes[self.side(seat)] for seat in range(len(self.seats))]

    def show(self, seat: int) -> Json:
        return describe_state(self, seat)

    def knowledge(self, seat: int) -> Knowledge:
        return self.rules.knowledge_of(self, seat)

    def inventory(self) -> list[str]:
        rules = self.rules
        cards = [*self.deck, *self.prizes, *self.discards, *self.burned]
        cards += [play.card for play in self.trick] + [haul.card for haul in self.hauls]
        cards += [card for pile in self.piles for card in pile if card < rules.cards.count]
        for player in self.seats:
            cards += player.hand + player.followers
            cards += [charm.card for charm in player.charms if charm.card != NONE]
        if rules.cards.has_veils:
            twin = self.clone()
            cards = [twin.face_up(NONE, card) for card in cards]
        others = [name for component in self.components for name in component.inventory(self)]
        return rules.cards.names(cards) + others

    def use_up(self) -> None:
        self.is_used_up = self.rules.needs_no_history

    def find(self, kind: type[C]) -> C | None:
        """The component of that class, if this game has one."""
        for component in self.components:
            if type(component) is kind:
                return component
        return None

    def component(self, kind: type[C]) -> C:
        """`find`, for one that must be there."""
        found = self.find(kind)
        assert found is not None
        return found

    def pause(self, moment: i64, sequel: Step[ClaimState]) -> None:
        """Run `sequel`, once the players have had any say that an expansion gives them."""
        interrupter = self.interrupter
        if interrupter is None:
            sequel.run(self)
        else:
            interrupter.interrupt(self, moment, sequel)

    def complete_event(self, kind: str, told: Json, secret: Json) -> None:
        for expansion in self.rules.expansions:
            expansion.add_to_event(self, kind, told, secret)

    def name(self, card: i64) -> str:
        return self.rules.cards.ids[card]

    # Seats and sides.

    def after(self, seat: i64) -> i64:
        return 0 if seat + 1 == len(self.seats) else seat + 1

    def side(self, seat: i64) -> i64:
        sides: i64 = len(self.piles)
        return seat if seat < sides else seat - sides

    def pile(self, seat: i64) -> list[int]:
        return self.piles[self.side(seat)]

    def opponents(self, seat: i64) -> list[int]:
        return [other for other in range(len(self.seats)) if self.side(other) != self.side(seat)]

    # The trick.

    def judge(self, seat: i64, card: i64, marks: Marks) -> PlayedCard:
        """The card as it stands to the faction led."""
        # Powers tell a trick's plays apart by identity, so a seat with two never shares one.
        if marks is UNMARKED and self.cards_each == 1:
            return self.rules.leads[self.led].unmarked(seat, card)
        return self.rules.leads[self.led].judge(seat, card, marks)

    def lay(self, seat: i64, card: i64, marks: Marks) -> PlayedCard:
        """Add a card to the trick. The first sets the faction to follow."""
        if not self.trick:
            self.led = marks.guise
            if marks.guise == NONE:
                self.led = self.rules.cards.called_by_card[card]
        if self.rules.bends_tricks:
            self.trick.append(self.judge(seat, card, with_bonuses(self, seat, card, marks)))
            self.reorder()
            return self.trick[-1]
        play = self.judge(seat, card, marks)
        self.trick.append(play)
        return play

    def replace(self, place: int, card: i64, marks: Marks) -> PlayedCard:
        """Put another card, or the same with other marks, in that place of the trick."""
        self.trick[place] = self.judge(self.trick[place].seat, card, marks)
        self.reorder()
        return self.trick[place]

    def reorder(self) -> None:
        """To be called whenever the cards of an undecided trick have changed."""
        if self.rules.hooks.reorder:
            self.trick = reordered(self, self.trick)

    def take_from_trick(self, play: PlayedCard) -> None:
        """The verdict shares the trick's list, and must keep every card."""
        self.trick = self.trick.copy()
        self.trick.remove(play)

    def cards_played(self) -> i64:
        return i64(len(self.trick)) + i64(len(self.captures))

    def is_play_free(self) -> bool:
        """Whether a power lets any card be played."""
        return any(power.frees_play(self) for power in self.rules.hooks.frees_play)

    def rank_of(self, play: PlayedCard) -> i64:
        """With all its changes."""
        rank: i64 = self.rules.cards.rank[play.card]
        return rank + play.marks.bonus

    def shows_rank(self, play: PlayedCard) -> bool:
        return not self.rules.cards.is_veil[play.card]

    def latest(self, seat: i64) -> int:
        """The place in the trick of the seat's latest card, or `NONE`."""
        place = len(self.trick) - 1
        while place >= 0 and self.trick[place].seat != seat:
            place -= 1
        return place

    def decided(self) -> Verdict:
        """The verdict, once there must be one."""
        verdict = self.verdict
        assert verdict is not None
        return verdict

    def placed(self, place: i64) -> i64:
        """The seat that came there in the decided trick. The winner's place is 0."""
        verdict = self.verdict
        assert verdict is not None
        return verdict.ranking[place]

    def is_loser(self, seat: i64) -> bool:
        return self.side(seat) != self.side(self.winner)

    def losers_worst_first(self) -> list[int]:
        order = [self.placed(place) for place in range(len(self.seats) - 1, 0, -1)]
        return [seat for seat in order if self.is_loser(seat)]

    def is_last_trick(self) -> bool:
        """Whether the trick, all of whose cards are played, is the game's last."""
        return self.phase == BATTLE and self.is_a_hand_empty()

    def is_a_hand_empty(self) -> bool:
        for player in self.seats:  # noqa: SIM110 - compiled, a loop beats `any`
            if player.held.size == 0:
                return True
        return False

    def claim_lead(self, seat: i64, claim: i64) -> None:
        if claim >= self.lead_claim:
            self.next_leader = seat
            self.lead_claim = claim

    def charm(self, seat: i64, charm: Charm) -> None:
        player = self.seats[seat]
        player.charms = (*player.charms, charm)

    # Cards, with a note of who saw them move.

    def note(self, deed: i64, seat: i64, card: i64) -> None:
        if not self.is_used_up:
            write_entry(self.journal, deed, seat, card)

    def shed(self, seat: i64, card: i64) -> None:
        self.seats[seat].held.remove(card)
        self.note(SHED, seat, card)

    def discard(self, card: i64) -> None:
        if not self.is_used_up:
            self.discards.append(card)

    def retrieve(self, card: i64) -> None:
        """Take a card back out of the discards."""
        if not self.is_used_up:
            take_out(self.discards, card)

    def face_up(self, seat: i64, card: i64) -> int:
        """The card itself, or if it is a veil that the seat had, the card behind it."""
        if self.rules.cards.is_veil[card]:
            return self.component(Veils).lift(self, seat, card)
        return card

    def return_to_hand(self, seat: i64, card: i64) -> None:
        self.seats[seat].held.add(card)
        self.note(RETURNED, seat, card)

    def peek(self, seat: i64, depth: int) -> list[int]:
        """Show the seat the top cards of the deck, top first."""
        cards = self.deck[-depth:][::-1]
        for card in cards:
            self.note(PEEKED, seat, card)
        return cards

    def draw_follower(self, seat: i64) -> None:
        card: i64 = self.deck.pop()
        self.seats[seat].recruits.add(card)
        self.note(DREW, seat, card)
        self.served += 1
        if self.heard():
            self.tell("draw", {"seat": seat}, {"card": self.name(card)}, (seat,), reveals=True)

    def collect(self, seat: i64, card: i64, power: Power) -> None:
        """The card stops among the hauls only if an expansion or a listener may care."""
        if self.rules.keeps_hauls or self.interrupter is not None or self.heard():
            self.hauls.append(Haul(seat, card, power))
        else:
            self.pile(seat).append(card)

    def collecting(self, seat: i64) -> list[int]:
        return sorted([haul.card for haul in self.hauls if haul.seat == seat])

    def drop_haul(self, seat: i64, card: i64) -> None:
        """The seat stops collecting the card: the earlier, of two alike."""
        for place, haul in enumerate(self.hauls):
            if haul.seat == seat and haul.card == card:
                del self.hauls[place]
                return
