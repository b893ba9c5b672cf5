"""Dealing the artifacts."""

from __future__ import annotations

from typing import Final

from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError
from conjury.games.claim.expansions.magic.artifacts.artifact import ArtifactMoves
from conjury.games.claim.expansions.magic.artifacts.windows import Artifacts
from conjury.games.claim.rules.state import ClaimState

ARTIFACTS_EACH: Final = 3


def deal_artifacts(state: ClaimState, moves: ArtifactMoves, arrange: Arrangement | None) -> None:
    pile = [artifact.number for artifact in moves.artifacts]
    artifacts = Artifacts(moves, [], 0)
    held: list[list[int]] | None = None
    if arrange is not None:
        _spend_scored(state, artifacts, pile)
        if not pile and any(arrange.items("artifacts") or []):
            raise OptionError("arrange.artifacts needs the option artifacts to be true.")
        ids = [artifact.id for artifact in moves.artifacts]
        held = arrange.card_lists("artifacts", len(state.seats), pile, ids, partial=True)
    if not moves.artifacts:
        return
    if held is None:
        state.rng.shuffle(pile)
        held = [[pile.pop() for _ in range(ARTIFACTS_EACH)] for _ in state.seats]
    for seat, numbers in enumerate(held):
        artifacts.held.append(sorted(numbers))
        artifacts.count_held += len(numbers)
        state.seats[seat].extras += len(numbers)
    state.components.append(artifacts)
    state.interrupter = artifacts


def _spend_scored(state: ClaimState, artifacts: Artifacts, pile: list[int]) -> None:
    """One that was arranged into a score pile has been used, by that side."""
    for side, scored in enumerate(state.piles):
        for artifact in artifacts.moves.artifacts:
            found = [card for card in scored if state.name(card).startswith(f"{artifact.id}:")]
            for _ in found:
                if artifact.number not in pile:
                    raise OptionError(f"arrange.score_piles names the {artifact.name} twice.")
                pile.remove(artifact.number)
                artifacts.used = (*artifacts.used, (side, artifact.number, 0))
