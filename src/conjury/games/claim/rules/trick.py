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
    NONE,
    RECRUIT,
    PlayedCard,
    Verdict,
)
from conjury.games.claim.rules.recruit import SHARE_PRIZES, turn_up_prizes
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import describe_verdict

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
        if state.seats[0].held.size == 0:
            if state.phase == RECRUIT:
                _muster(state)
            if state.seats[0].held.size == 0:
                state.pause(BEFORE_VOTE, VOTE)
                return
        state.number += 1
        if state.phase == RECRUIT:
            turn_up_prizes(state)
        if state.heard():
            prizes = state.rules.cards.names(state.prizes)
            told = {"phase": state.phase, "number": state.number, "seat": state.leader}
            state.tell("trick", {**told, "prizes": prizes}, reveals=len(prizes) > 0)
        pass_turn(state)


def _muster(state: ClaimState) -> None:
    """The followers become the hands of phase 2."""
    state.phase = BATTLE
    state.number = 0
    state.discards.extend(state.prizes)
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
    done: i64 = len(state.trick)
    if state.cards_each > 1:
        done //= state.cards_each
    if done == players:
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
        verdict = state.verdict = _verdict(trick, state.led, len(state.seats))
        best = trick[verdict.best]
        state.winner = state.next_leader = best.seat
        state.lead_claim = BY_WINNING
        state.served = 0
        if state.heard():
            state.tell("won", describe_verdict(state, verdict))
        if state.rules.acts_on_verdict:
            for play in trick:
                if play.power.acts_on_verdict:
                    play.power.on_verdict(state, play)
        if best.power.acts_on_win:
            best.power.on_win(state, best)
        state.carry_on(SHARE_PRIZES if state.phase == RECRUIT else PAUSE_TO_GIVE)


def _verdict(trick: list[PlayedCard], led: i64, players: i64) -> Verdict:
    """The players in the order of their best cards."""
    best = strongest(trick)
    if players == 2:
        return Verdict(trick, led, _RANKINGS_OF_TWO[trick[best].seat], best)
    ranking: list[int] = []
    left = trick.copy()
    while len(ranking) < players:
        seat: int = left.pop(strongest(left)).seat
        if not is_among(seat, ranking):
            ranking.append(seat)
    return Verdict(trick, led, ranking, best)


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
