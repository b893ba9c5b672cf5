"""Potions: face down, unseen even by their owner, until turned up for a card."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.core.model import Player
from conjury.games.claim.core.state import ClaimState

POTION: Final = "potion"


def take_potion(state: ClaimState, seat: int) -> None:
    if state.potions_taken < len(state.potions):
        player = state.seats[seat]
        player.potions = (*player.potions, state.potions_taken)
        state.potions_taken += 1
        if state.heard():
            state.tell("brew", {"seat": seat})


def may_drink(state: ClaimState, player: Player) -> bool:
    return len(player.potions) > 0 and not state.marks.has(POTION)


def why_not_drunk(player: Player) -> str:
    if not player.potions:
        return "You have no potion. Potions come from winning a trick with a Wizard."
    return "You may turn up only one potion for each card."


def drink(state: ClaimState, seat: int) -> None:
    player = state.seats[seat]
    amount = state.potions[player.potions[0]]
    player.potions = player.potions[1:]
    state.marks = state.marks.changed(POTION, amount)
    if state.heard():
        state.tell("potion", {"seat": seat, "amount": amount}, reveals=True)
