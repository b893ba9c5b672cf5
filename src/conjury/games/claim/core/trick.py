"""The course of the game: trick after trick, through both phases, to the vote."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from conjury.engine import Step
from conjury.games.claim.core.collect import GIVE
from conjury.games.claim.core.hand import NO_CARDS
from conjury.games.claim.core.journal import MUSTERED
from conjury.games.claim.core.model import (
    BATTLE,
    BY_WINNING,
    FINAL,
    NONE,
    RECRUIT,
    RESULT,
    TABLE,
    Play,
    Verdict,
)
from conjury.games.claim.core.pieces import ON_VERDICT, ON_WIN
from conjury.games.claim.core.recruit import SHARE_PRIZES, turn_up_prizes
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.view import describe_verdict
from conjury.games.claim.core.windows import open_window


class Opening(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        if state.heard():
            rules = state.rules
            for seat, player in enumerate(state.seats):
                told = {"seat": seat, "count": player.held.size}
                secret = {
                    "cards": rules.cards.names(player.hand),
                    "artifacts": [rules.artifacts[number].id for number in player.artifacts],
                }
                state.tell("deal", told, secret, (seat,), reveals=True, chance=True)
        state.push(NEXT_TRICK)


class NextTrick(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        state.leader = state.next_leader
        state.winner = state.led = NONE
        state.cards_each = 1
        state.used_before = len(state.used)
        if state.seats[0].held.size == 0:
            if state.phase == RECRUIT:
                _muster(state)
            if state.seats[0].held.size == 0:
                open_window(state, FINAL, state.leader, VOTE)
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
        player.lacks = 0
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
        open_window(state, TABLE, state.leader, DECIDE)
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
        verdict = state.verdict = weigh(trick, state.led, len(state.seats))
        best = trick[verdict.best]
        state.winner = state.next_leader = best.seat
        state.lead_claim = BY_WINNING
        state.served = 0
        if state.heard():
            state.tell("won", describe_verdict(state, verdict))
        if state.rules.hooks & ON_VERDICT:
            for play in trick:
                if play.hooks & ON_VERDICT:
                    state.power(play.card).on_verdict(state, play)
        if best.hooks & ON_WIN:
            state.power(best.card).on_win(state, best)
        state.carry_on(SHARE_PRIZES if state.phase == RECRUIT else REVIEW)


def weigh(trick: list[Play], led: i64, players: i64) -> Verdict:
    """The players in the order of their best cards."""
    best = strongest(trick, 0)
    seat = trick[best].seat
    ranking = seat
    placed: i64 = 0
    last = players * (players - 1) // 2 - seat  # the sum of the seats that have no place yet
    for place in range(i64(1), players - 1):
        placed |= 1 << seat
        seat = trick[strongest(trick, placed)].seat
        ranking |= seat << (2 * place)
        last -= seat
    return Verdict(trick, led, ranking | last << (2 * (players - 1)), best)


def strongest(trick: list[Play], placed: i64) -> i64:
    """The place of the best card, bar those of the seats in `placed`. A tie goes to the earlier."""
    best: i64 = NONE
    strength: i64 = 0
    for place in range(i64(len(trick))):
        play = trick[place]
        if not (placed >> play.seat) & 1 and (best == NONE or play.strength > strength):
            best, strength = place, play.strength
    return best


class Review(Step[ClaimState]):
    """Phase 2's result window."""

    def run(self, state: ClaimState) -> None:
        open_window(state, RESULT, state.leader, GIVE)


class Vote(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        votes = state.scores()
        most = 0
        for count in votes:
            most = max(most, count)
        winners = [seat for seat, count in enumerate(votes) if count == most]
        one_side = len(winners) * len(state.piles) == len(state.seats)
        state.finish(winners, "most votes" if one_side else "level votes")


OPENING: Final = Opening()
NEXT_TRICK: Final = NextTrick()
PLAY_ON: Final = PlayOn()
DECIDE: Final = Decide()
REVIEW: Final = Review()
VOTE: Final = Vote()
