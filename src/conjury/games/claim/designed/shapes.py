"""The phrases of a card file's `power` column: what each builds, and the sentence for it."""

from collections.abc import Callable
from typing import NamedTuple

from conjury.games.claim.powers import leads, order, ranks, secrets, sending, votes
from conjury.games.claim.rules.power import Power


class PowerShape(NamedTuple):
    """`build` gets the `N` or the `FACTION` of the notation, if it has one.

    In `sentence`, {plural} is the faction itself, {other} the one that it names, and {n} the
    number. A faction may have only one shape of a `topic`. An `N` whose `least` is below 0 is a
    change of rank.
    """

    notation: str
    example: str
    build: Callable[..., Power]
    sentence: str
    topic: str = ""
    least: int = 1
    most: int = 99


_RANKS = (
    PowerShape(
        "all cards N",
        "all cards -1",
        ranks.ChangesAllCards,
        "All your cards get {n} for each of these that you have scored.",
        least=-99,
    ),
    PowerShape(
        "other factions N",
        "other factions +1",
        ranks.ChangesOtherFactions,
        "Phase 2: your cards of other factions get {n} for each of these that you have scored.",
        least=-99,
    ),
    PowerShape(
        "same rank N",
        "same rank +5",
        ranks.ChangesSameRank,
        "Phase 2: once you have scored it, your cards of its rank get {n}.",
        least=-99,
    ),
    PowerShape(
        "tokens N",
        "tokens 5",
        lambda supply: ranks.LosersTakeTokens("token", supply),
        "When it loses, you take a token (the game has {n}). Your {plural} get +1 for each.",
    ),
)
_ORDER = (
    PowerShape(
        "beats FACTION",
        "beats goblin",
        order.Beats,
        "Beats any lead of {other}, though you must still follow if you can.",
    ),
    PowerShape(
        "follows any",
        "follows any",
        order.FollowsAnyLead,
        "May answer any lead, and counts as following.",
        topic="when it follows",
    ),
    PowerShape(
        "follows above N",
        "follows above 3",
        order.FollowsIfHigher,
        "If you cannot follow, it counts as following a lead that is {n} or more below it.",
        topic="when it follows",
    ),
    PowerShape(
        "captures equal",
        "captures equal",
        order.CapturesEqual,
        "Play it right after an opponent's card of equal rank to score that card and beat all.",
    ),
    PowerShape(
        "lowest wins",
        "lowest wins",
        order.LowestWins,
        "When it is led, the lowest card that follows wins.",
        topic="when the lowest card wins",
    ),
    PowerShape(
        "lowest wins without moon",
        "lowest wins without moon",
        lambda: order.LowestWinsByTurns("moon"),
        "With no moon, the lowest card wins its lead. Each win with one brings or ends its moon.",
        topic="when the lowest card wins",
    ),
    PowerShape(
        "loses to strays N",
        "loses to strays 8",
        order.LosesToHighStrays,
        "Its lead is beaten by any {n} or higher that does not follow.",
        least=0,
    ),
    PowerShape(
        "wins next trick",
        "wins next trick",
        order.WinsNextTrick,
        "Phase 1: when it wins, the next trick is yours too, whatever is played.",
    ),
    PowerShape(
        "levels as prize",
        "levels as prize",
        order.LevelsAsPrize,
        "Phase 1: while it is a prize, nobody has to follow, and the highest rank wins.",
    ),
)
_LEADS = (
    PowerShape(
        "takes lead",
        "takes lead",
        leads.TakesLead,
        "Whoever played the trick's last one leads next, win or lose.",
        topic="who leads next",
    ),
    PowerShape(
        "passes lead",
        "passes lead",
        leads.PassesLead,
        "Win after playing the trick's last one, and the player after you leads next.",
        topic="who leads next",
    ),
    PowerShape(
        "not led twice",
        "not led twice",
        leads.NotLedTwice,
        "{plural} may not be led twice in a row, unless the leader has nothing else.",
    ),
)
_SENDING = (
    PowerShape(
        "scored early",
        "scored early",
        sending.ScoredInPhase1,
        "Phase 1: every one played goes to the winner's score pile.",
    ),
    PowerShape(
        "goes to loser",
        "goes to loser",
        sending.GoesToLoser,
        "Phase 2: every one played goes to the loser of the trick.",
    ),
    PowerShape(
        "seizes losers",
        "seizes losers",
        sending.SeizesLosersCards,
        "Phase 1: when it wins, you score the losers' cards, and their powers fail.",
    ),
    PowerShape(
        "discards others",
        "discards others",
        sending.DiscardsOtherCards,
        "Phase 2: when it wins, the trick's other cards are discarded.",
    ),
    PowerShape(
        "discarded ahead N",
        "discarded ahead 4",
        sending.DiscardedIfFarAhead,
        "Phase 2: it is discarded if it wins with {n} or more to spare over every other card.",
    ),
    PowerShape(
        "scores discards N",
        "scores discards 1",
        sending.WinnerScoresDiscards,
        "Phase 2: when it wins, you score {n} of phase 1's discards, at random.",
        most=9,
    ),
)
_VOTES = (
    PowerShape(
        "vote fewest",
        "vote fewest",
        votes.FewestWins,
        "They vote for the side with fewest, if it has any. The lowest card breaks a tie.",
        topic="who gets the vote",
    ),
    PowerShape(
        "vote run",
        "vote run",
        votes.LongestRunWins,
        "They vote for the longest run of ranks. The higher run breaks a tie.",
        topic="who gets the vote",
    ),
    PowerShape(
        "vote scores discards N",
        "vote scores discards 2",
        votes.VoteScoresDiscards,
        "They vote first, and their side scores {n} of phase 1's discards, at random.",
        most=9,
    ),
    PowerShape(
        "twice if matched",
        "twice if matched",
        lambda: votes.CountsTwice(if_matched=True),
        "It counts twice in the vote if your score pile has another card of its rank.",
        topic="when it counts twice",
    ),
    PowerShape(
        "twice if alone",
        "twice if alone",
        lambda: votes.CountsTwice(if_matched=False),
        "It counts twice in the vote if it is the only card of its rank in your score pile.",
        topic="when it counts twice",
    ),
    PowerShape(
        "nothing from N",
        "nothing from 7",
        votes.CountsNothingFrom,
        "Those of rank {n} or more do not count in their vote.",
    ),
    PowerShape(
        "fakes",
        "fakes",
        votes.HasFakes,
        "Of each rank, one is a fake. Nobody knows which, until the fakes leave before the vote.",
    ),
    PowerShape(
        "leaves with FACTION",
        "leaves with goblin",
        votes.LeavesWith,
        "If you score one of the {other} of its rank too, both leave before the vote.",
    ),
    PowerShape(
        "defects to FACTION",
        "defects to goblin",
        votes.DefectsTo,
        "If you score one of the {other} of its rank too, it counts among them in the vote.",
    ),
)
_SECRETS = (
    PowerShape(
        "shows low or high",
        "shows low or high",
        secrets.ShowsLowOrHigh,
        "Until all have played, even you see only low (up to 4) or high.",
        topic="what shows of its rank",
    ),
    PowerShape(
        "shows odd or even",
        "shows odd or even",
        secrets.ShowsOddOrEven,
        "Until all have played, even you see only odd or even.",
        topic="what shows of its rank",
    ),
    PowerShape(
        "led face down",
        "led face down",
        secrets.LedFaceDown,
        "It is led face down, and its rank shows once all have played.",
        topic="what shows of its rank",
    ),
)

SHAPES = (*_RANKS, *_ORDER, *_LEADS, *_SENDING, *_VOTES, *_SECRETS)
