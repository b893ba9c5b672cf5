"""The course of the game: trick after trick, through both phases, to the vote."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from conjury.engine import Json, Step
from conjury.engine.core.steps import is_among
from conjury.games.claim.rules.bitset import EMPTY
from conjury.games.claim.rules.collect import GIVE_CARDS
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.journal import MUSTERED
from conjury.games.claim.rules.model import (
    ALL_PLAYED,
    BATTLE,
    BEFORE_VOTE,
    BY_WINNING,
    DECIDED,
    FATED,
    NONE,
    RECRUIT,
    PlayedCard,
    Verdict,
)
from conjury.games.claim.rules.ranking import unveil_trick
from conjury.games.claim.rules.recruit import SHARE_PRIZES, turn_up_prizes
from conjury.games.claim.rules.state import NO_CAPTURES, ClaimState
from conjury.games.claim.rules.view import describe_verdict
from conjury.games.claim.rules.votes import describe_changes

_RANKINGS_OF_TWO: Final = [[0, 1], [1, 0]]  # by winner


class TellDeal(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        if state.heard():
            for seat, player in enumerate(state.seats):
                told: Json = {"seat": seat, "count": player.held.size}
                secret: Json = {"cards": state.rules.cards.names(player.hand)}
                state.complete_event("deal", told, secret)
                state.tell("deal", told, secret, (seat,), reveals=True, chance=True)
        state.push(NEXT_TRICK)


class NextTrick(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        state.leader = state.next_leader
        state.winner = state.led = NONE
        state.cards_each = 1
        state.tricks_begun += 1
        if state.captures:
            state.captures = NO_CAPTURES
        if state.is_a_hand_empty():
            if state.phase == RECRUIT:
                _muster(state)
            if state.is_a_hand_empty():
                state.pause(BEFORE_VOTE, VOTE)
                return
        state.number += 1
        left_over: i64 = len(state.prizes)
        if state.phase == RECRUIT:
            turn_up_prizes(state)
        if state.heard():
            prizes = state.rules.cards.names(state.prizes)
            told = {"phase": state.phase, "number": state.number, "seat": state.leader}
            state.tell("trick", {**told, "prizes": prizes}, reveals=len(prizes) > 0)
        if state.rules.acts_on_prize:
            state.push(PLAY_ON)
            for card in state.prizes[int(left_over) :]:
                state.rules.cards.power[card].on_prize(state, card)
        else:
            pass_turn(state)


def _muster(state: ClaimState) -> None:
    """The followers become the hands of phase 2."""
    state.phase = BATTLE
    state.number = 0
    state.discards.extend(state.prizes)
    state.early_discards = len(state.discards)
    state.prizes = NO_CARDS
    for player in state.seats:
        player.held, player.recruits = player.recruits, player.held
        player.lacking = EMPTY
    state.note(MUSTERED, 0, NONE)
    if state.heard():
        state.tell("muster", {})


def pass_turn(state: ClaimState) -> None:
    """Give the turn to whoever owes the trick a card, until nobody does."""
    players: i64 = len(state.seats)
    done = state.cards_played()
    if state.cards_each > 1:
        done //= state.cards_each
    if done == players:
        if state.rules.has_veils:
            unveil_trick(state)
        state.pause(ALL_PLAYED, DECIDE)
        return
    seat = state.leader + done
    if seat >= players:
        seat -= players
    state.decision = state.rules.turns[seat]


class PlayOn(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        pass_turn(state)


class Decide(Step[ClaimState]):
    """Order the players, and let the powers that turn on the result act."""

    def run(self, state: ClaimState) -> None:
        trick = state.trick
        verdict = state.verdict = _verdict(state, trick)
        best = trick[verdict.best]
        state.winner = state.next_leader = best.seat
        state.lead_claim = BY_WINNING
        state.served = 0
        if state.heard():
            state.tell("won", describe_verdict(state, verdict))
        is_won_with_card = best.standing != FATED
        if state.rules.acts_first:
            if is_won_with_card:
                best.power.pre_empt(state, best)
            for power in state.rules.hooks.after_verdict:
                power.after_verdict(state)
        if state.rules.acts_on_verdict:
            for play in state.trick:
                if play.power.acts_on_verdict:
                    play.power.on_verdict(state, play)
        if best.power.acts_on_win and is_won_with_card:
            best.power.on_win(state, best)
        if state.decision is not None:
            state.push(SHARE_PRIZES if state.phase == RECRUIT else PAUSE_TO_GIVE)
        elif state.phase == RECRUIT:
            SHARE_PRIZES.run(state)
        else:
            PAUSE_TO_GIVE.run(state)


def _verdict(state: ClaimState, trick: list[PlayedCard]) -> Verdict:
    """The players in the order of their best cards, and then any whose cards were captured."""
    best = strongest(trick)
    players: i64 = len(state.seats)
    if players == 2:
        return Verdict(trick, state.led, _RANKINGS_OF_TWO[trick[best].seat], best)
    ranking: list[int] = []
    left = trick.copy()
    while left and len(ranking) < players:
        seat: int = left.pop(strongest(left)).seat
        if not is_among(seat, ranking):
            ranking.append(seat)
    for capture in state.captures:
        if not is_among(capture.taken.seat, ranking):
            ranking.append(capture.taken.seat)
    return Verdict(trick, state.led, ranking, best)


def strongest(plays: list[PlayedCard]) -> i64:
    """The place of the best card. A tie goes to the earlier."""
    best: i64 = 0
    for place in range(i64(1), i64(len(plays))):
        if plays[place].strength > plays[best].strength:
            best = place
    return best


class PauseToGive(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        state.pause(DECIDED, GIVE_CARDS)


class Vote(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        for power in state.rules.hooks.at_end:
            power.at_end(state)
        if state.heard():
            for change in describe_changes(state):
                if change["left"]:
                    state.tell("recount", change)
        votes = state.scores()
        most = 0
        for count in votes:
            most = max(most, count)
        winners = [seat for seat, count in enumerate(votes) if count == most]
        one_side = len(winners) * len(state.piles) == len(state.seats)
        state.finish(winners, "most votes" if one_side else "level votes")


TELL_DEAL: Final = TellDeal()
NEXT_TRICK: Final = NextTrick()
PLAY_ON: Final = PlayOn()
DECIDE: Final = Decide()
PAUSE_TO_GIVE: Final = PauseToGive()
VOTE: Final = Vote()
