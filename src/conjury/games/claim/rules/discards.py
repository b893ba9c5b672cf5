"""Cards that go to the discards unseen, and cards that come back from them."""

from __future__ import annotations

from conjury.games.claim.rules.journal import BURNED, UNEARTHED
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState


def burn(state: ClaimState) -> None:
    """Discard the top card of the deck, unseen."""
    state.burned = [*state.burned, state.deck.pop()]
    state.note(BURNED, 0, NONE)


def unearth(state: ClaimState) -> int:
    """Phase 2: take a random discard of phase 1, face up. `NONE` if there is none."""
    seen: int = state.early_discards
    if seen + len(state.burned) == 0:
        return NONE
    place = int(state.rng.below(seen + len(state.burned)))
    if place < seen:
        state.early_discards -= 1
        return state.face_up(NONE, state.discards.pop(place))
    state.burned = state.burned.copy()
    card = state.burned.pop(place - seen)
    state.note(UNEARTHED, 0, card)
    return state.face_up(NONE, card)
