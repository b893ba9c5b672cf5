"""Positions of Claim, written as they would be told at the table."""

from functools import cache

import conjury
from conjury.engine import Game, Json, State
from conjury.games.claim import BOX
from conjury.games.claim.mixes import FACTIONS, singles_needed
from conjury.testing import choices

SHIPPED_CARDS = BOX.card_format.default_file()

_BY_ID = {faction.id: faction for faction in FACTIONS}
_SINGLES = ("undead", "dwarf", "doppelganger", "dragon", "troll")


@cache
def _game(players: int, factions: tuple[str, ...], prizes: int | None) -> Game:
    return conjury.load("claim", players=players, factions=list(factions), prizes=prizes)


def claim(
    *hands: str,
    deck: str = "",
    artifacts: tuple[str, ...] = (),
    piles: tuple[str, ...] = (),
    discards: str = "",
    also: str = "",
    potions: tuple[int, ...] = (),
    phase: int = 1,
    prizes: int | None = None,
    seed: int = 0,
) -> State:
    """Seat 0 leads. The deck has each faction named, or in `also`. Nobody has other artifacts."""
    players = len(hands)
    cards = " ".join([*hands, deck, discards, *piles]).split()
    named = [card.split(":")[1] if ":" in card else card.rpartition("-")[0] for card in cards]
    named += also.split()
    first = next((f for f in named if _BY_ID[f].partner or _BY_ID[f].is_large), "goblin")
    core = [first, *filter(None, [_BY_ID[first].partner])]
    singles = [f for f in dict.fromkeys([*named, *_SINGLES]) if f not in core]
    arrange = {
        "hands": [hand.split() for hand in hands],
        "deck": deck.split(),
        "artifacts": [held.split() for held in (*artifacts, "", "", "", "")[:players]],
        "discards": discards.split(),
        "potions": list(potions),
        "phase": phase,
        "first": 0,
    }
    if piles:
        arrange["score_piles"] = [pile.split() for pile in piles]
    factions = (*core, *singles)[: 2 + singles_needed(players)]
    return _game(players, factions, prizes).start(seed, arrange)


def battle(*hands: str, **position: object) -> State:
    return claim(*hands, phase=2, **position)


def trick(state: State, *cards: str) -> None:
    for card in cards:
        state.play(f"play {card}")


def pass_until(state: State, window: str | None = None, seat: int | None = None) -> None:
    """Everyone passes until that window asks (that seat), or with no window until none does."""
    while "pass" in choices(state):
        if public(state)["window"] == window and seat in (None, state.to_move()):
            return
        state.play("pass")
    assert window is None, f"the {window} window never asked"


def public(state: State) -> Json:
    return state.view(None)


def winner(state: State) -> int:
    """Who won the last trick to be decided."""
    return public(state)["verdict"]["seat"]


def ranks(state: State) -> list[int]:
    """The ranks, with all changes, in the last trick to be decided."""
    return [play["rank"] for play in public(state)["verdict"]["plays"]]


def hand(state: State, seat: int) -> list[str]:
    return sorted(state.view(seat)["hand"])


def followers(state: State, seat: int) -> list[str]:
    return sorted(state.view(seat)["followers"])


def piles(state: State) -> list[str]:
    return [" ".join(sorted(pile)) for pile in public(state)["score_piles"]]


def plays(state: State) -> set[str]:
    """The cards that may be played now."""
    return {move.split()[1] for move in choices(state) if move.startswith("play ")}


def uses(state: State) -> set[str]:
    return {move.removeprefix("use ") for move in choices(state) if move.startswith("use ")}


def refusal(state: State, move: str) -> str:
    try:
        state.play(move)
    except conjury.IllegalMove as error:
        return str(error)
    raise AssertionError(f"{move} was allowed")


def at_the_vote(*piles: str, **position: object) -> State:
    """A game that has come to its end with these score piles."""
    return battle(*[""] * len(piles), piles=piles, **position)


def vote(state: State, faction: str) -> int | None:
    """The side that the faction votes for."""
    return public(state)["votes"][faction]


def order(state: State) -> list[int]:
    """The seats from first to last, in the last trick to be decided."""
    return public(state)["verdict"]["order"]


def tally(state: State, thing: str) -> object:
    (kept,) = [each for each in public(state)["tallies"] if each["thing"] == thing]
    return kept.get("by_seat", kept.get("count"))


def hands_sampled(state: State, viewer: int | None, seat: int, count: int = 60) -> list[list[str]]:
    """The hands that the seat has, in worlds that look like this one to the viewer."""
    return [hand(state.sample(viewer, seed), seat) for seed in range(count)]
