"""What one seat sees, as plain data. Nothing gets in that is not named here."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from conjury.engine import SPECTATOR, Json
from conjury.games.claim.rules.bitset import has
from conjury.games.claim.rules.hand import empty_hand
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import NONE, Haul, Marks, PlayedCard, Player, Verdict
from conjury.games.claim.rules.veils import Veils
from conjury.games.claim.rules.votes import ballots, describe_changes, describe_counts

if TYPE_CHECKING:
    from conjury.games.claim.rules.state import ClaimState

_STANDINGS: Final = ("strays", "follows", "trumps", "beats all", "fated")


def describe_state(state: ClaimState, viewer: int) -> Json:
    rules, cards, verdict = state.rules, state.rules.cards, state.verdict
    recall = Recall(state.journal, viewer, len(state.seats))
    own = Player(empty_hand(), empty_hand()) if viewer == SPECTATOR else state.seats[viewer]
    votes = ballots(state, state.piles)
    view: Json = {
        "phase": state.phase,
        "hand": cards.names(own.hand),
        "followers": cards.names(own.followers),
        "prizes": cards.names(state.prizes),
        "score_piles": [cards.names(pile) for pile in state.piles],
        "votes": {f.id: _or_null(votes[f.number]) for f in cards.factions},
        "seats": [_describe_seat(state, s, viewer, recall) for s in range(len(state.seats))],
        "trick_number": state.number,
        "leader": state.leader,
        "led": _faction(state, state.led),
        "cards_each": state.cards_each,
        "trick": [describe_play(state, play) for play in state.trick],
        "marks": _describe_marks(state, state.marks),
        "winner": _or_null(state.winner),
        "next_leader": None if state.winner == NONE else state.next_leader,
        "verdict": None if verdict is None else describe_verdict(state, verdict),
        "hauls": describe_hauls(state, state.hauls),
        "deck_size": len(state.deck),
        "deck_top": cards.names(recall.top),
        "shuffled_in": cards.names(sorted(recall.buried)),
        "discards": cards.names(state.discards),
    }
    if state.captures:
        view["captured"] = [
            {"seat": each.taken.seat, "card": state.name(each.taken.card), "by": each.taker.seat}
            for each in state.captures
        ]
    if state.burned:
        view["unseen_discards"] = len(state.burned)
        view["known_discards"] = cards.names(sorted(recall.burned))
    if viewer == state.leader and face_down(state) != NONE:
        view["face_down"] = state.name(face_down(state))
    if rules.hooks.bends_votes:
        view["vote_counts"] = describe_counts(state)
        view["vote_changes"] = describe_changes(state)
    for power in rules.hooks.describe:
        power.describe(state, viewer, view)
    for expansion in rules.expansions:
        expansion.describe(state, viewer, view)
    return view


def face_down(state: ClaimState) -> int:
    """The card that leads the trick face down, which only the leader knows, or `NONE`."""
    veils = state.find(Veils) if state.rules.has_veils else None
    return NONE if veils is None else veils.face_down


def known_hand(state: ClaimState, seat: int, recall: Recall) -> list[int]:
    """What is known of another's hand: no card that it may have led face down."""
    if not state.rules.has_veils or seat != state.leader or face_down(state) == NONE:
        return recall.held[seat]
    faction = state.rules.cards.faction
    return [card for card in recall.held[seat] if faction[card] != faction[face_down(state)]]


def _describe_seat(state: ClaimState, seat: int, viewer: int, recall: Recall) -> Json:
    """`lacks` leaves out a faction once a card of it is known to have come back to the hand."""
    cards, player = state.rules.cards, state.seats[seat]
    known = player.hand if seat == viewer else sorted(known_hand(state, seat, recall))
    recruited = player.followers if seat == viewer else sorted(recall.recruited[seat])
    holds = cards.factions_among(known if seat == viewer else recall.held[seat])
    lacks = int(player.lacking) | recall.lacking[seat]
    lacking = [f for f in cards.factions if has(lacks, f.number)]
    return {
        "side": state.side(seat),
        "hand_size": player.held.size,
        "known_hand": cards.names(known),
        "lacks": [faction.id for faction in lacking if faction.number not in holds],
        "follower_count": player.recruits.size,
        "known_followers": cards.names(recruited),
        "charms": [
            {
                "source": charm.source,
                "amount": charm.amount,
                "plays": charm.plays,
                "card": None if charm.card == NONE else cards.ids[charm.card],
            }
            for charm in player.charms
        ],
    }


def describe_play(state: ClaimState, play: PlayedCard) -> Json:
    """A veiled card has no `rank`. `cause` is there if a faction's power has reordered it."""
    told = {
        "seat": play.seat,
        "card": state.name(play.card),
        "rank": state.rank_of(play) if state.shows_rank(play) else None,
        "standing": _STANDINGS[play.standing],
        **_describe_marks(state, play.marks),
    }
    if play.cause != NONE:
        told["cause"] = _faction(state, play.cause)
        if play.lowest_wins:
            told["lowest_wins"] = True
    return told


def describe_verdict(state: ClaimState, verdict: Verdict) -> Json:
    return {
        "seat": verdict.ranking[0],
        "order": verdict.ranking.copy(),
        "led": _faction(state, verdict.led),
        "plays": [describe_play(state, play) for play in verdict.plays],
        "best": verdict.best,
    }


def describe_hauls(state: ClaimState, hauls: list[Haul]) -> list[Json]:
    return [{"seat": haul.seat, "card": state.name(haul.card)} for haul in hauls]


def _describe_marks(state: ClaimState, marks: Marks) -> Json:
    return {
        "changes": [{"source": change[0], "amount": change[1]} for change in marks.changes],
        "guise": _faction(state, marks.guise),
        "free": marks.free,
    }


def _faction(state: ClaimState, number: int) -> str | None:
    return None if number == NONE else state.rules.cards.factions[number].id


def _or_null(number: int) -> int | None:
    return None if number == NONE else number
